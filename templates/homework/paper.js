// A homework paper: it keeps the student's answers, has them checked, and hands them in.

const byId = (id) => document.getElementById(id);
const paper = byId("paper");
const parts = [...paper.querySelectorAll("fieldset.part")];
const { marker, run, tag } = paper.dataset;
const TAKEN = "taken";
let student = { id: "", name: "" };

// Boxes

const inputsOf = (part) => [...part.querySelectorAll("input, textarea")];
const isChoice = (input) => ["radio", "checkbox"].includes(input.type);

// A box is one field of the part's form. The radio buttons of a row are one box.
function boxesOf(part) {
  const boxes = new Map();
  for (const input of inputsOf(part)) {
    if (!boxes.has(input.name)) boxes.set(input.name, "");
    if (!isChoice(input) || input.checked) boxes.set(input.name, input.value);
  }
  return boxes;
}

const valuesOf = (part) => [...boxesOf(part).values()].map((value) => value.trim());
const isBlank = (part) => !valuesOf(part).some(Boolean);
// Ticks are left empty on purpose.
const isPartlyBlank = (part) => !part.querySelector(".tick") && !valuesOf(part).every(Boolean);

function answerShown(part) {
  if (isBlank(part)) return "";
  const rows = [...part.querySelectorAll(".boxes .row:not(.headings)")];
  if (!rows.length) return valuesOf(part).filter(Boolean).join(", ");
  const shown = rows.map((row) => valuesOf(row).map((value) => value || "?").join(", "));
  return shown.join(inputsOf(part).some(isChoice) ? ", " : "\n");
}

// Saving. Each box has its own entry, so that two tabs cannot undo each other's work.

function prefix() {
  // A version's page serves many students, who may share a device.
  const whose = "isShared" in paper.dataset ? student.id.toLowerCase() : "";
  return `byhand-homework ${JSON.stringify([run, tag, whose])} `;
}

function stored(name) {
  try {
    return localStorage.getItem(prefix() + name);
  } catch {
    byId("unsaved").hidden = false;
    return null;
  }
}

function store(name, value) {
  try {
    if (value) localStorage.setItem(prefix() + name, value);
    else localStorage.removeItem(prefix() + name);
  } catch {
    byId("unsaved").hidden = false;
  }
}

function restore() {
  for (const input of parts.flatMap(inputsOf)) {
    const value = stored(input.name) ?? "";
    // What could not be saved is only in the page.
    if (!byId("unsaved").hidden) break;
    if (isChoice(input)) input.checked = input.value === value;
    else if (input.value !== value) input.value = value;
  }
  afterChange();
  parts.forEach(check);
}

function save(input) {
  const part = input.closest("fieldset.part");
  store(input.name, boxesOf(part).get(input.name));
  showFault(part, "");
  afterChange();
}

function afterChange() {
  const taken = stored(TAKEN);
  byId("changed").hidden = !taken || taken === currentText();
  if (!byId("changed").hidden || byId("text").value !== currentText()) {
    byId("paste").hidden = byId("upload").hidden = true;
  }
  showReview();
}

// The check, by the marker's own reader. The paper works without it.

let reader = null;
let readerState = "absent";
let waiting = 0;

async function startReader() {
  readerState = "loading";
  try {
    const python = (await import("./python/python.js")).startPython();
    await python.ready;
    reader = (question) => python.call("byhand.formats.homework.checking:check", question);
    readerState = "ready";
    parts.forEach(check);
  } catch {
    readerState = "absent";
  }
  showReview();
}

function showFault(part, fault) {
  const note = part.querySelector(".fault");
  note.hidden = !fault;
  note.textContent = fault;
  for (const input of part.querySelectorAll("[type=text]")) input.ariaInvalid = fault ? "true" : null;
}

async function check(part) {
  if (!reader || isBlank(part)) return showFault(part, "");
  const { name } = part.dataset;
  const boxes = valuesOf(part);
  const problem = JSON.parse(part.closest("section").dataset.problem);
  waiting += 1;
  try {
    const faults = JSON.parse(await reader(JSON.stringify({ problem, boxes: { [name]: boxes } })));
    if (String(boxes) === String(valuesOf(part))) showFault(part, faults[name]);
  } catch {
    readerState = "absent";
  }
  waiting -= 1;
  showReview();
}

// Handing in

function currentText() {
  const answers = parts.filter((part) => !isBlank(part)).map((part) => [part.dataset.column, valuesOf(part)]);
  return handInText(marker, { run, paper: tag, id: student.id, answers: Object.fromEntries(answers) });
}

