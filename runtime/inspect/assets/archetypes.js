import { bytes, count, el, link, named, pager, patch } from "./dom.js";

export function archetypes(root) {
  return (reading, fresh) => {
    if (!fresh) return;
    const all = reading.archetypes;
    patch(root, el("div.pane", {},
      el("div.toolbar", {}, el("span.hint", {}, `${count(all.chunks)} chunks take ${bytes(all.bytes)}, without what their values refer to.`),
        pager(all, ["archetype", "archetypes"])),
      all.total === 0 ? el("p.empty", {}, "The world has no entities.") : el("div.card", {}, el("table", {},
        el("tr", {}, el("th", {}, "Archetype"), el("th", {}, "Components"),
          ["Entities", "Chunks", "Memory", "Full"].map((h) => el("th.figure", {}, h)), el("th", {}, "Chunk fill")),
        all.rows.map(row)))));
  };
}

function row(a) {
  const search = (q) => ({ href: link({ view: "entities", q }) });
  return el("tr", {},
    el("td", {}, el("a", search(`#${a.number}`), `#${a.number}`)),
    el("td.wrap", {}, a.components.map((c) => el("a.chip", search(c), named(c)))),
    [count(a.entities), count(a.chunks), bytes(a.bytes), `${Math.floor((100 * a.entities) / a.capacity)}%`].map((t) => el("td.figure", {}, t)),
    el("td", {}, el("div.fill", { title: `${count(a.entities)} of ${count(a.capacity)} rows` },
      a.fill.map((percent) => el("span", { style: { "--fill": `${percent}%` } })))));
}
