// The shortcuts that work anywhere on the page.

import { byId } from "./dom.js";

// isPlain reports whether a key press is the page's to use, and not the browser's or an input method's.
export const isPlain = (event) => !(event.ctrlKey || event.altKey || event.metaKey || event.isComposing);

export function shortcut(event) {
  if (!isPlain(event)) return;
  const close = document.querySelector(".panel:not([hidden]) .close");
  if (event.key === "Escape" && close) {
    event.preventDefault(); // it would also empty the search box
    close.click();
  }
  if (event.target.matches?.("input:not([type=checkbox])")) return;
  const key = event.key?.toLowerCase();
  if (key === "p" && !event.repeat) byId("pause").click();
  if (key === "s") byId("step").click();
}
