// Keeps the site for offline use, and takes up new builds.
//
// A build is used only when all of its files are stored and match their hashes. Which one the next
// start uses is one entry: the index.html that the service worker answers with.

import { idleTime } from "./idling.js";
import { note, notify, withdraw } from "./notices.js";
import { buildOfExam, home } from "./storage.js";

const own = document.documentElement.dataset.build;
const cacheOf = (build) => `${home} ${build}`;
const listingOf = async (build) =>
  (await caches.match(`${home}${build}/listing`, { cacheName: cacheOf(build) }))?.json();
const canKeep = () => Boolean(navigator.serviceWorker && navigator.locks);

let newest = own;

async function storedBuilds() {
  const names = (await caches.keys()).filter((name) => name.startsWith(cacheOf("build-")));
  return names.map((name) => name.slice(cacheOf("").length));
}

async function hashOf(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function download(address, hash) {
  await idleTime();
  // The second try passes over a bad copy in the browser's own cache.
  for (const cache of ["force-cache", "reload"]) {
    const reply = await fetch(address, { cache, priority: "low" });
    const bytes = await reply.arrayBuffer();
    const headers = { "Content-Type": reply.headers.get("Content-Type") };
    if ((await hashOf(bytes)) === hash) return new Response(bytes, { headers });
  }
  throw new Error(`${address} is not the file that the build lists.`);
}

// A file that has not changed, such as Python itself, is copied from the build in use.
async function store(listing) {
  const { build, files } = listing;
  if (await listingOf(build)) return;
  const [cache, before] = [await caches.open(cacheOf(build)), await listingOf(own)];
  for (const [name, hash] of Object.entries(files)) {
    const address = `${home}${build}/${name}`;
    if (await cache.match(address)) continue;
    const same = before?.files[name] === hash && (await caches.match(`${home}${own}/${name}`));
    await cache.put(address, same || (await download(address, hash)));
  }
  await cache.put(`${home}${build}/listing`, new Response(JSON.stringify(listing)));
}

async function startWith(build) {
  const listing = await listingOf(build);
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  const start = await caches.open(cacheOf("start"));
  if (listing) await start.put(home, new Response(listing.index, { headers }));
}

// Each tab holds a lock on its own build, so that no other tab removes it.
async function removeUnused() {
  for (const build of await storedBuilds()) {
    const remove = (lock) => lock && build !== newest && caches.delete(cacheOf(build));
    await navigator.locks.request(cacheOf(build), { ifAvailable: true }, remove);
  }
}

let chosen;

// An exam ends on the build that it began on, which may be another tab's.
async function chooseBuild() {
  const ofExam = await buildOfExam();
  const build = ofExam ?? newest;
  const choice = JSON.stringify([build, ofExam]);
  if (choice === chosen) return;
  chosen = choice;
  await startWith(build);
  const buttons = { Reload: () => location.reload(), Later: () => withdraw("update") };
  if (ofExam || build === own) withdraw("update");
  else notify("update", "A new version of this site is ready.", buttons);
}

async function refresh() {
  try {
    const listing = await (await fetch(`${home}build.json`, { cache: "no-cache" })).json();
    await store(listing);
    newest = listing.build;
    await chooseBuild();
    if (!(await buildOfExam())) await removeUnused();
  } catch {
    // With no network, or a host half way through an upload, the stored build stays in use.
  }
  const isKept = await caches.match(home, { cacheName: cacheOf("start") });
  note("offline", isKept ? "It works offline." : "It is not yet stored for offline use.");
}

export function holdOwnBuild() {
  if (!canKeep()) return note("offline", "It cannot work offline in this browser, or without https.");
  navigator.locks.request(cacheOf(own), { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
  addEventListener("byhand:stored", () => chosen && chooseBuild());
}

export async function keepUpToDate() {
  if (!canKeep()) return;
  try {
    if (!navigator.serviceWorker.controller) await navigator.serviceWorker.register(`${home}offline.js`);
    await navigator.serviceWorker.ready;
  } catch {
    return note("offline", "It cannot work offline in this browser.");
  }
  const check = () => navigator.locks.request(cacheOf("update"), refresh);
  addEventListener("online", check);
  // An installed site may stay open for weeks.
  addEventListener("visibilitychange", () => document.hidden || check());
  await check();
}
