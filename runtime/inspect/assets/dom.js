// Everything that the app supplies reaches the page through here, as text nodes
// and attribute values. No markup is ever parsed.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") {
      for (const [property, v] of Object.entries(value)) node.style.setProperty(property, v);
    } else if (value !== undefined && value !== false) {
      node.setAttribute(name, value === true ? "" : value);
    }
  }
  node.append(...children.flat(Infinity).filter((c) => c !== undefined && c !== null && c !== false));
  return node;
}

// el makes an element from "tag.class.class", attributes and children.
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length > 0) node.className = classes.join(" ");
  return fill(node, attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// patch gives parent these children, but keeps the nodes that it can, so that a
// refresh disturbs no click, selection or scroll position.
export function patch(parent, ...children) {
  mend(parent, fill(document.createElement("div"), {}, children));
}

function mend(old, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((next, i) => {
    const node = old.childNodes[i];
    if (!node) {
      old.append(next);
    } else if (node.nodeName !== next.nodeName) {
      node.replaceWith(next);
    } else if (node.nodeType === Node.TEXT_NODE) {
      if (node.data !== next.data) node.data = next.data;
    } else {
      mendAttributes(node, next);
      mend(node, next);
    }
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}

function mendAttributes(node, next) {
  for (const name of new Set([...node.getAttributeNames(), ...next.getAttributeNames()])) {
    const value = next.getAttribute(name);
    if (value === node.getAttribute(name) || (name === "open" && node.nodeName === "DETAILS")) continue;
    if (name === "style") node.style.cssText = value ?? "";
    else if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
}

// The address holds what is being looked at, so that links and the back button work.
export const place = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const link = (args) => "#" + new URLSearchParams(Object.entries(args).filter(([, v]) => v !== undefined && v !== ""));

export const count = (n) => n.toLocaleString("en-US");

function scaled(n, base, units) {
  let i = 0;
  for (; n >= base && i < units.length - 1; i++) n /= base;
  return `${n.toFixed(i === 0 || n >= 100 ? 0 : n >= 10 ? 1 : 2)} ${units[i]}`;
}

export const duration = (ns) => scaled(ns, 1000, ["ns", "µs", "ms", "s"]);

export const bytes = (n) => scaled(n, 1024, ["B", "KiB", "MiB", "GiB"]);

// Steps of the golden angle keep neighbouring systems far apart in hue.
export const colour = (system) => `oklch(0.6 0.14 ${(260 + system * 137.5) % 360})`;

// named shows a qualified name with its package subdued.
export function named(name) {
  const at = name.indexOf(".") + 1;
  return el("span.name", { title: name }, el("span.package", {}, name.slice(0, at)), name.slice(at));
}

export function pager({ total, page, size }, noun) {
  const last = Math.max(Math.ceil(total / size) - 1, 0);
  const to = (text, label, n, can) =>
    el("a.button", { href: can && link({ ...place(), page: n }), "aria-label": label, "aria-disabled": !can && "true" }, text);
  const range = total > size ? `${count(page * size + 1)}–${count(Math.min((page + 1) * size, total))} of ` : "";
  return el("div.pager", {}, el("span.range", {}, `${range}${count(total)} ${noun[total === 1 ? 0 : 1]}`),
    last > 0 && [
      to("«", "First page", 0, page > 0), to("‹", "Previous page", page - 1, page > 0),
      to("›", "Next page", page + 1, page < last), to("»", "Last page", last, page < last),
    ]);
}
