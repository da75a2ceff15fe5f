// The notice says how the app is doing, and for a while what has just happened.

import { byId } from "./dom.js";

const newsMs = 8000;

let condition = { kind: "", text: "" }, news = "", newsTimer;

// notify sets the lasting part. The kind "trouble" dims what the page shows. An offer is the text of the button.
export function notify(kind, text, offer) {
  condition = { kind, text, offer };
  draw();
}

// announce sets the passing part.
export function announce(text) {
  news = text;
  clearTimeout(newsTimer);
  if (text) newsTimer = setTimeout(announce, newsMs, "");
  draw();
}

function draw() {
  const { kind, text, offer = "" } = condition, all = `${news} ${text}`.trim();
  if (!offer && document.activeElement === byId("mode")) byId("pause").focus();
  byId("notice").hidden = !all;
  byId("notice").className = kind;
  if (byId("message").textContent !== all) byId("message").textContent = all;
  byId("mode").hidden = !offer;
  if (byId("mode").textContent !== offer) byId("mode").textContent = offer;
  document.body.classList.toggle("stale", kind === "trouble");
}
