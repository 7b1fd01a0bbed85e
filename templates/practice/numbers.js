// Reads a typed number or expression as byhand's marker does, or else calls it unreadable.
class Unreadable extends Error {}

function demand(condition, why = "This is not a number. Write it as 3, -0.5 or 2/3.") {
  if (!condition) throw new Unreadable(why);
}

const sigmoid = (score) => 1 / (1 + Math.exp(-score));
const FUNCTIONS = { sqrt: Math.sqrt, exp: Math.exp, ln: Math.log, log: Math.log, sigmoid, sigma: sigmoid };
const GREEK = Object.fromEntries(
  "αalpha βbeta γgamma δdelta εepsilon ηeta θtheta κkappa λlambda μmu νnu πpi ρrho σsigma τtau φphi ψpsi ωomega"
    .split(" ").map((word) => [word[0], word.slice(1)]),
);
const DECIMAL = String.raw`(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?`;
const LOG_WITH_BASE = String.raw`log_?\d+(?= ?\(| ?frac| \.?\d)|log_\d+(?= ?[a-z^])|log_\d`;

function twoWays(one, other) {
  throw new Unreadable(`This can be read in two ways. Write ${one} or ${other}.`);
}

// `at` gives the values of an expression's symbols. The rules are those of reading/expressions.py.
function evaluate(text, at = {}) {
  const symbols = Object.keys(at);
  const names = { e: Math.E, pi: Math.PI, ...at };
  const words = ["frac", "pi", ...Object.keys(FUNCTIONS), ...symbols].sort((a, b) => b.length - a.length);
  const token = String.raw`\d+ \d+ ?/ ?\d+(?![\d.])|${DECIMAL}|${LOG_WITH_BASE}|${words.join("|")}|\*\*|\S`;
  const tokens = [...text.matchAll(new RegExp(token, "g"))].reverse();
  // The last token that was taken, and where it ends.
  let [last, end] = ["", 0];
  const next = (ahead = 1) => tokens.at(-ahead)?.[0] ?? "";
  const start = () => tokens.at(-1)?.index ?? text.length;
  const advance = () => ((end = start() + next().length), (last = next()), tokens.pop(), last);
  const take = (...wanted) => wanted.includes(next()) && advance();
  const signed = (read) => (take("-") ? -signed(read) : take("+") ? signed(read) : read());
  const isNumber = (token) => /^\.?\d/.test(token);
  const isSymbolNext = () => ["pi", ...symbols].includes(next());
  function isFunctionNext() {
    if (next() === "sigma") return !symbols.includes("sigma") && next(2) === "(";
    return Object.hasOwn(FUNCTIONS, next()) || next().startsWith("log");
  }
  function isFactorNext(afterNumber) {
    if (isNumber(next())) return last === "!" || (start() > end && !afterNumber);
    return ["(", "frac", ...Object.keys(names)].includes(next()) || isFunctionNext();
  }
  // Whether the next factor could as well be part of the divisor or argument before it.
  function mayRunOn() {
    if (next() === "(") return symbols.length > 0 || start() === end;
    if (next() === "e") return !["^", "**"].includes(next(2));
    return (isNumber(next()) && isFactorNext()) || next() === "sqrt" || isSymbolNext();
  }
  function unclearEnd(from, operand) {
    const [here, times] = [end, take("/") ? "" : "*"];
    do signed(power);
    while (isFactorNext());
    const [head, short] = [text.slice(from, operand).trim(), text.slice(operand, here)];
    const alone = head.endsWith("/") ? short : `(${short})`;
    twoWays(`${head}(${text.slice(operand, end)})`, head + alone + times + text.slice(here, end).trim());
  }
  function sum() {
    let value = signed(product);
    while (next() === "+" || next() === "-") value += signed(product);
    return value;
  }
  function product() {
    const from = start();
    for (let factor = from, value = power(); ; ) {
      const isPlain = /^[-+\d./ ]+$/.test(text.slice(factor, end));
      if (take("/")) {
        factor = start();
        value /= signed(power);
        if (mayRunOn() && !(isNumber(last) && isNumber(next()))) unclearEnd(from, factor);
      } else if (take("*") || isFactorNext(isPlain)) {
        factor = start();
        value *= signed(power);
      } else return value;
    }
  }
  function power() {
    const from = start();
    let base = atom();
    if (take("!")) {
      demand(Number.isInteger(base) && base >= 0 && base <= 170);
      base = Array.from({ length: base }, (_, n) => n + 1).reduce((a, b) => a * b, 1);
    }
    const hasSymbols = text.slice(from, end).match(new RegExp(token, "g")).some((x) => symbols.includes(x));
    if (!take("^", "**")) return base;
    const [first, operand, exponent] = [next(), start(), signed(power)];
    const isGlued = isNumber(first) && start() === end && !hasSymbols;
    if ((next() === "/" && ["-", "1"].includes(first)) || (isSymbolNext() && (first === "-" || isGlued))) unclearEnd(from, operand);
    return base ** exponent;
  }
  function atom() {
    if (take("(")) return [sum(), demand(take(")"), "A bracket is never closed.")][0];
    if (take("frac")) return atom() / atom();
    if (isFunctionNext()) return applied();
    return Object.hasOwn(names, next()) ? names[advance()] : literal();
  }
  function applied() {
    const [from, name] = [start(), advance()];
    const base = name === "log" && take("_") ? atom() : +(name.match(/\d+/) ?? Math.E);
    const exponent = name !== "sqrt" && take("^") ? atom() : 1;
    demand(Number.isInteger(exponent) && exponent > 0 && exponent < 10);
    const [isBare, operand] = [next() !== "(", start()];
    const argument = isBare ? power() : atom();
    if (isBare && (name === "sqrt" ? next() === "pi" : next() === "/" || mayRunOn())) unclearEnd(from, operand);
    if (!isBare && /^(l|exp)/.test(name) && next() === "^") {
      const [head, inner, here] = [text.slice(from, operand).trim(), text.slice(operand, end), end];
      advance(), signed(power);
      twoWays(`${head}(${inner}${text.slice(here, end)})`, `(${head}${inner})${text.slice(here, end)}`);
    }
    return (name.startsWith("log") ? Math.log(argument) / Math.log(base) : FUNCTIONS[name](argument)) ** exponent;
  }
  function literal() {
    const [before, token] = [last, advance()];
    demand(isNumber(token));
    if (!token.includes(" ")) return Number(token);
    const [units, top, bottom] = token.match(/\d+/g).map(Number);
    const standsAlone = "+-*(".includes(before) && !["^", "**"].includes(next());
    if (top >= bottom || !standsAlone) twoWays(`(${units}+${top}/${bottom})`, `${units}*(${top}/${bottom})`);
    return units + top / bottom;
  }
  return [sum(), demand(!tokens.length)][0];
}

