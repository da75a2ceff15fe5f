import { place } from "./address.js";
import { colour, duration, el, named } from "./dom.js";
import { fit, phases } from "./graph.js";
import { panel, skipLink } from "./panel.js";
import { keepFocus, patch } from "./patch.js";
import { keyOf, leaving, linkTo, traitHelp } from "./schedule.js";

// With more edges than this, their reasons start folded away.
const manyEdges = 80;

export function systems(pane) {
  const reasons = el("input", { type: "checkbox" }), graph = el("div.graph");
  const side = panel(pane, "system", "System"), ranks = el("aside.ranking", { tabindex: -1, "aria-label": "Time in a frame" });
  pane.append(el("div.toolbar", {}, el("span.hint", {}, "An arrow makes a system wait, and a band makes all wait. The rest may run at once."),
    el("label", {}, reasons, " Reasons"), skipLink(pane.parentNode)), graph);
  pane.after(side.node, ranks);

  let systems, loads = [];
  const reveal = () => graph.querySelector(".system.chosen")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  const drawGraph = () => {
    keepFocus(graph, () => graph.replaceChildren(...phases(systems, reasons.checked)));
    fit(graph);
  };
  const drawLoads = () => {
    const { system } = place(), chosen = system ? systems.findIndex((_, id) => keyOf(id, systems) === system) : -1;
    const top = loads.reduce((most, l) => Math.max(most, l.mean), 1);
    mark(graph, loads, top, chosen);
    if (!system) patch(ranks, ranking(systems, loads, top));
    else if (chosen < 0) side.show(named(system), el("p.hint", {}, "The schedule has no such system."));
    else side.show(named(systems[chosen].name), details(systems, chosen, loads[chosen]));
  };
  reasons.onchange = () => {
    if (!systems) return;
    drawGraph();
    drawLoads();
    reveal();
  };
  new ResizeObserver(() => requestAnimationFrame(() => fit(graph))).observe(pane);

  return ({ schedule, reading }) => {
    const chose = side.follow();
    if (!schedule) return;
    // A restart with the same systems leaves the drawing alone.
    const changed = schedule.systems !== systems && JSON.stringify(schedule.systems) !== JSON.stringify(systems);
    if (!systems) reasons.checked = schedule.systems.flatMap((s) => s.after ?? []).length <= manyEdges;
    [systems, loads] = [schedule.systems, reading?.loads ?? []];
    if (changed) drawGraph();
    if (changed && place().system) ranks.replaceChildren();
    drawLoads();
    if (chose || changed) reveal();
  };
}

function mark(graph, loads, top, chosen) {
  for (const box of graph.querySelectorAll(".system")) {
    const id = Number(box.dataset.id), mean = loads[id]?.mean ?? 0;
    patch(box.querySelector(".time"), mean > 0 ? duration(mean) : "–");
    box.style.setProperty("--share", mean / top);
    box.classList.toggle("chosen", id === chosen);
  }
  for (const edge of graph.querySelectorAll("[data-to]")) {
    edge.classList.toggle("chosen", Number(edge.dataset.to) === chosen || Number(edge.dataset.from) === chosen);
  }
}

const rankingLength = 25;

function ranking(systems, loads, top) {
  const ids = [...loads.keys()].filter((id) => loads[id].mean > 0).sort((a, b) => loads[b].mean - loads[a].mean);
  return [
    el("h2", {}, "Time in a frame"),
    el("p.hint", {}, ids.length > 0 ? "The mean of recent frames, added up over the workers." : "No frame has been measured yet."),
    el("div", {}, ids.slice(0, rankingLength).map((id) =>
      el("a.rank", { ...linkTo(id, systems), style: { "--share": loads[id].mean / top, "--colour": colour(id) } },
        named(systems[id].name), el("span.time", {}, duration(loads[id].mean))))),
  ];
}

function details(systems, id, load) {
  const s = systems[id];
  const part = (title, items) => items?.length > 0 && [el("h2", {}, title), items];
  const chips = (names) => names?.map((n) => el("span.chip", {}, named(n)));
  const other = (n, reason) => el("p.other", {}, el("a", linkTo(n, systems), named(systems[n].name)), el("span.hint", {}, reason));
  return [
    el("p.hint", {}, `${s.package}, phase ${s.phase}`),
    el("p.load", {}, load && [el("span", {}, `${duration(load.mean)} on average, `), el("span", {}, `${duration(load.last)} in the last frame`)]),
    (s.traits ?? []).map((t) => el("p.hint", {}, el("span.trait", {}, t), " ", traitHelp[t])),
    part("Runs when", s.when?.map((option) => el("span.chip", {}, option))),
    part("Writes", chips(s.writes)),
    part("Reads", chips(s.reads)),
    part("Waits for", s.after?.map((e) => other(e.from, e.reason))),
    part("Holds up", leaving(id, systems).map((e) => other(e.to, e.reason))),
  ];
}
