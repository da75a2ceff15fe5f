// All requests to the program go through here. Each answer says which run of the
// app it comes from, and what the program's clock read.

// The program answers a poll within a second, even if it runs no frames.
const overdueMs = 1600;
// A connection can die without a word, so a request is given up in the end.
const giveUpMs = 5000;
// The program refuses a control that is older than this. The page waits a little longer for the answer.
const controlMs = 1500, answerMs = 400;

// A Refusal is an answer that says no. Any other error means that none came.
export class Refusal extends Error {}

let answers = 0, clockOffset = 0;

async function request(path, options) {
  const response = await fetch(path, options);
  if (!response.ok) throw new Refusal((await response.text()).trim());
  return response;
}

// get returns an answer and its run. It calls overdue if the program keeps silent, and waits on.
export async function get(path, overdue) {
  const before = answers;
  const watchdog = setTimeout(() => answers === before && !document.hidden && overdue(), overdueMs);
  try {
    const response = await request(path, { signal: AbortSignal.timeout(giveUpMs) });
    clockOffset = Number(response.headers.get("Inspector-Time")) - performance.now();
    const body = await response.json();
    answers++;
    return { body, run: response.headers.get("Inspector-Run") };
  } finally {
    clearTimeout(watchdog);
  }
}

// post sends a control that the user gave at the time given. The offset errs
// early, by the time that an answer took, so the deadline has passed before the page gives up.
export async function post(action, args, given) {
  const deadline = Math.floor(given + controlMs + clockOffset);
  const signal = AbortSignal.timeout(Math.max(Math.ceil(given + controlMs + answerMs - performance.now()), 0));
  await request(`${action}?${new URLSearchParams({ ...args, deadline })}`, { method: "POST", signal });
}
