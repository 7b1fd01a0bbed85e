// The forms, the score, and keeping both through Back and reload.
const HEADLINES = { right: "✓ Right.", follows: "≈ Follows.", wrong: "✗ Not right.", unreadable: "Not marked." };
const all = (within, selector) => [...within.querySelectorAll(selector)];
const FORMS = all(document, "form");
const short = (marks) => String(+marks.toFixed(2));
const lookupsOf = (problem) => (problem.lookups ??= JSON.parse(problem.dataset.lookups));

function textOf(field) {
  if (field.type === "checkbox") return field.checked ? "1" : "";
  return field.matches("input") ? field.value : (field.querySelector(":checked")?.value ?? "");
}

// A verdict can depend on the other answers, so all of a problem's parts are marked together.
function mark(problem) {
  const [lookups, forms] = [lookupsOf(problem), all(problem, "form")];
  const checked = forms.filter((form) => form.isChecked);
  const said = judge(lookups, Object.fromEntries(checked.map((form) => [form.dataset.part, all(form, ".field").map(textOf)])));
  for (const form of forms) {
    const { verdict = "", mistake = "", note = "", marks = 0 } = said[form.dataset.part] ?? {};
    const outOf = lookups[form.dataset.part].marks;
    const share = marks && marks !== outOf ? `[${short(marks)} of ${short(outOf)}]` : "";
    Object.assign(form.querySelector("output").dataset, { verdict, mistake, marks });
    // No note holds anything that was typed.
    form.querySelector("output").innerHTML = verdict && `<b>${HEADLINES[verdict]}</b> ${note} ${share}`;
  }
  const sheet = problem.closest(".sheet");
  const total = (marks) => short(marks.reduce((sum, each) => sum + each, 0));
  const earned = all(sheet, "output").map((output) => Number(output.dataset.marks ?? 0));
  const possible = all(sheet, ".problem").flatMap((each) => Object.values(lookupsOf(each))).map((lookup) => lookup.marks);
  sheet.querySelector(".score").textContent = `Marks so far: ${total(earned)} of ${total(possible)}`;
}

const inputsOf = (form) => all(form, "input, textarea");
const propertyOf = (input) => (["radio", "checkbox"].includes(input.type) ? "checked" : "value");
const keyOf = (form) => `${location.pathname} ${RUN} ${FORMS.indexOf(form)}`;

// A browser may refuse to keep anything, and the page works without.
function kept(use) {
  try {
    return use(sessionStorage);
  } catch {}
}

function changed(form, isChecked) {
  form.isChecked = isChecked;
  const values = inputsOf(form).map((input) => input[propertyOf(input)]);
  kept((storage) => storage.setItem(keyOf(form), JSON.stringify({ isChecked, values })));
  mark(form.closest(".problem"));
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  changed(event.target, true);
});
document.addEventListener("input", ({ target }) => target.form && changed(target.form, false));
// A later click takes a choice back, as a blank loses no marks. A double click does not.
document.addEventListener("click", ({ target, detail }) => {
  if (target.type !== "radio") return;
  const group = target.closest(".field");
  target.checked = group.chosen !== target || detail > 1;
  group.chosen = target.checked ? target : null;
  changed(target.form, false);
});
for (const form of FORMS) {
  form.querySelector("button").hidden = false;
  const saved = kept((storage) => JSON.parse(storage.getItem(keyOf(form))));
  if (saved?.values.length !== inputsOf(form).length) continue;
  inputsOf(form).forEach((input, n) => (input[propertyOf(input)] = saved.values[n]));
  for (const radio of all(form, "[type=radio]:checked")) radio.closest(".field").chosen = radio;
  changed(form, saved.isChecked);
}
