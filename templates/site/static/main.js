// Does for the application in the worker what a browser does for a server: follows its links,
// sends its forms and keeps the history.

import { adopt, request, start, started, warmUp } from "./application.js";
import { notify, withdraw } from "./notices.js";
import { scrollToPart, show, showMessage, takeOver } from "./showing.js";
import { forgetSent, isSentFrom, keepSent, rememberPage, sentEarly, standInFor } from "./stand_ins.js";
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
      standIn = { ...found, move };
      return arrive({ ...found, address }, isNew);
    }
  }
  if (python === "loading") notify("python", "Python is loading. That page comes next.");
  try {
    const reply = await request(address, fields);
    if (move === moves) arrive(reply, isNew);
  } catch (error) {
    sayRequestFailed(error);
  }
}

// The page stays as it is, with whatever was typed into it.
function sayRequestFailed(error) {
  console.error(error);
  if (python === "failed") return;
  if (error.message.includes("could not be fetched")) {
    return notify("fault", "That needs a part of the site that has not arrived. Try again online.");
  }
  notify("fault", "That did not work. Your progress is safe.", { Reload: () => location.reload() });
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
  const [path, part] = [address.split(/[?#]/)[0], address.split("#")[1]];
  visit(`${path}?${new URLSearchParams(data)}${part ? `#${part}` : ""}`);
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
    keepSent({ page: standIn, address, fields: [...data] });
    return python === "loading" && notify("python", KEPT);
  }
  data.delete("showing");
  if (!data.get("level")) data.delete("level");
  const chosen = [...data];
  visit(chosen.length ? `/drill?${new URLSearchParams(chosen)}` : "/drill");
}

const isShown = (page) => standIn?.move === moves && standIn.address === page.address;

// A form may be delivered twice, after a reload or by two tabs, and still counts once.
async function deliver(form) {
  const { page, address, fields } = form;
  let reply;
  try {
    const real = page.dealt ? (await adopt(page)).address : address;
    const number = real.split("/").pop();
    const renamed = fields.map(([name, value]) => [name.replace(/^\d+-/, `${number}-`), value]);
    reply = await request(real, renamed);
  } catch (error) {
    sayRequestFailed(error);
  }
  forgetSent(form);
  if (!reply || !isShown(page) || isSentFrom(page)) return;
  standIn = undefined;
  arrive(reply, false);
}

async function replaceStandIn(page) {
  const reply = await (page.dealt ? adopt(page) : request(page.address));
  if (standIn !== page || !isShown(page) || isSentFrom(page)) return;
  standIn = undefined;
  if (reply.address !== page.address) setAddress(reply.address, false);
  takeOver(page.body, reply.body);
  if (reply.status === 200) rememberPage(pageOf(reply.address), reply.body);
}

// Hands Python all that was done on stand-ins, until the page that is shown is a real one.
async function catchUp() {
  while (sentEarly().length || standIn?.move === moves) {
    const [form] = sentEarly();
    await (form ? deliver(form) : replaceStandIn(standIn));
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
  await catchUp().catch(sayRequestFailed);
  setState("ready");
  withdraw("python");
  await warmUp(keepUpToDate()).catch(console.error);
  document.documentElement.dataset.idle = "";
}

if (!globalThis.byhandCannotRun) run();
