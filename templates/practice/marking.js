// Looks an answer up among those that byhand has marked. See formats/practice/answers.py.
// An entry is {value, isDecimal}, or null for a blank.
const dot = (a, b) => a.reduce((sum, x, n) => sum + x * b[n], 0);
const times = (factor, vector) => vector.map((x) => factor * x);
const unit = (vector) => times(1 / Math.hypot(...vector), vector);

function entriesOf({ style, compare }, texts) {
  const isBlank = (text) => /^[-?_ ]*$/.test(text);
  demand(!texts.every(isBlank), "No answer is given.");
  if (compare.at) {
    const values = compare.at.map((at) => sidesOf(texts[0], (side) => evaluate(side, at)));
    return values.map((sides) => ({ value: sides.pop() }));
  }
  const pieces = compare.is_list ? texts[0].replace(/^\s*\[|[\],;\s]*$/g, "").split(/[,;]|-?>|→/) : texts;
  const entries = pieces.map((text) => (isBlank(text) ? null : readNumber(text.trim(), compare.percent)));
  const given = texts.filter(Boolean);
  demand(!compare.is_line || entries.every((entry) => !entry || Number.isFinite(entry.value)), "This is not a line.");
  demand(!compare.each_once || new Set(given).size === given.length, "Use each one once.");
  demand(style !== "tick" || !texts.at(-1) || given.length === 1, "Tick some, or none of them.");
  demand(!compare.is_line || entries.includes(null) || entries[0].value || entries[1].value, "This is not a line.");
  return entries;
}

// How far an entry may be from `wanted`. The last term is for the error of floats.
function reach({ half = 0, absolute = 0, relative = 0, rough }, entry, wanted, known) {
  const allowed = Math.max(entry.isDecimal ? half * (known.loose ? 4 : 1) : 0, absolute, relative * Math.abs(wanted));
  const error = entry.isDecimal ? 1e-14 : rough || known.verdict !== "right" ? 1e-10 : 1e-13;
  return (known.spelled ? 0 : allowed) + error * (Math.abs(wanted) || 1);
}

function fits(compare, entry, wanted, known) {
  if (!entry || wanted == null) return !entry && wanted == null;
  // A float cannot tell two long whole numbers apart.
  if (typeof wanted === "string") return /^\d+$/.test(entry.text) ? entry.text === wanted : entry.value === +wanted;
  return (entry.isDecimal || !known.spelled) && Math.abs(entry.value - wanted) <= reach(compare, entry, wanted, known);
}

function isAlong(compare, entries, known) {
  const [anyLength, wanted] = [compare.match === "multiple", known.value];
  let typed = entries.map((entry) => entry.value);
  // Two places say little of the direction of a short vector, so it is made longer.
  const longer = Math.max(1, 0.5 / Math.max(...typed.map(Math.abs)));
  if (anyLength) typed = compare.absolute || compare.relative ? unit(typed) : times(longer, typed);
  const gaps = (way) => way.map((x, n) => typed[n] - x);
  const reaches = (way) => way.map((x, n) => reach(compare, entries[n], x, known) + 1e-13);
  if (compare.axes.length && known.verdict === "right") {
    const shadow = typed.map((_, n) => dot(compare.axes.map((axis) => axis[n]), compare.axes.map((axis) => dot(axis, typed))));
    const way = anyLength ? shadow : unit(shadow);
    return Math.hypot(...gaps(way)) <= Math.hypot(...reaches(way));
  }
  const sign = Math.sign(dot(typed, wanted));
  const scales = [dot(typed, wanted) / dot(wanted, wanted), sign / Math.hypot(...wanted), ...typed.map((x, n) => x / wanted[n])];
  const ways = (anyLength ? scales : [sign]).filter(Boolean).map((scale) => times(scale, wanted));
  return ways.some((way) => gaps(way).every((gap, n) => Math.abs(gap) <= reaches(way)[n]));
}

function matches({ compare }, entries, known) {
  if (entries.length !== known.value.length) return false;
  if (!compare.match) return entries.every((entry, n) => fits(compare, entry, known.value[n], known));
  if (entries.includes(null)) return false;
  if (compare.match !== "renaming") return isAlong(compare, entries, known);
  const firsts = (values) => String(values.map((value) => values.indexOf(value)));
  return firsts(entries.map((entry) => entry.value)) === firsts(known.value);
}

function marksOfUnknown(lookup, entries) {
  const [gain, loss] = lookup.by_entry;
  const shares = lookup.known.filter((known) => known.verdict === "right").map((known) => {
    const each = entries.map((entry, n) => entry && (fits(lookup.compare, entry, known.value[n], known) ? gain : -loss));
    const size = lookup.style === "tick" ? known.value.filter(Boolean).length : Math.max(known.value.length, each.length);
    return each.reduce((sum, marks) => sum + marks, 0) / size;
  });
  const best = Math.max(...shares);
  return lookup.can_lose || best > 0 ? best : lookup.if_wrong;
}

// `answers` has the texts of the fields of each part that is checked. Each gets its verdict.
function judge(lookups, answers) {
  const [said, entries, found] = [{}, {}, {}];
  for (const [name, texts] of Object.entries(answers)) {
    try {
      entries[name] = entriesOf(lookups[name], texts);
      found[name] = lookups[name].known.filter((known) => matches(lookups[name], entries[name], known));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      said[name] = { verdict: "unreadable", marks: 0, note: error.message };
    }
  }
  const idOf = (name) => found[name] && (found[name].find((known) => known.id !== "?")?.id ?? "?");
  Object.keys(lookups).forEach((name, position, names) => {
    if (!found[name]) return;
    const [lookup, earlier] = [lookups[name], names.slice(0, position)];
    const after = (ids) => found[name].filter((known) => String(known.after) === String(ids));
    // Where byhand has not marked just these earlier answers, the wrong ones that play no part are left out.
    const needed = earlier.map((other) => (idOf(other) === "right" || lookup.needs.includes(other) ? idOf(other) : ""));
    const candidates = [...after(earlier.map(idOf)), ...after(needed), ...after(undefined)];
    const rulesOut = ([other, id]) => idOf(other) === "right" || (earlier.includes(other) && ![undefined, "?", id].includes(idOf(other)));
    const holds = (known) => !Object.entries(known.elsewhere ?? {}).some(rulesOut);
    const note = lookup.needs.some((other) => said[other]?.verdict === "wrong") ? "This rests on an earlier part that is not right: start there." : "";
    said[name] = candidates.find(holds) ?? { verdict: "wrong", marks: marksOfUnknown(lookup, entries[name]), note };
  });
  return said;
}
