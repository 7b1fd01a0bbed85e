// Puts one of the application's pages into this window, in place of the last.
//
// A page's own addresses begin with "/". A file's becomes its place in the build's folder, and
// another page's goes after a "#", where any host lets it be.

import { fillInNotes } from "./notices.js";

const build = document.documentElement.dataset.build;
let pagesShown = 0;

const isFile = (address) => /^(\/pages\/[^/]+\/[^/]+)?\/static\//.test(address);
const sourceOf = (element) => element.getAttribute("href") ?? element.getAttribute("src");

function parsed(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const name of ["href", "src"]) {
    for (const element of page.querySelectorAll(`[${name}^="/"]:not([${name}^="//"])`)) {
      const address = element.getAttribute(name);
      const isLink = element.localName === "a" && !isFile(address);
      element.setAttribute(name, (isLink ? "#" : build) + address);
    }
  }
  return page;
}

// A browser runs a module only once for each address, and no script that a parser has made.
function run(script) {
  const { type, src } = script;
  const copy = Object.assign(document.createElement("script"), { type, async: false });
  copy.src = `${src}#${pagesShown}`;
  copy.dataset.ofPage = "";
  document.head.append(copy);
}

export function show(html) {
  const page = parsed(html);
  const shared = [...document.head.querySelectorAll("[data-shared]")];
  const isOwn = (element) => !shared.some((one) => sourceOf(one) === sourceOf(element));
  const sheets = [...page.head.querySelectorAll("style, link[rel=stylesheet]")];
  const scripts = [...page.querySelectorAll("script[src]")].filter(isOwn);
  pagesShown += 1;

  for (const old of document.head.querySelectorAll("[data-of-page]")) old.remove();
  for (const sheet of shared.filter((element) => element.localName === "link")) {
    sheet.media = sheets.some((wanted) => sourceOf(wanted) === sourceOf(sheet)) ? "all" : "not all";
  }
  for (const sheet of sheets.filter(isOwn)) {
    sheet.dataset.ofPage = "";
    document.head.append(sheet);
  }
  const notices = document.getElementById("notices");
  for (const old of [...document.body.childNodes]) if (old !== notices) old.remove();
  notices.before(...page.body.childNodes);
  document.body.className = page.body.className;
  document.title = page.title;
  fillInNotes();
  dispatchEvent(new Event("byhand:page"));
  scripts.forEach(run);
}

export function showMessage(heading, text) {
  show('<link rel=stylesheet href="/content.css"><link rel=stylesheet href="/static/frame.css"><main class=narrow><h1></h1><p class=lead role=alert>');
  document.title = document.querySelector("h1").textContent = heading;
  document.querySelector(".lead").textContent = text;
}

export function scrollToPart(id, top = 0) {
  const part = id && document.getElementById(decodeURIComponent(id));
  if (part) part.scrollIntoView();
  else scrollTo(0, top);
  return part;
}

const TOKEN = /(name="showing" value=")(\w*)/g;
const controls = () => [...document.querySelectorAll("input:not([type=hidden], [type=file]), textarea, select")];
const isTicked = (control) => /radio|checkbox/.test(control.type);
// A box's name begins with its problem's number, which a stand-in may have had otherwise.
const keyOf = (control) => [control.name.replace(/^\d+-/, ""), isTicked(control) && control.value].join();

// Puts the real page in place of its stand-in, without disturbing a student who has begun on it.
export function takeOver(standIn, real) {
  if (standIn.replace(TOKEN, "$1") === real.replace(TOKEN, "$1")) {
    const tokens = [...real.matchAll(TOKEN)];
    document.querySelectorAll("[name=showing]").forEach((one, index) => (one.value = tokens[index][2]));
    return;
  }
  const before = new Map(controls().map((control) => [keyOf(control), control]));
  const [focused, top] = [document.activeElement, scrollY];
  show(real);
  for (const control of controls()) {
    const old = before.get(keyOf(control));
    if (old && (old.value !== old.defaultValue || old.checked !== old.defaultChecked)) {
      Object.assign(control, { value: old.value, checked: old.checked });
      control.dispatchEvent(new Event("input", { bubbles: true }));
    }
    if (old === focused) control.focus({ preventScroll: true });
  }
  scrollTo(0, top);
}
