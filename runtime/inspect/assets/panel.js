// A panel shows the subject that one argument of the address names. It takes the
// focus when it opens, and gives it back when it closes.

import { link, place } from "./address.js";
import { el } from "./dom.js";
import { patch, withKey } from "./patch.js";

export function panel(pane, argument, label) {
  const title = el("span"), body = el("div");
  const close = el("button.close", { "aria-label": "Close", title: "Close (Escape)" }, "×");
  const node = el("aside.panel", { tabindex: -1, "aria-label": label, hidden: true }, el("div.title", {}, title, close), body);
  close.onclick = () => (location.hash = link({ ...place(), [argument]: undefined }));

  let subject, opener;
  return {
    node,
    // follow opens or closes the panel to suit the address, and reports whether its subject has changed.
    follow() {
      const before = subject, focused = document.activeElement;
      subject = place()[argument] || undefined;
      if (subject === before) return false;
      const elsewhere = focused !== document.body && !node.contains(focused);
      node.hidden = !subject;
      title.replaceChildren();
      body.replaceChildren();
      if (subject) {
        if (elsewhere) opener = focused;
        node.scrollTop = 0;
        node.focus();
      } else if (!elsewhere) {
        const back = pane.parentNode.contains(opener ?? null) && opener !== pane ? opener : withKey(pane, opener?.dataset.key ?? before);
        (back ?? pane).focus();
      }
      return true;
    },
    show(heading, ...contents) {
      patch(title, heading);
      patch(body, contents);
    },
  };
}

// skipLink makes a button, seen only with the focus, that spares the keyboard the way through a pane to what is beside it.
export function skipLink(root) {
  const button = el("button.skip", {}, "Skip to the side panel");
  button.onclick = () => [...root.querySelectorAll("aside")].find((aside) => aside.checkVisibility())?.focus();
  return button;
}