function list(id, listed, remark) {
  const items = listed.map((part) => {
    const item = document.createElement("li");
    const jump = Object.assign(document.createElement("button"), { type: "button", className: "jump" });
    jump.textContent = part.dataset.label;
    jump.onclick = () => {
      inputsOf(part)[0].focus({ preventScroll: true });
      part.scrollIntoView();
    };
    item.append(jump, remark(part));
    return item;
  });
  const shown = byId(id).querySelector("ul");
  // A list that is drawn again would lose a press on one of its buttons.
  if (shown.textContent !== items.map((item) => item.textContent).join("")) shown.replaceChildren(...items);
  byId(id).hidden = !listed.length;
}

function showReview() {
  const fault = (part) => part.querySelector(".fault").textContent;
  const blank = parts.filter((part) => isBlank(part) || isPartlyBlank(part));
  list("unreadable", parts.filter(fault), (part) => ` ${fault(part)}`);
  list("blank", blank, (part) => (isBlank(part) ? "" : " in part"));
  byId("complete").hidden = blank.length > 0 || parts.some(fault);
  byId("checked").textContent = {
    absent: "This page could not check that your answers can be read. Any that cannot will go to a person.",
    loading: "Checking that your answers can be read. You need not wait for this.",
    ready: waiting ? "Checking that your answers can be read." : "Your answers were checked for whether they can be read, and not for whether they are right.",
  }[readerState];
}

function noteTaken(whatNext) {
  byId("text").value = currentText();
  store(TAKEN, currentText());
  afterChange();
  byId("upload").hidden = false;
  byId("upload").lastElementChild.textContent = whatNext;
}

const studentShown = () => (student.name && student.name !== student.id ? `${student.name} (${student.id})` : student.id);

function download() {
  const rows = parts.map((part) => [part.dataset.label, answerShown(part)]);
  const page = handInPage(document.title, studentShown(), rows, currentText());
  const words = `${document.title.slice(0, 50)} ${student.id.slice(0, 40)}`.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  link.download = `${["answers", ...words].join("-")}.html`;
  link.click();
  noteTaken(`Now upload ${link.download} from your downloads to your course's assignment.`);
}

function offerText() {
  noteTaken("Now paste the text into your course's assignment or form, and submit it there.");
  byId("paste").hidden = false;
  byId("copied").textContent = "";
  byId("text").select();
}

async function copy() {
  byId("text").select();
  try {
    await navigator.clipboard.writeText(byId("text").value);
    byId("copied").textContent = "Copied.";
  } catch {
    byId("copied").textContent = "The text is selected. Copy it with your device's own Copy.";
  }
}

function erase() {
  if (!confirm("Erase your answers from this device? What you have uploaded stays in.")) return;
  for (const name of [TAKEN, ...parts.flatMap((part) => [...boxesOf(part).keys()])]) store(name, "");
  paper.reset();
  restore();
}

// Whose paper it is. The link says, or else the student does.

function open() {
  const given = new URLSearchParams(paper.dataset.whose || location.hash.slice(1));
  student = { id: given.get("id")?.trim() ?? "", name: given.get("name") ?? "" };
  byId("who").hidden = Boolean(student.id);
  paper.hidden = !student.id;
  paper.querySelector(".student").textContent = studentShown();
  restore();
  fit();
}

byId("who").addEventListener("submit", (event) => {
  event.preventDefault();
  location.hash = new URLSearchParams({ id: byId("id").value.trim() });
  byId("who").reset();
});

paper.addEventListener("submit", (event) => {
  event.preventDefault();
  parts.forEach(check);
  showReview();
  byId("review").hidden = false;
  byId("review").focus();
  byId("review").scrollIntoView({ block: "nearest" });
});

for (const part of parts) {
  part.addEventListener("input", (event) => save(event.target));
  part.addEventListener("focusout", (event) => part.contains(event.relatedTarget) || check(part));
  // A click comes before its input event, so what is stored is still the earlier choice.
  part.addEventListener("click", ({ target }) => {
    if (target.type !== "radio" || stored(target.name) !== target.value) return;
    target.checked = false;
    save(target);
  });
}

for (const [id, action] of Object.entries({ download, "as-text": offerText, copy, erase })) {
  byId(id).addEventListener("click", action);
}
addEventListener("storage", restore);
addEventListener("pageshow", restore);
addEventListener("hashchange", open);
addEventListener("resize", fit);
document.fonts.ready.then(fit);
open();
if ("hasCheck" in paper.dataset) startReader();
