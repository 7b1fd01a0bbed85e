// Keys, and guards against slips of the hand. Every page works without this.

const isBox = (element) => element.matches("input, select");

// The next page can arrive between the two clicks, and the second would decide its answer unseen.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button, a")) event.preventDefault();
}, true);

// The page that is on its way out takes no second decision.
let isSent = false;
addEventListener("submit", (event) => {
  if (isSent) event.preventDefault();
  isSent = true;
});
addEventListener("pageshow", (event) => event.persisted && location.reload());

// A browser may take a moment over this by itself, in which the first digit of a mark is lost.
document.querySelector("[autofocus]")?.focus();

function shortcut(event) {
  const { key, target } = event;
  if (key === "Escape") return target.blur();
  // In a box, only what starts nothing that it takes is a key, and only while it is empty.
  const keys = target.matches("[name=marks]") ? /^[+/*_<>=#a-z]$/i : /^[+/*_<>=#]$/;
  const isFree = target.matches("[name=answer], [name=marks], [list], #script .answer");
  if (isBox(target) && !(isFree && !target.value && keys.test(key))) return;
  // AltGr, which some keyboards need for these signs, comes as Ctrl and Alt together.
  if (event.metaKey || event.ctrlKey !== event.altKey) return;
  const control = [...document.querySelectorAll("[data-keys]")]
    .find((control) => control.dataset.keys.split(" ").includes(key.toLowerCase()));
  if (!control) return;
  event.preventDefault();
  if (!event.repeat) isBox(control) ? control.focus() : control.click();
}

addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  else shortcut(event);
});

function moveDownOnEnter(form) {
  const rows = [...form.querySelectorAll(".boxes")];
  // An answer in words has only a box for marks, which must not move the typist into that column.
  let column = ".answer";
  form.addEventListener("keydown", (event) => {
    const row = event.target.closest(".boxes");
    if (event.key !== "Enter" || event.repeat || event.isComposing || !row) return;
    event.preventDefault();
    if (row.querySelector(".answer") && !event.target.matches(".comment")) {
      column = `.${event.target.className}`;
    }
    const next = rows[rows.indexOf(row) + (event.shiftKey ? -1 : 1)];
    if (event.ctrlKey || event.metaKey || !(next || event.shiftKey)) return form.requestSubmit();
    (next?.querySelector(column) ?? next?.querySelector(".marks"))?.select();
  });
}

// What is typed and not yet saved outlives a reload, as long as the saved script stays the same.
function keepDraft(form) {
  const boxes = [...form.querySelectorAll(".boxes input:not([type=hidden])")];
  const saved = JSON.stringify(boxes.map((box) => box.defaultValue));
  const draft = JSON.parse(sessionStorage.getItem(form.dataset.draft));
  if (draft?.saved === saved) boxes.forEach((box, place) => (box.value = draft.values[place]));
  else sessionStorage.removeItem(form.dataset.draft);
  form.addEventListener("input", () => {
    const values = boxes.map((box) => box.value);
    sessionStorage.setItem(form.dataset.draft, JSON.stringify({ saved, values }));
  });
}

const script = document.querySelector("#script");
if (script) {
  moveDownOnEnter(script);
  keepDraft(script);
}
