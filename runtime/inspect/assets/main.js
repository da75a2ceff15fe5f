// Polls the program, and hands each answer to the view that is open.

import { listing, place } from "./address.js";
import { archetypes } from "./archetypes.js";
import { Refusal, get } from "./connection.js";
import { controls } from "./controls.js";
import { byId, el } from "./dom.js";
import { entities } from "./entities.js";
import { markView, showFigures, showName } from "./header.js";
import { shortcut } from "./keys.js";
import { announce, notify } from "./notice.js";
import { afresh } from "./patch.js";
import { resources } from "./resources.js";
import { systems } from "./systems.js";
import { timeline } from "./timeline.js";

// A view fills its pane, may put panels beside it, and returns a function that draws
//   schedule  the present run's, once it is known;
//   reading   the view's latest from that run, if there is one;
//   fresh     whether the reading has just come, and so answers the present address;
//   turned    whether it is the first for another page, order or search.
const views = new Map(Object.entries({ systems, timeline, archetypes, entities, resources }));

// Between polls the page rests many times as long as the last one held the app
// up, but not so long that the app stops measuring for it.
const restFactor = 50, leastRestMs = 250, mostRestMs = 1500, retryMs = 1000;

let run, schedule, current;
let poll = new AbortController();
const setControls = controls(refresh);

function open() {
  const name = views.has(place().view) ? place().view : "systems";
  if (current?.name !== name) {
    const root = byId("view"), pane = el("div.pane", { tabindex: 0, role: "region", "aria-label": name });
    const hadFocus = root.contains(document.activeElement);
    root.replaceChildren(pane);
    root.className = name;
    if (hadFocus) pane.focus();
    current = { name, show: views.get(name)(pane) };
    markView(name);
  }
  current.show({ schedule, reading: current.reading });
}

// refresh polls until it is called again. A hidden page asks nothing of the app.
async function refresh() {
  poll.abort();
  const { signal } = (poll = new AbortController());
  open();
  while (!document.hidden && !signal.aborted) {
    let rest = retryMs;
    try {
      rest = await ask(signal);
    } catch (error) {
      if (signal.aborted) return;
      showFailure(error);
    }
    await new Promise((resolve) => setTimeout(resolve, rest));
  }
}

// ask polls once, and returns how long to rest.
async function ask(signal) {
  const address = location.hash;
  const answer = await get("state?" + new URLSearchParams({ ...place(), view: current.name }), showFailure);
  const other = answer.run !== run && !signal.aborted && (await get("schedule", showFailure));
  // The user may have moved on meanwhile, or the program may have restarted once more.
  if (signal.aborted || address !== location.hash || (other && other.run !== answer.run)) return leastRestMs;

  const state = answer.body, reading = state.reading ?? undefined;
  if (other) {
    if (run !== undefined) announce("The app has restarted. This is the new run.");
    ({ run, body: schedule } = other);
    showName(schedule.name);
  }
  showState(state);
  if (reading || other) draw(reading, Boolean(other));
  if (reading) return Math.min(Math.max((reading.cost / 1e6) * restFactor, leastRestMs), mostRestMs);
  return state.closed ? retryMs : 0; // the request itself has waited, and one should be there when a frame comes
}

function draw(reading, newRun) {
  const turned = current.listing !== listing();
  Object.assign(current, { reading, listing: listing() });
  showFigures(reading);
  const show = () => current.show({ schedule, reading, fresh: true, turned });
  if (turned || newRun) afresh(show);
  else show();
}

function showFailure(error) {
  setControls();
  notify("trouble", error instanceof Refusal ? error.message
    : "The program does not answer: it has ended, or is suspended, as at a breakpoint. The page will reconnect when it does.");
}

function showState(state) {
  const { paused, halted } = state;
  setControls(state, run);
  if (state.closed) notify("trouble", "The app has been closed.");
  else if (!state.reading && paused) notify("trouble", "The app is not running frames. It will pause before the next, unless you resume it.");
  else if (!state.reading) notify("trouble", "The app is not running frames. The page reads between frames, so it waits for the next.");
  else if (halted === "hold") notify("paused", "Paused. Update blocks, so no frame is lost.", "Let it return, for a window to draw");
  else if (halted === "skip") notify("paused", "Paused. Update returns with nothing done, and Draw goes on.", "Block it instead");
  else notify("paused", paused ? "Pausing…" : "");
}

addEventListener("keydown", shortcut);
addEventListener("hashchange", refresh);
document.addEventListener("visibilitychange", refresh);
setControls();
refresh();
