// Reads each form's numbers and looks them up among the answers that Python has marked.
const HEADLINES = { right: "✓ Right.", follows: "≈ Follows.", wrong: "✗ Not right.", unreadable: "Not marked." };
// How near an exact answer must be. Unwieldy wrong values are stored to twelve places only.
const SAME = ONE / 10n ** 45n;
const SAME_ROUGHLY = ONE / 10n ** 10n;

function stored(text) {
  const [top, bottom = "1"] = text.split("/");
  return (BigInt(top) * ONE) / BigInt(bottom);
}

function textsOf(field) {
  if (field.type === "checkbox") return [field.checked ? "1" : "0"];
  if (field.matches("[role=radiogroup]")) return [field.querySelector(":checked")?.value ?? ""];
  if (!field.matches(".list")) return [field.value.trim()];
  // Brackets that hold a comma are a point's or the list's, and not part of a number.
  return field.value.replace(/\(([^()]*,[^()]*)\)|[[\]]/g, ",$1,").split(/[,;]/).filter((text) => text.trim());
}

// Groups are the same under any numbering, and a line at any scale.
function standard(type, values) {
  if (type === "groups") return values.map((value) => BigInt(values.indexOf(value)) * ONE);
  if (type !== "line") return values;
  return values.map((value) => (value * ONE) / (values[0] || values[1] || ONE));
}

function matches(lookup, numbers, known) {
  const typed = standard(lookup.type, numbers.map((number) => number.value));
  const wanted = standard(lookup.type, known.value.map(stored));
  const margin = known.spelled ? 0n : stored(lookup.margin);
  return typed.length === wanted.length && numbers.every(({ isDecimal }, index) => {
    const gap = abs(typed[index] - wanted[index]);
    if (isDecimal) return gap <= margin + SAME;
    return !known.spelled && gap < (known.verdict === "right" ? SAME : SAME_ROUGHLY);
  });
}

// `earlier` is the verdict on the last part before this one that was not right, if there is one.
function judge(lookup, texts, earlier) {
  while (texts[texts.length - 1] === "") texts.pop();
  const incomplete = "The answer is not complete.";
  demand(texts.length && !texts.includes(""), incomplete);
  const numbers = texts.map((text) => readNumber(text, lookup.percent));
  const applies = (known) => !known.after || known.after === (earlier?.mistake ?? earlier?.after);
  const found = lookup.known.find((known) => applies(known) && matches(lookup, numbers, known));
  if (found) return found;
  demand(texts.length >= lookup.size, incomplete);
  demand(!lookup.size || texts.length === lookup.size, "There are too many numbers.");
  demand(lookup.type !== "order" || new Set(texts).size === lookup.size, "Use each one once.");
  demand(lookup.type !== "line" || numbers[0].value || numbers[1].value, "This is not a line.");
  return { verdict: "wrong", note: earlier ? "An earlier part is not right either: start there." : "" };
}

const lookupOf = (form) => JSON.parse(form.dataset.lookup);
const verdicts = new Map();

function verdictOn(form) {
  const forms = [...form.closest(".problem").querySelectorAll("form")];
  const before = forms.slice(0, forms.indexOf(form)).map((other) => verdicts.get(other));
  const earlier = before.filter((said) => said?.verdict === "wrong" || said?.after).pop();
  try {
    return judge(lookupOf(form), [...form.querySelectorAll(".field")].flatMap(textsOf), earlier);
  } catch (error) {
    if (error instanceof Unreadable) return { verdict: "unreadable", note: error.message };
    throw error;
  }
}

function showScore(sheet) {
  const score = sheet.querySelector(".score");
  const earning = score.dataset.followThrough === "1" ? ["right", "follows"] : ["right"];
  const total = (forms) => +forms.reduce((sum, form) => sum + lookupOf(form).marks, 0).toFixed(2);
  const forms = [...sheet.querySelectorAll("form")];
  const earned = forms.filter((form) => earning.includes(verdicts.get(form)?.verdict));
  score.textContent = `Marks so far: ${total(earned)} of ${total(forms)}`;
}

function show(form, said) {
  verdicts.set(form, said);
  const output = form.querySelector("output");
  output.dataset.verdict = said?.verdict ?? "";
  output.dataset.mistake = said?.mistake ?? "";
  // No note holds anything that was typed.
  output.innerHTML = said ? `<b>${HEADLINES[said.verdict]}</b> ${said.note ?? ""}` : "";
  showScore(form.closest(".sheet"));
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  show(event.target, verdictOn(event.target));
});
document.addEventListener("input", ({ target }) => verdicts.get(target.form) && show(target.form));
for (const button of document.querySelectorAll("form button")) button.hidden = false;
