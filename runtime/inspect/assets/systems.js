import { colour, duration, el, link, named, patch, place, svg } from "./dom.js";
import { groups, layout, route } from "./layout.js";

const boxSize = [196, 56];
const labelWidth = 176, lettersPerLine = 27, lineHeight = 14;
// With more edges than this, their reasons start folded away.
const manyEdges = 80;
const phaseMargins = 36, leastZoom = 0.7;

const traitHelp = {
  exclusive: "Runs alone, on the goroutine that called the app",
  sync: "Pending commands are played back before it",
  split: "Its chunks are spread over the workers",
  interleaved: "Takes turns with its neighbours, some rows at a time",
  if: "Has a run condition",
  commands: "Records structural changes",
};

const px = (n) => `${n}px`;
const to = (id) => link({ view: "systems", system: id });

export function systems(root, { systems }) {
  const reasons = el("input", { type: "checkbox", checked: systems.flatMap((s) => s.after ?? []).length <= manyEdges });
  const graph = el("div.graph"), side = el("aside");
  root.append(el("div.pane", {},
    el("div.toolbar", {}, el("span.hint", {}, "An arrow makes a system wait, and a band makes all wait. The rest may run at once."),
      el("label", {}, reasons, " Reasons")),
    graph), side);

  let loads = [];
  const show = (reading) => {
    loads = reading?.loads ?? loads;
    const chosen = systems[place().system] ? Number(place().system) : -1;
    const top = loads.reduce((most, l) => Math.max(most, l.mean), 1);
    for (const box of graph.querySelectorAll(".system")) {
      const id = Number(box.dataset.id), mean = loads[id]?.mean ?? 0;
      patch(box.querySelector(".time"), mean > 0 ? duration(mean) : "–");
      box.style.setProperty("--share", mean / top);
      box.classList.toggle("chosen", id === chosen);
    }
    for (const edge of graph.querySelectorAll("[data-to]")) {
      edge.classList.toggle("chosen", Number(edge.dataset.to) === chosen || Number(edge.dataset.from) === chosen);
    }
    patch(side, chosen < 0 ? ranking(systems, loads, top) : details(systems, chosen, loads[chosen]));
  };
  reasons.onchange = () => {
    graph.replaceChildren(...phases(systems, reasons.checked));
    fit(graph);
    show();
  };
  new ResizeObserver(() => requestAnimationFrame(() => fit(graph))).observe(root);
  reasons.onchange();
  return show;
}

// fit shrinks a drawing that is wider than the page, as far as it stays legible.
function fit(graph) {
  const room = graph.clientWidth - phaseMargins;
  for (const group of graph.querySelectorAll(".group")) {
    group.style.zoom = Math.min(Math.max(room / parseFloat(group.style.width), leastZoom), 1);
  }
}

function phases(systems, withReasons) {
  if (systems.length === 0) return [el("p.empty", {}, "The schedule has no systems.")];
  return [...new Set(systems.map((s) => s.phase))].map((phase) => {
    const ids = [...systems.keys()].filter((id) => systems[id].phase === phase);
    return el("section.phase", {}, el("h2", {}, phase), stages(ids, systems).map((stage) =>
      isBarrier(systems[stage[0]]) ? barrier(stage[0], systems, withReasons)
        : el("div.groups", {}, groups(stage, systems).map((g) => drawing(g, systems, withReasons)))));
  });
}

const isBarrier = (s) => (s.traits ?? []).some((t) => t === "exclusive" || t === "sync");

// stages cuts a phase before and after each barrier. A barrier is drawn as a
// band across the phase, in place of a fan of edges from all above and to all below.
function stages(ids, systems) {
  const all = [];
  for (const id of ids) {
    if (all.length === 0 || isBarrier(systems[id]) || isBarrier(systems[id - 1])) all.push([]);
    all.at(-1).push(id);
  }
  return all;
}

