// A refresh mends the page in place, so that it disturbs no focus, click,
// selection or scroll position. Give each item of a list a data-key: its node then
// stays that item's, and the list keeps still while the user is about to choose from it.

import { el } from "./dom.js";

let mayHold = true;

// afresh calls draw with every list free to take its true order, for when the user has asked for other contents.
export function afresh(draw) {
  mayHold = false;
  try {
    draw();
  } finally {
    mayHold = true;
  }
}

// patch gives parent these children, but keeps the nodes that it can.
export function patch(parent, ...children) {
  keepFocus(parent, () => mend(parent, el("div", {}, children), mayHold ? heldIn(parent) : undefined));
}

// keepFocus makes a change to parent. If that removes the element with the
// focus, the focus goes to one with the same key, or else to the region around.
export function keepFocus(parent, change) {
  const focused = document.activeElement, inside = parent.contains(focused);
  change();
  if (!inside || document.activeElement === focused) return;
  (withKey(parent, focused.dataset.key) ?? parent.closest("[tabindex]"))?.focus({ preventScroll: true });
}

export const withKey = (parent, key) => [...parent.querySelectorAll("a[data-key]")].find((a) => a.dataset.key === key);

// heldIn returns the last element that has the focus or is about to be clicked.
function heldIn(parent) {
  return [...parent.querySelectorAll("a, summary")].findLast((e) => e === document.activeElement || e.matches(":hover"));
}

// keyed maps keys to the children of parent. One without a key goes by its place among those of its kind.
function keyed(parent) {
  const seen = new Map();
  return new Map([...parent.childNodes].map((node) => {
    const name = `${node.nodeName} ${node.dataset?.key ?? ""}`, n = seen.get(name) ?? 0;
    seen.set(name, n + 1);
    return [`${n} ${name}`, node];
  }));
}

const reaches = (node, held) => node.contains(held) || Boolean(node.compareDocumentPosition(held) & Node.DOCUMENT_POSITION_FOLLOWING);

// mustHold reports whether parent is a list whose changes would move the held element. A link within a line above it would not.
function mustHold(parent, held) {
  const items = [...parent.children].filter((child) => child.dataset.key !== undefined);
  return parent.contains(held) ? items.length > 0 : items.some((item) => item.nodeName !== "A") && reaches(parent, held);
}

function mend(old, fresh, held) {
  const have = keyed(old), want = keyed(fresh);
  const nodes = held && mustHold(old, held) ? holdStill(old, have, want, held) : [...want].map(([key, next]) => have.get(key) ?? next);
  for (const [key, node] of have) {
    const next = want.get(key);
    if (!next) continue;
    if (node.nodeType === Node.TEXT_NODE) {
      if (node.data !== next.data) node.data = next.data;
    } else {
      mendAttributes(node, next);
      mend(node, next, held);
    }
  }
  arrange(old, nodes);
}

// holdStill returns a list's nodes in their present order. Up to the held
// element nothing comes or goes, and an item that has left is only marked so.
function holdStill(list, have, want, held) {
  const nodes = [];
  for (const [key, node] of have) {
    if (want.has(key)) {
      nodes.push(node);
    } else if (node.dataset?.key !== undefined && reaches(node, held)) {
      node.classList.add("gone");
      nodes.push(node);
    }
  }
  const added = [...want].filter(([key]) => !have.has(key)).map(([, node]) => node);
  return list.contains(held) || nodes.length === 0 ? [...nodes, ...added] : nodes;
}

// arrange never moves the node with the focus, which would lose it, but moves the others past it.
function arrange(parent, nodes) {
  const wanted = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!wanted.has(node)) node.remove();
  nodes.forEach((node, i) => {
    while (parent.childNodes[i] !== node) {
      if (node.contains(document.activeElement)) parent.append(parent.childNodes[i]);
      else parent.insertBefore(node, parent.childNodes[i] ?? null);
    }
  });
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
