// The controls of a long list: its pages and its order.

import { link, place } from "./address.js";
import { count, el } from "./dom.js";

export function pager({ total, page, size }, noun) {
  const last = Math.max(Math.ceil(total / size) - 1, 0);
  // The tabindex lets a link keep the focus when it has led to the end, and so has nowhere to go.
  const to = (text, label, n, can) => el("a.button", {
    href: can && link({ ...place(), page: n }), role: "link", tabindex: 0, "data-key": label, "aria-label": label, "aria-disabled": !can && "true",
  }, text);
  const range = total > size ? `${count(page * size + 1)}–${count(Math.min((page + 1) * size, total))} of ` : "";
  return el("div.pager", {}, el("span.range", {}, `${range}${count(total)} ${noun[total === 1 ? 0 : 1]}`),
    last > 0 && [
      to("«", "First page", 0, page > 0), to("‹", "Previous page", page - 1, page > 0),
      to("›", "Next page", page + 1, page < last), to("»", "Last page", last, page < last),
    ]);
}

// An order is a column's name, with a minus before it for the greatest first.
export const columnOf = (order) => order.replace(/^-/, "");

export const direction = (order, column) => (order === column ? "ascending" : order === "-" + column ? "descending" : undefined);

// sorter makes a link that sorts by a column: in the order first, then the other way, and then as the list is by itself.
export function sorter(label, first, order, own = "") {
  const column = columnOf(first), second = first === column ? "-" + column : column;
  const next = order === first ? second : order === second && columnOf(own) !== column ? own : first;
  return el("a.sort", {
    href: link({ ...place(), sort: next, page: undefined }), "data-key": "sort " + column, "data-direction": direction(order, column),
  }, label);
}

// heading makes the head of a column that can be sorted. Figures sort with the greatest first.
export function heading({ title, column, figure }, order, own) {
  return el(figure ? "th.figure" : "th", { "aria-sort": direction(order, column) }, sorter(title, figure ? "-" + column : column, order, own));
}
