// Does for the application in the worker what a browser does for a server: follows its links,
// sends its forms and keeps the history.

import { adopt, request, start, started, warmUp } from "./application.js";
import { notify, withdraw } from "./notices.js";
import { scrollToPart, show, showMessage, takeOver } from "./showing.js";
import { forgetSent, keepSent, rememberPage, sentEarly, standInFor } from "./stand_ins.js";
import { holdOwnBuild, keepUpToDate } from "./updates.js";

const LOADING = "Python is loading. You can start now.";
const KEPT = "Kept. It will be answered as soon as Python has loaded.";

// One of "loading", "ready" and "failed".
let python = "loading";
// The page that stands in for the real one, if one is shown.
let standIn;
// Counts the student's moves, so that a late reply never replaces a later page.
let moves = 0;

const wholeAddress = () => (location.hash.startsWith("#/") ? location.hash.slice(1) : "/");
const pageOf = (address) => address.split("#")[0];

function setState(state) {
  python = document.documentElement.dataset.python = state;
}

function setAddress(address, isNew) {
  if (!isNew || pageOf(address) === pageOf(wholeAddress())) {
    return history.replaceState(null, "", `#${address}`);
  }
  history.replaceState({ top: scrollY }, "");
  history.pushState(null, "", `#${address}`);
}

function download({ body, filename }) {
  const href = URL.createObjectURL(new Blob([body], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
}

function arrive(reply, isNew) {
  if (reply.filename) return download(reply);
  const top = isNew ? undefined : history.state?.top;
  setAddress(reply.address, isNew);
  show(reply.body);
  scrollToPart(top === undefined && reply.address.split("#")[1], top);
  if (reply.status === 200) rememberPage(pageOf(reply.address), reply.body);
}

async function visit(address, { fields, isNew = true } = {}) {
  const move = ++moves;
  withdraw("fault");
  if (python !== "ready" && !fields) {
    const found = await standInFor(pageOf(address));
    // The first page has had the network to itself until now.
    start();
    if (move !== moves) return;
    if (found && python !== "ready") {
      standIn = { ...found, address: pageOf(address), move };
      return arrive({ ...found, address }, isNew);
    }
  }
  if (python === "loading") notify("python", "Python is loading. That page comes next.");
  try {
    const reply = await request(address, fields);
    if (move === moves) arrive(reply, isNew);
  } catch (error) {
    console.error(error);
    if (python === "failed") return;
    notify("fault", "That did not work. Your progress is safe.", { Reload: () => location.reload() });
  }
}

async function fieldsOf(data) {
  const plain = async (value) =>
    value instanceof File ? new Uint8Array(await value.arrayBuffer()) : value;
  return Promise.all([...data].map(async ([name, value]) => [name, await plain(value)]));
}

function followLink(event) {
  const target = event.target.closest("a")?.getAttribute("href");
  const isElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.button;
  if (!target?.startsWith("#") || event.defaultPrevented || isElsewhere) return;
  event.preventDefault();
  if (target.startsWith("#/")) return visit(target.slice(1));
  const part = scrollToPart(target.slice(1));
  if (part && part.tabIndex < 0) part.tabIndex = -1;
  part?.focus({ preventScroll: true });
}

function described({ target: form, submitter }) {
  const setting = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  const data = new FormData(form);
  if (submitter?.name) data.append(submitter.name, submitter.value);
  const address = setting("action") ?? wholeAddress().split(/[?#]/)[0];
  return { address, data, isPost: setting("method")?.toLowerCase() === "post" };
}

async function sendForm(event) {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const { address, data, isPost } = described(event);
  if (isPost) return visit(address, { fields: await fieldsOf(data) });
  visit(`${pageOf(address).split("?")[0]}?${new URLSearchParams(data)}`);
}

// While Python loads, a drill is started as by a link, and an answer is kept for later.
function sendFormEarly(event) {
  const { address, data, isPost } = described(event);
  const isAnswer = standIn && event.target.id === "answers";
  if (python === "ready" || !isPost || !(isAnswer || address === "/drill")) return;
  event.preventDefault();
  // The page's own script would take the answer for sent, and not restore it after a reload.
  event.stopPropagation();
  if (isAnswer) {
    keepSent(standIn.address, { address, fields: [...data], dealt: standIn.dealt });
    return python === "loading" && notify("python", KEPT);
  }
  const chosen = [...data].filter(([name, value]) => name !== "showing" && (value || name !== "level"));
  visit(chosen.length ? `/drill?${new URLSearchParams(chosen)}` : "/drill");
}

async function deliver(from, { address, fields, dealt }) {
  const real = dealt ? (await adopt(from, dealt)).address : address;
  const number = real.split("/").pop();
  const renamed = fields.map(([name, value]) => [name.replace(/^\d+-/, `${number}-`), value]);
  // If a reload comes now, the problem is not taken on a second time.
  keepSent(from, { address: real, fields: renamed });
  const reply = await request(real, renamed);
  forgetSent(from);
  return reply;
}

// Hands Python all that was done on stand-ins, until the page that is shown is a real one.
async function catchUp() {
  while (sentEarly().length || standIn?.move === moves) {
    const [shown, [from, form] = []] = [standIn, sentEarly()[0]];
    if (form) {
      const reply = await deliver(from, form);
      if (standIn?.move !== moves || standIn.address !== from) continue;
      standIn = undefined;
      arrive(reply, false);
      continue;
    }
    const { address, dealt, body } = shown;
    const reply = await (dealt ? adopt(address, dealt) : request(address));
    const late = new Map(sentEarly()).get(address);
    if (late && dealt) keepSent(address, { ...late, address: reply.address, dealt: undefined });
    if (late || shown.move !== moves) continue;
    standIn = undefined;
    if (reply.address !== address) setAddress(reply.address, false);
    takeOver(body, reply.body);
    if (reply.status === 200) rememberPage(pageOf(reply.address), reply.body);
  }
}

function sayItFailed(error) {
  console.error(error);
  setState("failed");
  if (/fetch|network|load/i.test(error.message)) {
    const text = "Python could not be loaded. Check your connection. What you typed is kept.";
    return notify("python", text, { "Try again": () => location.reload() });
  }
  withdraw("python");
  const advice = "Close other tabs and reload, or open it in a recent Chrome, Edge, Firefox or Safari.";
  showMessage("This browser cannot run the site", advice);
}

async function run() {
  // The exam's script saves through this as the student types.
  globalThis.byhandSite = {
    async fetch(address, { body }) {
      const { status, isStored } = await request(address, [...body]);
      return { status, ok: status < 300 && isStored };
    },
  };
  history.scrollRestoration = "manual";
  addEventListener("click", followLink);
  addEventListener("submit", sendFormEarly, true);
  addEventListener("submit", sendForm);
  addEventListener("popstate", () => visit(wholeAddress(), { isNew: false }));
  setState("loading");
  holdOwnBuild();
  notify("python", sentEarly().length ? KEPT : LOADING);
  const firstVisit = visit(wholeAddress(), { isNew: false });
  try {
    await started;
  } catch (error) {
    sayItFailed(error);
    return keepUpToDate();
  }
  await firstVisit;
  await catchUp().catch(console.error);
  setState("ready");
  withdraw("python");
  await Promise.all([keepUpToDate(), warmUp()]);
  document.documentElement.dataset.idle = "";
}

if (!globalThis.byhandCannotRun) run();