function tidied(text) {
  return text
    .replace(/[⁰¹²³⁴-⁹⁻]+/g, "^($&)")
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .replace(/[₀-₉ₑ]+/g, "_{$&}")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[α-ω]/g, (letter) => GREEK[letter] ?? letter)
    .replace(/[−‐-―]/g, "-")
    .replace(/[×·⋅]|\\cdot|\\times/g, "*")
    .replace(/[÷⁄∕]/g, "/")
    .replace(/\\[,;: ]/g, " ")
    .replace(/~|\\approx/g, "≈")
    .replaceAll("√", " sqrt ")
    .replace(/(?<!log)_(?:\{(\w*)\})?/g, "$1")
    .replace(/\\(?:operatorname|mathrm|text)\{(\w+)\}/g, "$1")
    .replace(/frac ?(\d) ?(\d)/g, "frac{$1}{$2}")
    .replace(/(?<![\d.]|log_?)(\d+) ?\\[dt]?frac\{(\d+)\}\{(\d+)\}/g, "$1 $2/$3 ")
    .replace(/\\left|\\right|\\[dt](?=frac)|[\\$]|^\s*['‘’]|(?<=\d)(?:\.\.\.|[.,;])\s*$/g, "")
    .replace(/[[{]/g, "(")
    .replace(/[\]}]/g, ")")
    .replace(/\s+/g, " ")
    .trim();
}

// The sides of a statement such as "F = 34/3 ≈ 11.33", without the name in front.
function sidesOf(typed, read) {
  if (/^\s*-?\d+[·⋅]\d+\s*$/.test(typed)) twoWays(typed.replace(/[·⋅]/, "."), typed.replace(/[·⋅]/, "*"));
  const [first, ...others] = tidied(typed).split(/[=≈]+/).map((side) => side.trim());
  try {
    return [read(first), ...others.map(read)];
  } catch (error) {
    if (!others.length || /^[-\d]/.test(first)) throw error;
    return others.map(read);
  }
}

// A decimal may have been rounded. A fraction or a root claims to be exact.
function bareNumber(side, takesPercent) {
  const scale = side.endsWith("%") ? 100 : 1;
  demand(takesPercent || scale === 1, "Give a plain number here, not a percentage.");
  const text = side.replace(/ ?%$/, "").replace(/^([-+]?\d+),(\d+)$/, "$1.$2");
  const [, top, bottom] = text.match(/^-?\d+-(\d+)\/(\d+)$/) ?? [];
  const [, digits, again] = text.match(/^(-?\d*\.\d*)\((\d+)\)$/) ?? [];
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(side)) twoWays(side.replace(",", ""), text);
  if (again) twoWays(digits + again.repeat(4), `${digits.replace(/\.$/, "")}*${again}`);
  if (+top < +bottom) twoWays(text.replace(/\b-/, " "), text.replace(/\b-/, " - "));
  const infinity = text.match(/^[( ]*([-+]?) ?(?:inf(?:ty|inity|inite)?|∞|oo)[) ]*$/);
  if (infinity) return { value: +`${infinity[1]}Infinity`, isDecimal: false, text, unit: 0 };
  const value = evaluate(text) / scale;
  demand(Number.isFinite(value), "This has no value, or is too large. Check it.");
  const isDecimal = new RegExp(String.raw`^[-+( ]*${DECIMAL}[) ]*$|\.0*[1-9]`).test(text);
  const places = text.match(/\.(\d*)/)?.[1].length ?? 0;
  return { value, isDecimal, text, unit: isDecimal ? (places ? 10 ** -places : 0.5) / scale : 0 };
}

function readNumber(typed, takesPercent) {
  // "16/3 (5.33)" is one number said twice, and no product.
  const once = typed.replace(/^([-\d]+\/\d+) ?\([=≈]? ?(-?\d*\.\d+)\)$/, "$1 = $2");
  const [best, ...others] = sidesOf(once, (side) => bareNumber(side, takesPercent)).sort((a, b) => a.unit - b.unit);
  const agrees = ({ value, unit }) => value === best.value || Math.abs(value - best.value) < unit + 1e-12 * (Math.abs(value) || 1);
  demand(others.every(agrees), "The sides of this differ. Give one answer.");
  return best;
}
