// Pages to read and answer while Python loads.
//
// A newcomer gets pages that were made at the build. A student who comes back gets the pages that
// they saw last. What they send from one is kept, through a reload too, until Python can take it.

import { aboutProgress, home, recall, remember } from "./storage.js";

const REMEMBERED = 6;
const build = document.documentElement.dataset.build;
const ready = JSON.parse(document.getElementById("ready-pages").textContent);

let memory = { picks: {}, sent: {} };
try {
  memory = JSON.parse(sessionStorage.getItem(home + build)) ?? memory;
} catch {
  // With storage turned off, it lasts as long as the page.
}

function keepMemory() {
  try {
    sessionStorage.setItem(home + build, JSON.stringify(memory));
  } catch {
    // As above.
  }
}

// A drill of several things may open with a problem of the first.
function readyFor(address) {
  const [path, query] = address.split("?");
  if (path !== "/drill") return ready[address];
  const fields = [...new URLSearchParams(query)];
  const once = fields.filter(([key], index) => index === fields.findIndex(([k]) => k === key));
  return ready[once.length ? `${path}?${new URLSearchParams(once)}` : path];
}

// Returns { body }, with `dealt` if the page has a problem that Python has yet to take on.
export async function standInFor(address) {
  if ((await aboutProgress()).stamp) {
    const body = new Map(await recall("pages")).get(address);
    return body && { body };
  }
  const numbers = readyFor(address);
  if (!numbers) return undefined;
  memory.picks[address] ??= numbers[Math.floor(Math.random() * numbers.length)];
  keepMemory();
  const reply = fetch(`${build}/ready/${memory.picks[address]}.json`);
  return reply.then((found) => found.json()).catch(() => undefined);
}

// An exam has no stand-in, as its clock would be wrong.
export async function rememberPage(address, body) {
  const others = ((await recall("pages")) ?? []).filter(([known]) => known !== address);
  const pages = body.includes('id="exam"') ? others : [[address, body], ...others];
  await remember("pages", pages.filter(([known], index) => index < REMEMBERED || known === "/"));
}

// Only the last thing that was sent from a page counts, as the page could not answer the others.
export function keepSent(address, form) {
  memory.sent[address] = form;
  keepMemory();
}

export const sentEarly = () => Object.entries(memory.sent);

export function forgetSent(address) {
  delete memory.sent[address];
  keepMemory();
}
