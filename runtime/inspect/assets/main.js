import { archetypes } from "./archetypes.js";
import { count, duration, place } from "./dom.js";
import { entities } from "./entities.js";
import { systems } from "./systems.js";
import { timeline } from "./timeline.js";
import { resources } from "./values.js";

// A view fills its root, and returns a function that shows each reading.
const views = new Map(Object.entries({ systems, timeline, archetypes, entities, resources }));

// Between polls the page rests many times as long as the last one held the app
// up, but not so long that the app stops measuring for it.
const restFactor = 50, leastRestMs = 250, mostRestMs = 1500;

const byId = (id) => document.getElementById(id);

let schedule, current, paused = false, pauseMode = "", halted = "";
let poll = new AbortController();

async function get(path, signal) {
  const response = await fetch(path, { signal });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function open() {
  const name = views.has(place().view) ? place().view : "systems";
  if (current?.name !== name) {
    const root = byId("view");
    root.replaceChildren();
    root.className = name;
    current = { name, show: views.get(name)(root, schedule) };
    for (const a of document.querySelectorAll("nav a")) a.ariaCurrent = a.hash === "#view=" + name ? "page" : null;
  }
  current.show(current.reading, false);
}

// refresh polls until it is called again. A hidden page asks nothing of the app.
async function refresh() {
  poll.abort();
  const { signal } = (poll = new AbortController());
  while (!document.hidden && !signal.aborted) {
    let rest = 1000;
    try {
      if (!schedule) {
        // The program may have been rebuilt since it last answered.
        schedule = await get("schedule", signal);
        current = undefined;
        byId("name").textContent = schedule.name;
        document.title = `${schedule.name} · ecsgen inspector`;
      }
      open();
      const state = await get("state?" + new URLSearchParams({ ...place(), view: current.name }), signal);
      showState(state);
      if (state.reading) {
        current.show((current.reading = state.reading), true);
        rest = Math.min(Math.max((state.reading.cost / 1e6) * restFactor, leastRestMs), mostRestMs);
      } else if (!state.closed) {
        rest = 0; // the request itself has waited, and one should be there when a frame comes
      }
    } catch (error) {
      if (signal.aborted) return;
      showFailure(error);
    }
    await new Promise((resolve) => setTimeout(resolve, rest));
  }
}

function showFailure(error) {
  const lost = error instanceof TypeError;
  if (lost) schedule = undefined;
  notify("trouble", lost ? "The program does not answer. The page will reconnect when it does." : error.message);
}

function notify(kind, text, offer) {
  byId("notice").hidden = !text;
  byId("notice").className = kind;
  if (byId("message").textContent !== text) byId("message").textContent = text;
  byId("mode").hidden = !offer;
  byId("mode").textContent = offer ?? "";
  document.body.classList.toggle("stale", kind === "trouble");
}

function showState(state) {
  ({ paused, halted } = state);
  byId("pause").textContent = paused ? "Resume" : "Pause";
  byId("pause").disabled = byId("step").disabled = state.closed;
  if (state.closed) notify("trouble", "The app has been closed.");
  else if (!state.reading) notify("trouble", "The app is not running frames. The page reads between frames, so it waits for the next.");
  else if (halted === "hold") notify("paused", "Paused. Update blocks, so no frame is lost.", "Let it return, for a window to draw");
  else if (halted === "skip") notify("paused", "Paused. Update returns with nothing done, and Draw goes on.", "Block it instead");
  else notify("paused", paused ? "Pausing…" : "");
  if (state.reading) showFigures(state.reading);
}

function showFigures({ entities, frame, tick, history }) {
  byId("entities").textContent = count(entities);
  byId("frame").textContent = count(frame || tick); // an app that only calls Step has no frames
  byId("frame").title = `${count(frame)} frames, ${count(tick)} fixed steps`;
  const recent = history.slice(-30), top = Math.max(...history, 1);
  byId("took").textContent = recent.length > 0 ? duration(recent.reduce((a, b) => a + b) / recent.length) : "–";
  const points = history.map((t, i) => `${120 - history.length + i},${29 - (27 * t) / top}`);
  byId("history").firstElementChild.setAttribute("points", points.join(" "));
}

async function control(action) {
  try {
    const response = await fetch(`${action}?mode=${pauseMode}`, { method: "POST" });
    if (!response.ok) throw new Error(await response.text());
    paused = action !== "resume";
    refresh();
  } catch (error) {
    showFailure(error);
  }
}

byId("pause").onclick = () => control(paused ? "resume" : "pause");
byId("step").onclick = () => control("step");
byId("mode").onclick = () => {
  pauseMode = halted === "hold" ? "skip" : "hold";
  control("pause");
};
addEventListener("keydown", (event) => {
  if (event.target.matches("input[type=search]") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "p") byId("pause").click();
  if (event.key === "s") byId("step").click();
});
addEventListener("hashchange", refresh);
document.addEventListener("visibilitychange", refresh);
refresh();
