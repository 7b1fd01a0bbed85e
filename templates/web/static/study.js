// Focus, forms, the exam's clock and the Lloyd player. All marking is done by the server.

import { fit } from "./fit.js";

function focusWork(area) {
  const first = (selector) => area.querySelector(selector);
  const control = first("input:checked") ?? first("input:not([type=hidden]), textarea, button, a");
  (area.hasAttribute("tabindex") ? area : (control ?? area)).focus({ preventScroll: true });
}

// What is typed but not yet sent outlives a reload and Back, unless the part has moved on since.
function keepUnsent(form) {
  const controls = [...form.querySelectorAll("fieldset :is(input, textarea)")];
  const property = (control) => (/radio|checkbox/.test(control.type) ? "checked" : "value");
  const read = () => controls.map((control) => control[property(control)]);
  const key = JSON.stringify([location.pathname, controls[0]?.name, read()]);
  JSON.parse(sessionStorage.getItem(key))?.forEach((value, index) => {
    controls[index][property(controls[index])] = value;
  });
  form.addEventListener("input", () => sessionStorage.setItem(key, JSON.stringify(read())));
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

function runExam(form) {
  const clock = document.getElementById("clock");
  const saved = document.getElementById("saved");
  const deadline = Date.now() + 1000 * Number(form.dataset.seconds);
  let sending = false;
  let changed = false;

  // One request at a time, so that an older one never overwrites a newer.
  async function save() {
    if (sending || !changed) return;
    sending = true;
    changed = false;
    const reply = await send().catch(() => null);
    sending = false;
    if (reply?.status === 409) return location.assign(location.pathname);
    if (reply?.ok && changed) return save();
    changed = !reply?.ok;
    saved.textContent = changed ? "Not saved. Is byhand serve still running?" : "Saved";
  }

  function send() {
    const body = new URLSearchParams(new FormData(form));
    return fetch(location.pathname, { method: "POST", body, keepalive: true });
  }

  function tick() {
    const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.classList.toggle("late", left <= 120);
    save();
    if (left > 0) return void setTimeout(tick, 500);
    const force = { type: "hidden", name: "action", value: "force" };
    form.append(Object.assign(document.createElement("input"), force));
    form.submit();
  }

  // A part is sent only once it has been touched in this tab.
  for (const flag of form.querySelectorAll("[name=changed]")) flag.disabled = true;
  form.addEventListener("input", (event) => {
    event.target.closest("fieldset").querySelector("[name=changed]").disabled = false;
    changed = true;
    saved.textContent = "Saving…";
    save();
  });
  form.addEventListener("submit", (event) => {
    const blank = [...form.querySelectorAll("fieldset")].filter(isBlank).length;
    const question = `${blank} ${blank === 1 ? "part is" : "parts are"} still blank. Hand in?`;
    if (blank && event.submitter?.value === "hand-in" && !confirm(question)) event.preventDefault();
  });
  addEventListener("pagehide", () => changed && send());
  tick();
}

function isBlank(part) {
  const typed = [...part.querySelectorAll("input[type=text], textarea")];
  return !part.querySelector(":checked") && !typed.some((box) => box.value.trim());
}

// Labels and keys make the figures of a series differ in size. In one box, only the marks move.
function shareViewBox(figures) {
  const boxes = figures.map((figure) => figure.viewBox.baseVal);
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) - y;
  const shared = Object.entries({ width, height, viewBox: `${x} ${y} ${width} ${height}` });
  for (const figure of figures) shared.forEach((pair) => figure.setAttribute(...pair));
}

function runPlayer(player) {
  const frames = [...player.querySelectorAll(".frame")];
  const [play, back, forward, position] = ["play", "back", "forward", "position"].map((id) =>
    document.getElementById(id),
  );
  const last = frames.length - 1;
  let timer = null;

  function show(step) {
    position.value = step;
    const at = position.valueAsNumber;
    frames.forEach((frame, index) => (frame.hidden = index !== at));
    position.setAttribute("aria-valuetext", frames[at].querySelector("h2").textContent);
    // Unlike `disabled`, this leaves the keyboard's focus where it is.
    back.setAttribute("aria-disabled", at === 0);
    forward.setAttribute("aria-disabled", at === last);
    if (at === last) pause();
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = "Play";
  }

  function start() {
    play.textContent = "Pause";
    timer = setInterval(() => show(position.valueAsNumber + 1), 1400);
    show((position.valueAsNumber + 1) % frames.length);
  }

  function move(by) {
    pause();
    show(position.valueAsNumber + by);
  }

  play.addEventListener("click", () => (timer ? pause() : start()));
  back.addEventListener("click", () => move(-1));
  forward.addEventListener("click", () => move(1));
  position.addEventListener("input", () => move(0));
  shareViewBox([...player.querySelectorAll(".plot svg")]);
  show(0);
}

const [work, answers, exam, player] = ["[data-focus]", "#answers", "#exam", "#player"].map(
  (selector) => document.querySelector(selector),
);
// Going to the address's #fragment clears the focus, so wait until that is done.
if (work) addEventListener("load", () => focusWork(work));
if (answers) keepUnsent(answers);
if (exam) runExam(exam);
if (player) runPlayer(player);
document.querySelectorAll(".boxes.pick").forEach(letChoicesClear);

// The second click of a double click may land on the next page, and on another button there.
addEventListener("click", (event) => {
  const button = event.target.closest("button:not([type=button]), a.button");
  if (button && event.detail > 1) event.preventDefault();
});
// A page that Back brings out of the browser's memory would hold a form that is out of date.
addEventListener("pageshow", (event) => {
  if (event.persisted && document.querySelector("form[method=post]")) location.reload();
});

fit();
document.fonts.ready.then(fit);
// A phone also reports a resize whenever its address bar slides away.
let width = innerWidth;
addEventListener("resize", () => {
  if (width !== innerWidth) fit();
  width = innerWidth;
});
addEventListener("toggle", fit, true);
