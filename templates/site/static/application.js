// Passes requests to the application in the worker, one at a time. Whatever a request changes is
// stored before its reply is returned.

import { startPython } from "../python/python.js";
import { idleTime, isWaiting, waitingFor } from "./idling.js";
import { note, notify, withdraw } from "./notices.js";
import { readProgress, recall, remember, writeProgress } from "./storage.js";

let python;
let begin;
let stamp;
let hasAskedToKeep = false;

const bridge = (name, ...values) => python.call(`byhand.study.site.bridge:${name}`, ...values);

// Settles once `start` has been called and Python has loaded the application.
export const started = new Promise((resolve) => (begin = resolve)).then(async () => {
  python = startPython({ onFetch: () => isWaiting() && notify("fetch", "Loading more mathematics…") });
  await python.call("__main__:use_compiled", await recall("compiled"));
  await bridge("open_progress", []);
  stamp = "";
});
export const start = begin;
let queue = started;

function sayWhetherKept(isKept) {
  const risk = "This browser has not promised to keep your progress, so save a copy now and then.";
  note("storage", isKept ? "This browser has promised to keep your progress." : risk);
}

// Firefox puts the question to the student, so it waits until there is something to keep.
async function askToKeep() {
  if (hasAskedToKeep) return;
  hasAskedToKeep = true;
  sayWhetherKept(await navigator.storage?.persist?.().catch(() => false));
}

function warnNotStored() {
  const text = "This browser is not storing your progress: it is full, or storage is turned off.";
  notify("storage", `${text} Save it from the Progress page before you close this tab.`);
}

async function catchUp() {
  const stored = await readProgress(stamp).catch(warnNotStored);
  if (!stored?.pieces) return;
  await bridge("open_progress", stored.pieces);
  stamp = stored.stamp;
}

async function answer(name, values) {
  await started;
  await catchUp();
  const reply = await bridge(name, ...values);
  if (!reply.unstored) return { ...reply, isStored: true };
  let written;
  try {
    written = await writeProgress(stamp, reply.unstored);
  } catch {
    warnNotStored();
    return { ...reply, isStored: false };
  }
  // Another tab was first. The request is made again, on top of what that one did.
  if (!written) return answer(name, values);
  stamp = written;
  await bridge("mark_stored");
  withdraw("storage");
  askToKeep();
  dispatchEvent(new Event("byhand:stored"));
  return { ...reply, isStored: true };
}

function inTurn(name, ...values) {
  const reply = waitingFor(queue.then(() => answer(name, values)));
  queue = reply.catch(() => {}).then(() => withdraw("fetch"));
  return reply;
}

// `fields` are a form's, as pairs. Without them the page is only asked for.
export const request = (address, fields) => inTurn("respond", address, fields);
export const adopt = ({ address, dealt, seed }) => inTurn("adopt", address, dealt, seed);

// `stage` is "pages" or "kinds". What has been compiled by its end is kept for the next visit.
async function loadAhead(stage) {
  do await idleTime();
  while (await bridge("load_a_little", stage));
  const done = `${stage} are compiled`;
  if (await recall(done)) return;
  await idleTime();
  await remember("compiled", await python.call("__main__:compiled"));
  await remember(done, true);
}

// Loads ahead of need. Some kinds import sympy, and Python can mark nothing while it waits for a
// download, so they come only once that has arrived. `stored` settles when offline use is seen to.
export async function warmUp(stored) {
  await loadAhead("pages");
  await stored;
  await idleTime();
  const sympy = new URL("../python/sympy.bin", import.meta.url);
  await (await fetch(sympy, { cache: "force-cache" })).blob();
  await loadAhead("kinds");
}

Promise.resolve(navigator.storage?.persisted?.()).then(sayWhetherKept, () => sayWhetherKept(false));
