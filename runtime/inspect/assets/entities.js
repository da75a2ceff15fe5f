import { el, link, named, pager, patch, place } from "./dom.js";
import { entityLink, inline, isTag, valueCard } from "./values.js";

const typingMs = 250;

export function entities(root) {
  const input = el("input", {
    type: "search", spellcheck: "false", "aria-label": "Search",
    placeholder: "Position  -Frozen  Health.HP<10  12v1  #3",
    title: "Components to have, or with a minus to lack; comparisons of fields; handles; an archetype",
  });
  const paging = el("div"), list = el("div"), side = el("aside", { hidden: true });
  root.append(el("div.pane", {}, el("div.toolbar", {}, input, paging), list), side);

  let typing, shown;
  input.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(() => {
      if (input.isConnected) location.replace(link({ ...place(), q: (shown = input.value), page: undefined }));
    }, typingMs);
  };

  return (reading, fresh) => {
    const { q = "", entity } = place();
    if (q !== shown) input.value = shown = q;
    if (!fresh) return;
    const { found, selected } = reading;
    input.ariaInvalid = String(Boolean(found.problem));
    patch(paging, !found.problem && pager(found, ["entity", "entities"]));
    patch(list, found.total > 0 ? runs(found.rows).map((rows) => table(rows, selected)) : el("p.empty", {}, found.problem ?? "No entity matches."));
    side.hidden = !entity;
    patch(side, entity && details(entity, selected));
  };
}

// runs cuts the rows where the archetype changes, so that each run can have its own columns.
function runs(rows) {
  const all = [];
  for (const row of rows) {
    if (all.at(-1)?.[0].archetype !== row.archetype) all.push([]);
    all.at(-1).push(row);
  }
  return all;
}

function table(rows, selected) {
  const cell = (v) => el(v.off ? "td.data.off" : "td.data", { title: v.off && "disabled" }, isTag(v) ? "✓" : inline(v));
  return el("div.card", {}, el("table", {},
    el("tr", {}, el("th", {}, "Entity"), rows[0].components.map((c) => el("th", {}, named(c.name)))),
    rows.map((r) => el(r.handle === selected?.handle ? "tr.chosen" : "tr", {},
      el("td.data", {}, entityLink(r.handle)), r.components.map(cell)))));
}

function details(handle, entity) {
  const archetype = `#${entity?.archetype}`;
  return [
    el("div.title", {}, `Entity ${entity?.handle ?? handle}`,
      el("a.button", { href: link({ ...place(), entity: undefined }), "aria-label": "Close" }, "×")),
    el("p.hint", {}, entity ? ["Archetype ", el("a", { href: link({ view: "entities", q: archetype }) }, archetype)] : "It is not alive."),
    entity?.components.map(valueCard),
  ];
}
