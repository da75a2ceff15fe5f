// Paints a frame on a canvas, with a lane for each worker.

import { colour, duration } from "./dom.js";

export const activities = ["", " (setup)", " (commands)"];
export const margin = 84, axis = 40, laneHeight = 44;

export function paint(canvas, frame, from, span) {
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
      const inset = s.activity === 0 ? 4 : 12, text = frame.systems[s.system].name + activities[s.activity];
      g.fillStyle = colour(s.system);
      g.fillRect(left, y + inset, Math.max(length, 0.5), laneHeight - 2 * inset);
      g.fillStyle = "#fff";
      if (length > 40 && g.measureText(text).width + 10 < length) g.fillText(text, left + 5, y + laneHeight / 2);
    }
  });
}
