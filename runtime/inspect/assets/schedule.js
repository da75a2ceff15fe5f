// What the views need to know about the systems of a schedule.

import { link } from "./address.js";

export const traitHelp = {
  exclusive: "Runs alone, on the goroutine that called the app",
  sync: "Pending commands are played back before it",
  split: "Its chunks are spread over the workers",
  interleaved: "Takes turns with its neighbours, some rows at a time",
  if: "Has a run condition",
  commands: "Records structural changes",
};

// keyOf names a system in the address and in lists. Its number would mean another system after a rebuild.
export function keyOf(id, systems) {
  const { name, phase, package: path } = systems[id];
  return systems.some((s, other) => other !== id && s.name === name) ? `${name} ${path} ${phase}` : name;
}

// linkTo returns the attributes of a link that opens a system.
export function linkTo(id, systems) {
  const key = keyOf(id, systems);
  return { href: link({ view: "systems", system: key }), "data-key": key };
}

// leaving returns the edges from a system, each with the system that it leads to.
export const leaving = (id, systems) => systems.flatMap((s, to) => (s.after ?? []).filter((e) => e.from === id).map((e) => ({ ...e, to })));
