// Pause, Resume and Step. A control takes effect at once, in the run that the user saw, or never.

import { Refusal, post } from "./connection.js";
import { byId } from "./dom.js";
import { announce } from "./notice.js";

const titles = { pause: "Pause", resume: "Resume", step: "Step" };

// controls wires the buttons up, and returns a function that takes the app's
// state and its run, or nothing when the program does not answer.
export function controls(delivered) {
  let run, paused = false, halted = "", mode = "";
  let queue = Promise.resolve(); // controls go one at a time, so that they arrive in order

  const control = (button, choose) => {
    const given = performance.now(), meantFor = run;
    if (button.ariaDisabled === "true") return announce(`${button.textContent} was not sent.`);
    queue = queue.then(async () => {
      const action = choose();
      try {
        await post(action, { mode, run: meantFor }, given);
        paused = action !== "resume";
        announce("");
        delivered();
      } catch (error) {
        announce(error instanceof Refusal ? `${titles[action]} was refused: ${error.message.replace(/^inspect: /, "")}.`
          : `${titles[action]} got no answer, and will not take effect later.`);
      }
    });
  };
  const pause = byId("pause"), step = byId("step");
  pause.onclick = () => control(pause, () => (paused ? "resume" : "pause"));
  step.onclick = () => control(step, () => "step");
  byId("mode").onclick = () => {
    mode = halted === "hold" ? "skip" : "hold";
    control(pause, () => "pause");
  };

  return (state, itsRun) => {
    // A button that is disabled outright would drop the focus.
    pause.ariaDisabled = String(!state || state.closed);
    // Steps would pile up for an app that runs no frames, and all land when it next does.
    step.ariaDisabled = String(!state?.reading);
    if (!state) return;
    if (itsRun !== run) [run, mode] = [itsRun, ""];
    ({ paused, halted } = state);
    const label = paused ? "Resume" : "Pause";
    if (pause.textContent !== label) pause.textContent = label;
  };
}
