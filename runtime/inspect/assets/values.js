import { link, place } from "./address.js";
import { count, el, named } from "./dom.js";

export function entityLink(handle) {
  const here = place().view === "entities" ? place() : { view: "entities" };
  return el("a.entity", { href: link({ ...here, entity: handle }), "data-key": handle }, handle);
}

function leaf(v) {
  return el("span." + v.kind, {}, v.kind === "entity" && /^\d/.test(v.text) ? entityLink(v.text) : v.text);
}

const more = (v) => v.more > 0 && el("span.note", {}, `… ${count(v.more)} more`);

// inline shows a value on one line.
export function inline(v, outermost = true) {
  if (v.text) return leaf(v);
  const parts = (v.parts ?? []).map((p) => [p.name && el("span.field", {}, p.name + ": "), inline(p, false)]);
  if (v.more) parts.push(more(v));
  const [open, close] = v.kind === "list" ? "[]" : outermost ? ["", ""] : "{}";
  return [open, parts.map((p, i) => [i > 0 && ", ", p]), close];
}

export const isTag = (v) => v.kind === "struct" && !v.parts && !v.more;

const isFlat = (v) => !v.more && (v.parts ?? []).length <= 4 && (v.parts ?? []).every((p) => p.kind === "number");

// tree shows a value a part to a line, with the large parts folded.
function tree(v) {
  if (!v.parts) return el("div.part", {}, inline(v));
  return [
    v.parts.map((p, i) => {
      const name = el("span.field", {}, p.name ?? `[${i}]`);
      if (!p.parts || isFlat(p)) return el("div.part", {}, name, el("span", {}, inline(p, false)));
      const size = count(p.parts.length + (p.more ?? 0));
      return el("details", { open: p.kind === "struct" && Boolean(p.name) },
        el("summary", {}, name, " ", el("span.note", {}, p.kind === "list" ? `len ${size}` : "")), tree(p));
    }),
    more(v),
  ];
}

export function valueCard(v) {
  const marks = el("span", {}, v.hooks && el("span.trait", {}, "hooks"), v.off && el("span.trait", {}, "disabled"));
  return el("section.card.value", { "data-key": v.name }, el("h3", {}, named(v.name), marks), !isTag(v) && tree(v));
}
