import { link, place } from "./address.js";
import { bytes, count, el, named } from "./dom.js";
import { heading, pager } from "./lists.js";
import { patch } from "./patch.js";

const ownOrder = "-entities";

const columns = [
  { title: "Archetype", column: "number" },
  { title: "Components", column: "components" },
  { title: "Entities", column: "entities", figure: true },
  { title: "Chunks", column: "chunks", figure: true },
  { title: "Memory", column: "memory", figure: true },
  { title: "Full", column: "full", figure: true },
];

export function archetypes(pane) {
  const hint = el("span.hint"), paging = el("div.paging"), list = el("div");
  pane.append(el("div.toolbar", {}, hint, paging), list);

  return ({ reading, fresh, turned }) => {
    if (!fresh) return;
    const all = reading?.archetypes;
    patch(hint, all && `${count(all.chunks)} chunks take ${bytes(all.bytes)}, without what their values refer to.`);
    patch(paging, all && pager(all, ["archetype", "archetypes"]));
    patch(list, all && (all.total === 0 ? el("p.empty", {}, "The world has no entities.") : table(all.rows)));
    if (turned) pane.scrollTop = 0;
  };
}

function table(rows) {
  const order = place().sort || ownOrder;
  return el("div.card", { "data-key": "table" }, el("table", {},
    el("thead", {}, el("tr", {}, columns.map((c) => heading(c, order, ownOrder)), el("th", {}, "Chunk fill"))),
    el("tbody", {}, rows.map(row))));
}

function row(a) {
  const search = (q) => ({ href: link({ view: "entities", q }) });
  return el("tr", { "data-key": a.number },
    el("td", {}, el("a", search(`#${a.number}`), `#${a.number}`)),
    el("td.wrap", {}, a.components.map((c) => el("a.chip", search(c), named(c)))),
    [count(a.entities), count(a.chunks), bytes(a.bytes), `${Math.floor((100 * a.entities) / a.capacity)}%`].map((t) => el("td.figure", {}, t)),
    el("td", {}, el("div.fill", { title: `${count(a.entities)} of ${count(a.capacity)} rows` },
      a.fill.map((percent) => el("span", { style: { "--fill": `${percent}%` } })))));
}
