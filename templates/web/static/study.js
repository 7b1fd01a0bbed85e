// Focus, forms and the exam's clock. All marking is done by the server.

import { fit } from "./fit.js";

// On the static site the server is in a worker, and one page follows another in the same window.
const staticSite = () => globalThis.byhandSite;
const addressOf = (form) => form.getAttribute("action");
const isTicked = (control) => /radio|checkbox/.test(control.type);
const controlsIn = (area) => [...area.querySelectorAll("input:not([type=hidden]), textarea")];
// What the controls hold now, and what they held when the server sent the page.
const valuesOf = (controls) => controls.map((one) => (isTicked(one) ? one.checked : one.value));
const sentValuesOf = (controls) =>
  controls.map((one) => (isTicked(one) ? one.defaultChecked : one.defaultValue));
const areSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const isEdited = (controls) => !areSame(valuesOf(controls), sentValuesOf(controls));

function fillIn(controls, values) {
  controls.forEach((one, index) => (one[isTicked(one) ? "checked" : "value"] = values[index]));
}

// The first box that is empty, so that Enter after one box of several moves on to the next.
function focusWork(area) {
  // On a slow load the student may have started already.
  if (document.activeElement.matches("input, textarea, select")) return;
  const first = (selector) => area.querySelector(selector);
  const empty = [...area.querySelectorAll("input[type=text]")].find((box) => !box.value.trim());
  const control =
    empty ?? first("input:checked") ?? first("input:not([type=hidden]), textarea, button, a");
  (area.hasAttribute("tabindex") ? area : (control ?? area)).focus({ preventScroll: true });
}

// What is typed but not yet sent outlives a reload and Back, unless the part has moved on since.
function keepUnsent(form) {
  const controls = controlsIn(form);
  const place = [location.pathname, addressOf(form), controls[0]?.name];
  const key = JSON.stringify([...place, sentValuesOf(controls)]);
  const keep = () => sessionStorage.setItem(key, JSON.stringify(valuesOf(controls)));
  const kept = JSON.parse(sessionStorage.getItem(key));
  if (isEdited(controls)) keep();
  else if (kept) fillIn(controls, kept);
  form.addEventListener("input", keep);
  form.addEventListener("submit", () => sessionStorage.removeItem(key));
}

// A chosen option is cleared by choosing it again, or by Space, Delete or Backspace.
function letChoicesClear(boxes) {
  const chosen = () => new Set(boxes.querySelectorAll("[type=radio]:checked"));
  let before = chosen();
  function clear(radio) {
    radio.checked = false;
    radio.dispatchEvent(new Event("input", { bubbles: true }));
  }
  boxes.addEventListener("input", () => (before = chosen()));
  boxes.addEventListener("click", ({ target, detail }) => {
    if (before.has(target) && detail < 2) clear(target);
  });
  boxes.addEventListener("keyup", (event) => {
    if (!before.has(event.target) || ![" ", "Delete", "Backspace"].includes(event.key)) return;
    event.preventDefault();
    clear(event.target);
  });
}

// An exam's answers stay in the browser until the server has them, so that none is lost while the
// server is down. They are stored by the exam and then by the part.
function unsavedAnswers(exam) {
  const key = `unsaved ${exam}`;
  const all = () => JSON.parse(localStorage.getItem(key)) ?? {};
  const store = (answers) => localStorage.setItem(key, JSON.stringify(answers));
  return {
    all,
    keep: (part, values) => store({ ...all(), [part]: values }),
    // A part that was edited again since it was sent is still unsaved.
    forget(sent) {
      const left = Object.entries(all()).filter(([part, values]) => !areSame(values, sent[part]));
      store(Object.fromEntries(left));
    },
    forgetAll: () => localStorage.removeItem(key),
  };
}

