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

export const byId = (id) => document.getElementById(id);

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
