// The header: the app's name, the view that is open, and the figures of the latest reading.

import { byId, count, duration } from "./dom.js";

export function showName(name) {
  byId("name").textContent = byId("name").title = name;
  document.title = `${name} · ecsgen inspector`;
}

export function markView(name) {
  for (const a of document.querySelectorAll("nav a")) a.ariaCurrent = a.hash === "#view=" + name ? "page" : null;
}

export function showFigures(reading) {
  const { entities, frame = 0, tick = 0, history = [] } = reading ?? {};
  byId("entities").textContent = reading ? count(entities) : "–";
  byId("frame").textContent = reading ? count(frame || tick) : "–"; // an app that only calls Step has no frames
  byId("frame").title = `${count(frame)} frames, ${count(tick)} fixed steps`;
  const recent = history.slice(-30), top = Math.max(...history, 1);
  byId("took").textContent = recent.length > 0 ? duration(recent.reduce((a, b) => a + b) / recent.length) : "–";
  const points = history.map((t, i) => `${120 - history.length + i},${29 - (27 * t) / top}`);
  byId("history").firstElementChild.setAttribute("points", points.join(" "));
}
