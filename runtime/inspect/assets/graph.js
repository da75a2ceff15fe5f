// Draws the systems of a schedule, with what each waits for.

import { colour, el, named, svg } from "./dom.js";
import { groups, layout, route } from "./layout.js";
import { leaving, linkTo, traitHelp } from "./schedule.js";

const boxSize = [196, 56];
const labelWidth = 176, lettersPerLine = 27, lineHeight = 14;
const phaseMargins = 36, leastZoom = 0.7;

const px = (n) => `${n}px`;

// fit shrinks a drawing that is wider than the page, as far as it stays legible.
export function fit(graph) {
  const room = graph.clientWidth - phaseMargins;
  for (const group of graph.querySelectorAll(".group")) {
    group.style.zoom = Math.min(Math.max(room / parseFloat(group.style.width), leastZoom), 1);
  }
}

export function phases(systems, withReasons) {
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

function barrier(id, systems, withReasons) {
  const edges = [...(systems[id].after ?? []), ...leaving(id, systems).filter((e) => !isBarrier(systems[e.to]))];
  return el("div.barrier", {}, box(id, systems, { width: px(boxSize[0]), height: px(boxSize[1]) }),
    withReasons && el("div.causes", {}, [...new Set(edges.map((e) => e.reason))].map((reason) => el("div", {}, reason))));
}

function box(id, systems, style) {
  return el("a.system", { ...linkTo(id, systems), "data-id": id, style: { ...style, "--colour": colour(id) } },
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

// A condition that is spelled out takes the place of the bare "if".
function traits({ traits = [], when = [] }) {
  const all = [...when, ...traits.filter((t) => t !== "if" || when.length === 0)];
  return el("span.traits", {}, all.map((t) => el("span.trait", { title: traitHelp[t] ?? t }, t)));
}
