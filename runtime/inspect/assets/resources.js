import { el } from "./dom.js";
import { patch } from "./patch.js";
import { valueCard } from "./values.js";

export function resources(pane) {
  const list = el("div");
  pane.append(el("div.toolbar", {}, el("span.hint", {}, "Pointers, slices and maps are not followed, as other goroutines may own what they lead to.")), list);

  return ({ reading, fresh }) => {
    if (!fresh) return;
    patch(list, reading && (reading.resources ? el("div.cards", {}, reading.resources.map(valueCard)) : el("p.empty", {}, "The world has no resources.")));
  };
}
