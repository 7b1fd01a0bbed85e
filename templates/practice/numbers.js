// Reads a typed number or expression as byhand's marker does, or else calls it unreadable.
class Unreadable extends Error {}

function demand(condition, why = "This is not a number. Write it as 3, -0.5 or 2/3.") {
  if (!condition) throw new Unreadable(why);
}

const FUNCTIONS = { sqrt: Math.sqrt, exp: Math.exp, ln: Math.log, log: Math.log, log2: Math.log2, log10: Math.log10 };
const GREEK = Object.fromEntries(
  "αalpha βbeta γgamma δdelta εepsilon ηeta θtheta κkappa λlambda μmu νnu πpi ρrho σsigma τtau φphi ψpsi ωomega"
    .split(" ").map((word) => [word[0], word.slice(1)]),
);
const DECIMAL = String.raw`(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?`;
const TWO_WAYS = "This can be read in two ways. Use one fraction or a decimal, and brackets: e^(-1/2).";

function literal(token) {
  demand(/^\.?\d/.test(token));
  if (!token.includes(" ")) return Number(token);
  const [units, top, bottom] = token.match(/\d+/g).map(Number);
  demand(top < bottom, TWO_WAYS);
  return units + top / bottom;
}

// `at` gives the values of an expression's symbols.
function evaluate(text, at = {}) {
  const symbols = Object.keys(at);
  const names = { e: Math.E, pi: Math.PI, ...at };
  const words = ["frac", "sqrt", "exp", "ln", "log", "pi", ...symbols].sort((a, b) => b.length - a.length);
  const token = String.raw`\d+ \d+ ?/ ?\d+(?![\d.])|${DECIMAL}|log(?:2|10)(?= ?\()|${words.join("|")}|\S`;
  const tokens = (text.match(new RegExp(token, "g")) ?? []).reverse();
  const next = () => tokens[tokens.length - 1] ?? "";
  const take = (wanted) => next() === wanted && tokens.pop();
  const signed = (read) => (take("-") ? -signed(read) : take("+") ? signed(read) : read());
  // What follows a divisor, a bare power or a bare argument may or may not belong to it.
  const alone = (value, ...more) => (demand(!["pi", ...symbols, ...more].includes(next()), TWO_WAYS), value);
  function sum() {
    let value = signed(product);
    while (next() === "+" || next() === "-") value += signed(product);
    return value;
  }
  function product() {
    for (let value = power(); ; ) {
      if (take("/")) value /= alone(signed(power), symbols[0] && "(");
      else if (take("*") || /^[(a-z]/.test(next())) value *= signed(power);
      else return value;
    }
  }
  function power() {
    let base = atom();
    if (take("!")) {
      demand(Number.isInteger(base) && base >= 0 && base <= 170);
      base = Array.from({ length: base }, (_, n) => n + 1).reduce((a, b) => a * b, 1);
      if (/^\d/.test(next())) tokens.push("*");
    }
    if (!take("^")) return base;
    return base ** (next() === "-" ? alone(signed(power), "/") : signed(power));
  }
  function atom() {
    if (take("(")) return [sum(), demand(take(")"), "A bracket is never closed.")][0];
    if (take("frac")) return atom() / atom();
    if (Object.hasOwn(names, next())) return names[tokens.pop()];
    if (!Object.hasOwn(FUNCTIONS, next())) return literal(tokens.pop() ?? "");
    const name = tokens.pop();
    return FUNCTIONS[name](next() === "(" ? atom() : name.startsWith("l") ? alone(power()) : power());
  }
  return [sum(), demand(!tokens.length)][0];
}

function tidied(text) {
  return text
    .replace(/[⁰¹²³⁴-⁹⁻]+/g, "^($&)")
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[α-ω]/g, (letter) => GREEK[letter] ?? letter)
    .replace(/[−‐-―]/g, "-")
    .replace(/[×·⋅]|\\cdot|\\times/g, "*")
    .replace(/[÷⁄∕]/g, "/")
    .replace(/~|\\approx/g, "≈")
    .replaceAll("√", " sqrt ")
    .replaceAll("**", "^")
    .replace(/_\{(\w*)\}/g, "$1")
    .replace(/frac ?(\d) ?(\d)/g, "frac{$1}{$2}")
    .replace(/(\d) ?\\[dt]?frac\{(\d+)\}\{(\d+)\}/g, "$1 $2/$3")
    .replace(/\\left|\\right|\\[dt](?=frac)|[\\$_]|^\s*['‘’]|(?<=\d)(?:\.\.\.|[.,;])\s*$/g, "")
    .replace(/[[{]/g, "(")
    .replace(/[\]}]/g, ")")
    .replace(/\s+/g, " ")
    .trim();
}

// The sides of a statement such as "F = 34/3 ≈ 11.33", without the name in front.
function sidesOf(typed, read) {
  demand(!/^\s*-?\d+[·⋅]\d+\s*$/.test(typed), TWO_WAYS);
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
  demand(!/^[-+]?[1-9]\d{0,2},\d{3}$|^-?\d*\.\d*\(\d+\)$/.test(side) && !(+top < +bottom), TWO_WAYS);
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
  const agrees = ({ value, unit }) => Math.abs(value - best.value) <= unit + 1e-12 * Math.abs(value);
  demand(others.every(agrees), "The sides of this differ. Give one answer.");
  return best;
}
