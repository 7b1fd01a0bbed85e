// Typed numbers as BigInts in units of 10^-100, so that no float decides an answer.
const ONE = 10n ** 100n;
const abs = (a) => (a < 0n ? -a : a);

class Unreadable extends Error {}

function demand(condition, why = "This is not a number. Write it as 3, -0.5 or 2/3.") {
  if (!condition) throw new Unreadable(why);
}

const demandSmall = (condition) => demand(condition, "This is too large. Give a simpler number.");

function times(a, b) {
  demandSmall(abs(a * b) < ONE ** 5n);
  return (a * b) / ONE;
}

function over(a, b) {
  demand(abs(b) > 10n ** 10n, "This divides by zero. Check the bottom of the fraction.");
  return (a * ONE) / b;
}

function exp(x) {
  if (x < 0n) return x < -240n * ONE ? 0n : (ONE * ONE) / exp(-x);
  demandSmall(x <= 240n * ONE);
  let sum = 0n;
  for (let term = ONE, n = 1n; term; term = times(term, x) / n++) sum += term;
  return sum;
}

function sqrt(x) {
  demand(x >= 0n, "This takes a root of a negative number. Check the signs.");
  let root = x + ONE;
  for (let next; root && (next = (root + (x * ONE) / root) / 2n) < root; ) root = next;
  return root;
}

function ln(x) {
  demand(x > 0n, "This takes the logarithm of a number that is not positive. Check the signs.");
  if (abs(x - ONE) > ONE / 2n) return 2n * ln(sqrt(x));
  const z = over(x - ONE, x + ONE);
  let sum = 0n;
  for (let term = z, n = 1n; term; term = times(times(term, z), z), n += 2n) sum += term / n;
  return 2n * sum;
}

function raised(base, exponent) {
  if (exponent < 0n) return over(ONE, raised(base, -exponent));
  if (exponent % ONE) return exp(times(ln(base), exponent));
  demandSmall(exponent <= 1000n * ONE);
  let result = ONE;
  for (let n = exponent / ONE; n > 0n; n--) result = times(result, base);
  return result;
}

const FUNCTIONS = { sqrt, exp, ln, log: ln };
const DECIMAL = String.raw`(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?`;
const TOKEN = new RegExp(String.raw`\d+ \d+ ?/ ?\d+(?![\d.])|${DECIMAL}|frac|sqrt|exp|ln|log|\S`, "g");

function literal(token) {
  demand(/^\.?\d/.test(token));
  if (token.includes("/")) {
    const [units, top, bottom] = token.match(/\d+/g).map(literal);
    demand(top < bottom, "This can be read in two ways. Write it as one fraction, such as 16/3.");
    return units + over(top, bottom);
  }
  const [digits, exponent = "0"] = token.split("e");
  const [units, decimals = ""] = digits.split(".");
  const value = (BigInt(units + decimals) * ONE) / 10n ** BigInt(decimals.length);
  return times(value, raised(10n * ONE, BigInt(exponent) * ONE));
}

function evaluate(text) {
  const tokens = (text.match(TOKEN) ?? []).reverse();
  const next = () => tokens[tokens.length - 1] ?? "";
  const take = (token) => next() === token && tokens.pop();
  const signed = (read) => (take("-") ? -signed(read) : take("+") ? signed(read) : read());
  const argument = () => (next() === "(" ? atom() : power());
  function sum() {
    let value = signed(product);
    while (next() === "+" || next() === "-") value += signed(product);
    return value;
  }
  function product() {
    for (let value = power(); ; ) {
      if (take("/")) value = over(value, signed(power));
      else if (take("*") || /^[(a-z]/.test(next())) value = times(value, signed(power));
      else return value;
    }
  }
  function power() {
    const base = atom();
    if (!take("^")) return base;
    const isBare = next() === "-";
    const exponent = signed(power);
    demand(!isBare || next() !== "/", "Put the power in brackets: e^(-1/2).");
    return raised(base, exponent);
  }
  function atom() {
    if (take("(")) {
      const value = sum();
      demand(take(")"), "A bracket is never closed.");
      return value;
    }
    if (take("frac")) return over(argument(), argument());
    if (next() in FUNCTIONS) return FUNCTIONS[tokens.pop()](argument());
    return take("e") ? exp(ONE) : literal(tokens.pop() ?? "");
  }
  const value = sum();
  demand(!tokens.length);
  return value;
}

function tidied(text) {
  return text
    .replace(/[⁰¹²³⁴-⁹⁻]+/g, "^($&)")
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−‐-―]/g, "-")
    .replace(/[×·⋅]|\\cdot|\\times/g, "*")
    .replace(/[÷⁄∕]/g, "/")
    .replaceAll("√", " sqrt ")
    .replaceAll("**", "^")
    .replace(/\\left|\\right|\\[dt](?=frac)|[\\$]/g, "")
    .replace(/[[{]/g, "(")
    .replace(/[\]}]/g, ")")
    .replace(/\s+/g, " ")
    .trim();
}

// A decimal may have been rounded. A fraction or a root claims to be exact.
function readNumber(typed, takesPercent) {
  // A spreadsheet keeps 2/3 from becoming a date with an apostrophe before it.
  let text = tidied(typed).replace(/^['‘’]?(?:[a-z]* ?[=≈] ?)?/, "").replace(/(\d)\.\.\.$/, "$1");
  const isPercent = text.endsWith("%");
  demand(takesPercent || !isPercent, "Give a plain number here, not a percentage.");
  text = text.replace(/ ?%$/, "");
  demand(!/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text), "This can be read in two ways. Use no comma.");
  text = text.replace(/^([-+]?\d+),(\d+)$/, "$1.$2");
  // "16/3 (5.33)" is no product.
  demand(!/^(?=.*\.)[-\d./]+ ?\([-\d./]+\)$/.test(text) || !text.includes("/"), "Give one number alone.");
  const isDecimal = new RegExp(String.raw`^[-+( ]*${DECIMAL}[) ]*$|\.0*[1-9]`).test(text);
  return { value: evaluate(text) / (isPercent ? 100n : 1n), isDecimal };
}
