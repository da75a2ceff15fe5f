import { colour, duration, el, link, named, patch } from "./dom.js";

const activities = ["", " (setup)", " (commands)"];
const margin = 84, axis = 40, laneHeight = 44, maxZoom = 10000;

export function timeline(root, { systems, workers }) {
  const freeze = el("input", { type: "checkbox" });
  const canvas = el("canvas", { role: "img", "aria-label": "What each worker did in the last frame" });
  const status = el("span.hint"), tip = el("div.tip", { hidden: true }), table = el("div.card");
  canvas.style.height = `${axis + workers * laneHeight}px`;
  root.append(el("div.pane", {},
    el("div.toolbar", {}, status, el("label", {}, freeze, " Keep this frame")), el("div.card.chart", {}, canvas, tip), table));

  let frame = join([], workers);
  let from = 0, span = 1; // the part in view, as fractions of the frame
  const plotWidth = () => canvas.clientWidth - margin;
  const timeAt = (x) => (from + ((x - margin) / plotWidth()) * span) * frame.took;
  const draw = () => paint(canvas, frame, systems, from * frame.took, span * frame.took);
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
  canvas.ondblclick = () => look(0, 1);
  canvas.onpointerleave = () => (tip.hidden = true);
  canvas.onpointermove = (event) => {
    if (event.buttons === 1) look(from - (event.movementX / plotWidth()) * span, span);
    const [early, late] = [timeAt(event.offsetX - 1), timeAt(event.offsetX + 1)];
    const stint = frame.lanes[Math.floor((event.offsetY - axis) / laneHeight)]?.find((s) => s.start <= late && s.end >= early);
    tip.hidden = !stint;
    if (!stint) return;
    tip.textContent = `${systems[stint.system].name}${activities[stint.activity]}: ${duration(stint.end - stint.start)}`;
    tip.style.left = `${Math.min(event.offsetX + 24, canvas.clientWidth - tip.offsetWidth)}px`;
    tip.style.top = `${event.offsetY + 28}px`;
  };
  new ResizeObserver(draw).observe(canvas);

  return (reading, fresh) => {
    if (!fresh || freeze.checked) return;
    frame = join(reading.timelines ?? [], workers);
    status.textContent = frame.calls.length === 0 ? "No frame has been recorded yet."
      : `Frame ${reading.frame || reading.tick}. Scroll to zoom, drag to move, double-click to see it all.` +
        (frame.calls.some((c) => c.cut) ? " A worker did more than could be recorded, so its lane ends early." : "");
    draw();
    patch(table, totals(frame, systems));
  };
}

// join lays the calls of a frame end to end.
function join(timelines, workers) {
  const frame = { took: 0, calls: [], lanes: Array.from({ length: workers }, () => []) };
  for (const t of timelines) {
    const at = frame.took;
    t.workers.forEach((stints, w) => {
      for (const [system, activity, start, end] of stints) frame.lanes[w].push({ system, activity, start: at + start, end: at + end });
    });
    frame.calls.push({ ...t, start: at });
    frame.took += t.took;
  }
  return frame;
}

function paint(canvas, frame, systems, from, span) {
  const width = canvas.clientWidth, height = canvas.clientHeight;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const g = canvas.getContext("2d"), style = getComputedStyle(canvas);
  const ink = (name) => (g.fillStyle = style.getPropertyValue(name));
  const x = (t) => margin + ((t - from) / span) * (width - margin);
  g.scale(devicePixelRatio, devicePixelRatio);
  g.font = `12px ${style.fontFamily}`;
  g.textBaseline = "middle";

  frame.lanes.forEach((lane, w) => {
    const y = axis + w * laneHeight, busy = lane.reduce((sum, s) => sum + s.end - s.start, 0);
    ink("--page");
    g.fillRect(margin, y + 4, width, laneHeight - 8);
    ink("--text");
    g.fillText(w === 0 ? "caller" : `worker ${w}`, 0, y + 15);
    ink("--faint");
    g.fillText(`${Math.round((100 * busy) / (frame.took || 1))}% busy`, 0, y + 30);
  });
  if (span <= 0) return;
  g.rect(margin, 0, width, height);
  g.clip();

  const rough = (span * 110) / (width - margin), power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((n) => n * power >= rough);
  for (let t = Math.ceil(from / step) * step; t <= from + span; t += step) {
    ink("--line");
    g.fillRect(x(t), 22, 1, height);
    ink("--faint");
    g.fillText(t === 0 ? "0" : duration(t), x(t) + 4, 30);
  }
  for (const call of frame.calls) {
    const text = `${call.call} ${duration(call.took)}`;
    ink("--text");
    g.fillRect(x(call.start), 0, 1, height);
    g.fillText(text, Math.min(x(call.start) + 5, width - g.measureText(text).width), 9);
  }
  frame.lanes.forEach((lane, w) => {
    for (const s of lane) {
      const left = Math.max(x(s.start), margin), length = Math.min(x(s.end), width) - left, y = axis + w * laneHeight;
      if (length < 0) continue;
      const inset = s.activity === 0 ? 4 : 12, text = systems[s.system].name + activities[s.activity];
      g.fillStyle = colour(s.system);
      g.fillRect(left, y + inset, Math.max(length, 0.5), laneHeight - 2 * inset);
      g.fillStyle = "#fff";
      if (length > 40 && g.measureText(text).width + 10 < length) g.fillText(text, left + 5, y + laneHeight / 2);
    }
  });
}

function totals(frame, systems) {
  const rows = new Map();
  frame.lanes.forEach((lane, w) => {
    for (const s of lane) {
      const row = rows.get(s.system) ?? { id: s.system, start: s.start, end: s.end, spent: [0, 0, 0], workers: new Set() };
      rows.set(s.system, Object.assign(row, { start: Math.min(row.start, s.start), end: Math.max(row.end, s.end) }));
      row.spent[s.activity] += s.end - s.start;
      row.workers.add(w);
    }
  });
  const cell = (ns) => el("td.figure", {}, ns > 0 ? duration(ns) : "");
  return el("table", {},
    el("tr", {}, el("th", {}, "System"), el("th", {}, "Phase"),
      ["Workers", "Function", "Setup", "Commands", "First to last"].map((h) => el("th.figure", {}, h))),
    [...rows.values()].sort((a, b) => a.id - b.id).map((r) => el("tr", {},
      el("td", {}, el("span.swatch", { style: { background: colour(r.id) } }),
        el("a", { href: link({ view: "systems", system: r.id }) }, named(systems[r.id].name))),
      el("td", {}, systems[r.id].phase), el("td.figure", {}, r.workers.size), r.spent.map(cell), cell(r.end - r.start))));
}
