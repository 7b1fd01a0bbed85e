// Looks over the page that loads it, and posts what is clipped, overlaps or is too small to read.

const LEAST_FONT = 11.5;
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const boxOf = (element) => element.getBoundingClientRect();

// The box of a formula's ink is that of its tokens, which may stick out of its own.
function ink(formula) {
  const boxes = all("mi, mn, mtext", formula).map(boxOf).filter((box) => box.width);
  const most = (side, pick) => pick(...boxes.map((box) => box[side]));
  const [left, top] = ["left", "top"].map((side) => most(side, Math.min));
  return { left, top, right: most("right", Math.max), bottom: most("bottom", Math.max) };
}

const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

function* faultsOf(card) {
  const room = boxOf(card);
  for (const element of all("math, table, svg, input, button, textarea", card)) {
    const box = boxOf(element);
    const scroller = element.closest(".scroll, .display, .wide");
    const edge = scroller ? boxOf(scroller) : room;
    const isTold = scroller?.nextElementSibling?.matches(".scrolls + .swipe");
    if (box.width && (box.left < edge.left - 1 || (box.right > edge.right + 2 && !isTold))) {
      yield ["clipped", element];
    }
    if (scroller && element.matches("math") && ink(element).bottom > edge.bottom + 1) {
      yield ["cut below", element];
    }
  }
  for (const box of all(".scroll.scrolls", card)) {
    const first = box.querySelector("td");
    const left = boxOf(first).left;
    box.scrollLeft = 1000;
    if (!box.matches(".stacked") && Math.abs(boxOf(first).left - left) > 1) yield ["loose", box];
    box.scrollLeft = 0;
  }
  const formulas = all("math", card).map((formula) => [formula, ink(formula)]);
  for (const [index, [formula, box]] of formulas.entries()) {
    const near = formulas.slice(index + 1, index + 12);
    if (near.some(([, other]) => overlap(box, other))) yield ["overlaps", formula];
  }
  for (const token of all("mi, mn", card)) {
    const size = parseFloat(getComputedStyle(token).fontSize);
    if (size < LEAST_FONT && boxOf(token).width) yield [`${size} px`, token.closest("math")];
  }
}

addEventListener("load", async () => {
  document.body.offsetWidth;
  await document.fonts.ready;
  await new Promise((resolve) => setTimeout(resolve, 200));
  const faults = all(".card").flatMap((card) =>
    [...faultsOf(card)].map(
      ([what, where]) => `${card.closest("main").id}: ${what}: ${where.textContent.slice(0, 60)}`,
    ),
  );
  const { scrollWidth, clientWidth } = document.documentElement;
  const counts = { formulas: all("math").length, stacked: all(".stacked").length };
  counts.scrolling = all(".scrolls").length;
  const report = { faults: [...new Set(faults)], widths: [scrollWidth, clientWidth], ...counts };
  fetch("/report", { method: "POST", body: JSON.stringify(report) });
});