// leaving returns the edges from a system, each with the system that it leads to.
const leaving = (id, systems) => systems.flatMap((s, to) => (s.after ?? []).filter((e) => e.from === id).map((e) => ({ ...e, to })));

function barrier(id, systems, withReasons) {
  const edges = [...(systems[id].after ?? []), ...leaving(id, systems).filter((e) => !isBarrier(systems[e.to]))];
  return el("div.barrier", {}, box(id, systems, { width: px(boxSize[0]), height: px(boxSize[1]) }),
    withReasons && el("div.causes", {}, [...new Set(edges.map((e) => e.reason))].map((reason) => el("div", {}, reason))));
}

function box(id, systems, style) {
  return el("a.system", { href: to(id), "data-id": id, style: { ...style, "--colour": colour(id) } },
    named(systems[id].name), el("span.line", {}, traits(systems[id]), el("span.time")));
}

function lines(text) {
  let n = 1, used = -1;
  for (const { length } of text.split(" ")) {
    if (used >= 0 && used + 1 + length > lettersPerLine) [n, used] = [n + 1, -1];
    n += Math.floor(length / (lettersPerLine + 1));
    used += 1 + (length % (lettersPerLine + 1));
  }
  return n;
}

function drawing(ids, systems, withReasons) {
  const labelSize = (reason) => (withReasons ? [labelWidth, lines(reason) * lineHeight + 2] : [8, 0]);
  const { boxes, edges, width, height } = layout(ids, systems, boxSize, labelSize);
  const at = (item) => ({ left: px(item.x - item.width / 2), top: px(item.y), width: px(item.width), height: px(item.height) });
  const ends = (e) => ({ "data-from": e.from, "data-to": e.to });
  return el("div.group", { style: { width: px(width), height: px(height) } },
    svg("svg", { width, height }, edges.map((e) => svg("path", { d: route(e), ...ends(e) }, svg("title", {}, e.reason)))),
    withReasons && edges.map((e) => el("div.reason", { style: at(e.stops.at(-2)), ...ends(e) }, e.reason)),
    ids.map((id) => box(id, systems, at(boxes.get(id)))));
}

const traits = (s) => el("span.traits", {}, (s.traits ?? []).map((t) => el("span.trait", { title: traitHelp[t] }, t)));

const rankingLength = 25;

function ranking(systems, loads, top) {
  const ids = [...loads.keys()].filter((id) => loads[id].mean > 0).sort((a, b) => loads[b].mean - loads[a].mean);
  return [
    el("h2", {}, "Time in a frame"),
    el("p.hint", {}, ids.length > 0 ? "The mean of recent frames, added up over the workers." : "No frame has been measured yet."),
    ids.slice(0, rankingLength).map((id) => el("a.rank", { href: to(id), style: { "--share": loads[id].mean / top, "--colour": colour(id) } },
      named(systems[id].name), el("span.time", {}, duration(loads[id].mean)))),
  ];
}

function details(systems, id, load) {
  const s = systems[id];
  const part = (title, items) => items?.length > 0 && [el("h2", {}, title), items];
  const chips = (names) => names?.map((n) => el("span.chip", {}, named(n)));
  const other = (n, reason) => el("p.other", {}, el("a", { href: to(n) }, named(systems[n].name)), el("span.hint", {}, reason));
  return [
    el("div.title", {}, named(s.name), el("a.button", { href: link({ view: "systems" }), "aria-label": "Close" }, "×")),
    el("p.hint", {}, `${s.package}, phase ${s.phase}`),
    load && el("p", {}, `${duration(load.mean)} on average, ${duration(load.last)} in the last frame`),
    (s.traits ?? []).map((t) => el("p.hint", {}, el("span.trait", {}, t), " ", traitHelp[t])),
    part("Writes", chips(s.writes)),
    part("Reads", chips(s.reads)),
    part("Waits for", s.after?.map((e) => other(e.from, e.reason))),
    part("Holds up", leaving(id, systems).map((e) => other(e.to, e.reason))),
  ];
}
