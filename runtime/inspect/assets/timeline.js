import { place } from "./address.js";
import { colour, duration, el, named } from "./dom.js";
import { isPlain } from "./keys.js";
import { activities, axis, laneHeight, margin, paint } from "./lanes.js";
import { columnOf, heading } from "./lists.js";
import { patch } from "./patch.js";
import { keyOf, linkTo } from "./schedule.js";

const maxZoom = 10000;

export function timeline(pane) {
  const freeze = el("input", { type: "checkbox" });
  const canvas = el("canvas", { role: "img", tabindex: 0, "aria-label": "What each worker did in the last frame" });
  const status = el("span.hint"), tip = el("div.tip", { hidden: true }), table = el("div.card");
  const keys = el("div.tip.keys", {}, "+ and - zoom, ← and → move, 0 shows it all");
  pane.append(el("div.toolbar", {}, status, el("label", {}, freeze, " Keep this frame")), el("div.card.chart", {}, canvas, keys, tip), table);

  let frame = join(undefined, { systems: [], workers: 0 });
  let from = 0, span = 1; // the part in view, as fractions of the frame
  const plotWidth = () => canvas.clientWidth - margin;
  const timeAt = (x) => (from + ((x - margin) / plotWidth()) * span) * frame.took;
  const draw = () => paint(canvas, frame, from * frame.took, span * frame.took);
  const look = (start, length) => {
    span = Math.min(Math.max(length, 1 / maxZoom), 1);
    from = Math.min(Math.max(start, 0), 1 - span);
    draw();
  };

  canvas.onwheel = (event) => {
    event.preventDefault();
    const at = Math.max(event.offsetX - margin, 0) / plotWidth();
    const length = Math.max(span * Math.exp(Math.sign(event.deltaY) * 0.2), 1 / maxZoom);
    look(from + at * (span - length), length);
  };
  canvas.onkeydown = (event) => {
    const zoom = (factor) => {
      const length = Math.max(span * factor, 1 / maxZoom);
      return [from + (span - length) / 2, length];
    };
    const to = {
      "+": zoom(0.5), "=": zoom(0.5), "-": zoom(2), 0: [0, 1], ArrowLeft: [from - span / 4, span], ArrowRight: [from + span / 4, span],
    }[event.key];
    if (!to || !isPlain(event)) return;
    event.preventDefault();
    look(...to);
  };
  canvas.ondblclick = () => look(0, 1);
  canvas.onpointerleave = () => (tip.hidden = true);
  canvas.onpointermove = (event) => {
    if (event.buttons === 1) look(from - (event.movementX / plotWidth()) * span, span);
    const [early, late] = [timeAt(event.offsetX - 1), timeAt(event.offsetX + 1)];
    const stint = frame.lanes[Math.floor((event.offsetY - axis) / laneHeight)]?.find((s) => s.start <= late && s.end >= early);
    tip.hidden = !stint;
    if (!stint) return;
    tip.textContent = `${frame.systems[stint.system].name}${activities[stint.activity]}: ${duration(stint.end - stint.start)}`;
    tip.style.left = `${Math.min(event.offsetX + 24, canvas.clientWidth - tip.offsetWidth)}px`;
    tip.style.top = `${event.offsetY + 28}px`;
  };
  new ResizeObserver(draw).observe(canvas);

  return ({ schedule, reading, fresh }) => {
    if (fresh && !(freeze.checked && frame.calls.length > 0)) {
      frame = join(reading, schedule);
      canvas.style.height = `${axis + schedule.workers * laneHeight}px`;
      draw();
    }
    patch(status, frame.calls.length === 0 ? "No frame has been recorded yet."
      : `Frame ${frame.number}${frame.systems === schedule.systems ? "" : " of an earlier run"}. Scroll to zoom, drag to move, double-click to see it all.` +
        (frame.calls.some((c) => c.cut) ? " A worker did more than could be recorded, so its lane ends early." : ""));
    patch(table, totals(frame));
  };
}

// join lays the calls of a frame end to end. The frame has its own systems, as it may be kept beyond its run.
function join(reading, { systems, workers }) {
  const frame = { number: reading?.frame || reading?.tick, systems, took: 0, calls: [], lanes: Array.from({ length: workers }, () => []) };
  for (const t of reading?.timelines ?? []) {
    const at = frame.took;
    t.workers.forEach((stints, w) => {
      for (const [system, activity, start, end] of stints) frame.lanes[w].push({ system, activity, start: at + start, end: at + end });
    });
    frame.calls.push({ ...t, start: at });
    frame.took += t.took;
  }
  return frame;
}

// Each column gives what a row is sorted by. Systems are numbered in the order of their phases.
const columns = [
  { title: "System", column: "system", of: (r) => r.name },
  { title: "Phase", column: "phase", of: (r) => r.id },
  { title: "Workers", column: "workers", figure: true, of: (r) => r.workers.size },
  { title: "Function", column: "function", figure: true, of: (r) => r.spent[0] },
  { title: "Setup", column: "setup", figure: true, of: (r) => r.spent[1] },
  { title: "Commands", column: "commands", figure: true, of: (r) => r.spent[2] },
  { title: "First to last", column: "span", figure: true, of: (r) => r.end - r.start },
];

function sorted(rows, order) {
  const { of } = columns.find((c) => c.column === columnOf(order)) ?? { of: () => 0 }, sign = order.startsWith("-") ? -1 : 1;
  const compare = (a, b) => (typeof a === "string" ? a.localeCompare(b) : a - b);
  return rows.sort((a, b) => sign * compare(of(a), of(b)) || a.id - b.id);
}

function totals(frame) {
  const { systems } = frame, rows = new Map(), order = place().sort ?? "";
  frame.lanes.forEach((lane, w) => {
    for (const s of lane) {
      const row = rows.get(s.system) ?? { id: s.system, name: systems[s.system].name, start: s.start, end: s.end, spent: [0, 0, 0], workers: new Set() };
      rows.set(s.system, Object.assign(row, { start: Math.min(row.start, s.start), end: Math.max(row.end, s.end) }));
      row.spent[s.activity] += s.end - s.start;
      row.workers.add(w);
    }
  });
  const cell = (ns) => el("td.figure", {}, ns > 0 ? duration(ns) : "");
  return el("table", {},
    el("thead", {}, el("tr", {}, columns.map((c) => heading(c, order)))),
    el("tbody", {}, sorted([...rows.values()], order).map((r) => el("tr", { "data-key": keyOf(r.id, systems) },
      el("td", {}, el("span.swatch", { style: { background: colour(r.id) } }), el("a", linkTo(r.id, systems), named(r.name))),
      el("td", {}, systems[r.id].phase), el("td.figure", {}, r.workers.size), r.spent.map(cell), cell(r.end - r.start)))));
}
