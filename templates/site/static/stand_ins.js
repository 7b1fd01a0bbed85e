// Pages to read and answer while Python loads.
//
// A newcomer gets pages that were made at the build. A student who comes back gets the pages that
// they saw last. What they send from one is kept, even if the tab is closed, until Python
// can take it.

import { aboutProgress, home, recall, remember } from "./storage.js";

const REMEMBERED = 6;
const build = document.documentElement.dataset.build;
const ready = JSON.parse(document.getElementById("ready-pages").textContent);

const PICKS = `${home} ${build} picks`;
const SENT = `${home} sent from `;

// With storage turned off, these two last as long as the page.
function ifStorageWorks(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

// Which ready page this tab was shown at each address, so that a reload shows the same.
const picks = ifStorageWorks(() => JSON.parse(sessionStorage.getItem(PICKS))) ?? {};
// Forms as { page, address, fields }, by the address of the stand-in that each was sent from.
const sent = new Map();
for (const [key, text] of ifStorageWorks(() => Object.entries(localStorage)) ?? []) {
  if (key.startsWith(SENT)) sent.set(key.slice(SENT.length), JSON.parse(text));
}

// A drill of several things may open with a problem of the first.
function readyFor(address) {
  const [path, query] = address.split("?");
  if (path !== "/drill") return ready[address];
  const fields = [...new URLSearchParams(query)];
  const once = fields.filter(([key], index) => index === fields.findIndex(([k]) => k === key));
  return ready[once.length ? `${path}?${new URLSearchParams(once)}` : path];
}

// Returns { address, body }. A page with a problem that Python has yet to take on also has `dealt`,
// and the `seed` by which Python knows it again.
export async function standInFor(address) {
  if (sent.has(address)) return sent.get(address).page;
  if ((await aboutProgress()).stamp) {
    const body = new Map(await recall("pages")).get(address);
    return body && { address, body };
  }
  const numbers = readyFor(address);
  if (!numbers) return undefined;
  picks[address] ??= numbers[Math.floor(Math.random() * numbers.length)];
  ifStorageWorks(() => sessionStorage.setItem(PICKS, JSON.stringify(picks)));
  const seed = String(crypto.getRandomValues(new Uint32Array(1))[0]);
  const page = fetch(`${build}/ready/${picks[address]}.json`).then((reply) => reply.json());
  return page.then((found) => ({ ...found, address, seed })).catch(() => undefined);
}

// An exam has no stand-in, as its clock would be wrong.
export async function rememberPage(address, body) {
  const others = ((await recall("pages")) ?? []).filter(([known]) => known !== address);
  const pages = body.includes('id="exam"') ? others : [[address, body], ...others];
  await remember("pages", pages.filter(([known], index) => index < REMEMBERED || known === "/"));
}

const isAnswer = (form) => form?.fields.some(([name, value]) => name === "action" && value === "check");

// The last thing that was sent from a page counts, but only an answer replaces an answer.
export function keepSent(form) {
  const { address } = form.page;
  if (isAnswer(sent.get(address)) && !isAnswer(form)) return;
  sent.set(address, form);
  ifStorageWorks(() => localStorage.setItem(SENT + address, JSON.stringify(form)));
}

export const sentEarly = () => [...sent.values()];
export const isSentFrom = (page) => sent.has(page.address);

// The student may have sent another form from the same page since, and that one stays.
export function forgetSent(form) {
  const { address } = form.page;
  if (sent.get(address) !== form) return;
  sent.delete(address);
  ifStorageWorks(() => localStorage.removeItem(SENT + address));
}
