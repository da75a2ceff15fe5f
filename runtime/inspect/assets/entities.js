import { link, place } from "./address.js";
import { el, named } from "./dom.js";
import { columnOf, direction, heading, pager, sorter } from "./lists.js";
import { panel, skipLink } from "./panel.js";
import { patch } from "./patch.js";
import { entityLink, inline, isTag, valueCard } from "./values.js";

const typingMs = 250;
const disabledHelp = "It is disabled: systems and queries skip it, unless they name ecs.Disabled.";

export function entities(pane) {
  const search = searchBox(), paging = el("div.paging"), list = el("div");
  const side = panel(pane, "entity", "Entity"), skip = skipLink(pane.parentNode);
  pane.append(el("div.toolbar", {}, search.input, paging, skip), list);
  pane.after(side.node);

  return ({ reading, fresh, turned }) => {
    const { entity } = place(), { found, selected } = reading ?? {};
    search.follow();
    if (side.follow() && entity) side.show(`Entity ${entity}`);
    skip.hidden = !entity;
    // An old reading is drawn again too, since its links must carry what has been typed since.
    search.input.ariaInvalid = String(Boolean(found?.problem));
    patch(paging, found && !found.problem && pager(found, ["entity", "entities"]));
    patch(list, found && (found.total > 0 ? tables(found, selected) : el("p.empty", { role: "status" }, found.problem ?? "No entity matches.")));
    if (turned) pane.scrollTop = 0;
    if (fresh && entity) side.show(`Entity ${selected?.handle ?? entity}`, reading && details(selected));
  };
}

// searchBox keeps an input and the address alike. Only a change to the address overwrites what is typed.
function searchBox() {
  const input = el("input", {
    type: "search", spellcheck: "false", autocapitalize: "off", "aria-label": "Search",
    placeholder: "Position  -Frozen  Health.HP<10  12v1  #3",
    title: "Components to have, or with a minus to lack; comparisons of fields; handles; archetypes",
  });
  let typing, shown;
  input.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(() => {
      if (input.isConnected) location.replace(link({ ...place(), q: (shown = input.value), page: undefined }));
    }, typingMs);
  };
  const follow = () => {
    const { q = "" } = place();
    if (q !== shown) input.value = shown = q;
  };
  return { input, follow };
}

// tables gives each archetype its own columns, unless an order has mixed the archetypes.
function tables({ rows, sorted, sortable }, selected) {
  const groups = Map.groupBy(rows, (row) => (sorted ? "sorted" : row.archetype));
  return [...groups].map(([key, group]) => el("div.card", { "data-key": key }, table(group, sortable, selected)));
}

function table(rows, sortable, selected) {
  const order = place().sort ?? "";
  // Components of two packages can have the same name, and then each has a column.
  const columnsOf = (row) => [...Map.groupBy(row.components, (c) => c.name).values()].flatMap((same) => same.map((c, i) => [`${c.name} ${i}`, c]));
  const columns = [...new Map(rows.flatMap(columnsOf))].sort(([a], [b]) => (a < b ? -1 : 1));
  const cell = (v) => el(v?.off ? "td.data.off" : "td.data", { title: v?.off && "disabled" }, v && (isTag(v) ? "✓" : inline(v)));
  return el("table", {},
    el("thead", {}, el("tr", {}, heading({ title: "Entity", column: "#" }, order),
      columns.map(([, { name }]) => componentHeading(name, sortable[name] ?? [], order)))),
    el("tbody", {}, rows.map((row) => {
      const values = new Map(columnsOf(row));
      return el(row.handle === selected?.handle ? "tr.chosen" : "tr", { "data-key": row.handle },
        el("td.data", {}, entityLink(row.handle), row.disabled && [" ", el("span.trait", { title: disabledHelp }, "disabled")]),
        columns.map(([key]) => cell(values.get(key))));
    })));
}

// componentHeading sorts by the component if that has one part with an order, and else offers each part.
function componentHeading(name, paths, order) {
  if (paths.length === 1) return heading({ title: named(name), column: name + paths[0] }, order);
  const column = columnOf(order), sorted = paths.some((path) => name + path === column);
  return el("th", { "aria-sort": sorted && direction(order, column) }, named(name),
    paths.map((path) => [" ", sorter(el("span.field", {}, path.slice(1)), name + path, order)]));
}

function details(entity) {
  if (!entity) return el("p.hint", {}, "It is not alive.");
  const archetype = `#${entity.archetype}`;
  return [
    el("p.hint", {}, "Archetype ", el("a", { href: link({ view: "entities", q: archetype }) }, archetype)),
    entity.disabled && el("p.hint", {}, disabledHelp),
    el("div", { "data-key": "components" }, entity.components.map(valueCard)),
  ];
}