function runExam(form, signal) {
  const clock = document.getElementById("clock");
  const saved = document.getElementById("saved");
  const deadline = Date.now() + 1000 * Number(form.dataset.seconds);
  const unsaved = unsavedAnswers(form.dataset.exam);
  const parts = [...form.querySelectorAll("fieldset")];
  const flagOf = (part) => part.querySelector("[name=changed]");
  let sending = false;
  let changed = false;

  // One request at a time, so that an older one never overwrites a newer.
  async function save() {
    if (sending || !changed) return;
    sending = true;
    changed = false;
    const touched = parts.filter((part) => !flagOf(part).disabled);
    const sent = touched.map((part) => [flagOf(part).value, valuesOf(controlsIn(part))]);
    const reply = await send().catch(() => null);
    sending = false;
    if (reply?.status === 409) return handIn();
    if (reply?.ok) unsaved.forget(Object.fromEntries(sent));
    if (reply?.ok && changed) return save();
    changed = !reply?.ok;
    const why = staticSite() ? "Not saved" : "Kept in this browser only. Is byhand serve running?";
    saved.textContent = changed ? why : "Saved";
  }

  function send() {
    const body = new URLSearchParams(new FormData(form));
    const post = staticSite()?.fetch ?? fetch;
    return post(addressOf(form), { method: "POST", body, keepalive: true });
  }

  function handIn() {
    const force = { type: "hidden", name: "action", value: "force" };
    form.append(Object.assign(document.createElement("input"), force));
    form.requestSubmit();
  }

  function touch(part) {
    flagOf(part).disabled = false;
    changed = true;
    saved.textContent = "Saving…";
    unsaved.keep(flagOf(part).value, valuesOf(controlsIn(part)));
  }

  function tick() {
    const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.classList.toggle("late", left <= 120);
    save();
    if (left > 0) setTimeout(() => form.isConnected && tick(), 500);
    else handIn();
  }

  // A part is sent only once it has been touched in this tab, which may be before this script ran.
  const kept = unsaved.all();
  for (const part of parts) {
    const [controls, values] = [controlsIn(part), kept[flagOf(part).value]];
    flagOf(part).disabled = true;
    if (values && !isEdited(controls)) fillIn(controls, values);
    if (values || isEdited(controls)) touch(part);
  }
  form.addEventListener("input", (event) => {
    touch(event.target.closest("fieldset"));
    save();
  });
  form.addEventListener("submit", (event) => {
    const blank = parts.filter(isBlank).length;
    const question = `${blank} ${blank === 1 ? "part is" : "parts are"} still blank. Hand in?`;
    if (blank && event.submitter?.value === "hand-in" && !confirm(question)) event.preventDefault();
  });
  addEventListener("pagehide", () => changed && send(), { signal });
  tick();
}

function isBlank(part) {
  const typed = [...part.querySelectorAll("input[type=text], textarea")];
  return !part.querySelector(":checked") && !typed.some((box) => box.value.trim());
}

// A phone offers its own ways to share. Where a browser can do neither, the link is shown to copy.
async function share(event) {
  event.preventDefault();
  const link = event.currentTarget;
  try {
    if (navigator.share) return await navigator.share({ title: document.title, url: link.href });
    await navigator.clipboard.writeText(link.href);
    link.textContent = "Link copied";
  } catch (error) {
    if (error.name !== "AbortError") prompt("Copy this link to the problem:", link.href);
  }
}

let leaving = new AbortController();

function setUpPage() {
  leaving.abort();
  leaving = new AbortController();
  const [answers, exam, result] = ["answers", "exam", "result"].map((id) =>
    document.getElementById(id),
  );
  fit();
  document.fonts.ready.then(fit);
  document.querySelectorAll(".boxes.pick").forEach(letChoicesClear);
  document.getElementById("share")?.addEventListener("click", share);
  if (answers) keepUnsent(answers);
  if (exam) runExam(exam, leaving.signal);
  if (result) unsavedAnswers(result.dataset.exam).forgetAll();
}

function focusPage() {
  const work = document.querySelector("[data-focus]");
  if (work) focusWork(work);
}

setUpPage();
// Going to the address's #fragment clears the focus, so wait until that is done.
addEventListener("load", focusPage);
addEventListener("byhand:page", setUpPage);
addEventListener("byhand:page", focusPage);

// The second click of a double click may land on the next page, and on another button there.
addEventListener("click", (event) => {
  const button = event.target.closest("button:not([type=button]), a.button");
  if (button && event.detail > 1) event.preventDefault();
});
// A page that Back brings out of the browser's memory would hold a form that is out of date.
addEventListener("pageshow", (event) => {
  if (event.persisted && document.querySelector("form[method=post]")) location.reload();
});

// A phone also reports a resize whenever its address bar slides away.
let width = innerWidth;
addEventListener("resize", () => {
  if (width !== innerWidth) fit();
  width = innerWidth;
});
addEventListener("toggle", fit, true);
