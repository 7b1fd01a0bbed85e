// Makes working fit the screen. A table that is too wide is restacked, row by row. What can only
// scroll, such as a matrix or a grid of numbers, says so.

// A table with more columns is a grid, which reads better whole.
const MOST_STACKED = 5;

const overflows = (box) => box.scrollWidth > box.clientWidth + 1;
const made = (className, ...children) => {
  const span = Object.assign(document.createElement("span"), { className });
  span.append(...children);
  return span;
};

function stack(box) {
  const headings = [...box.querySelectorAll("th")];
  if (headings.length > MOST_STACKED) return;
  box.classList.add("stacked");
  for (const cell of box.querySelectorAll("td:not(:has(.heading-copy))")) {
    cell.prepend(made("heading-copy", ...headings[cell.cellIndex].cloneNode(true).childNodes));
  }
}

function juts(formula) {
  const block = formula.closest("p, li, div, .prompt");
  return formula.getBoundingClientRect().right > block.getBoundingClientRect().right + 1;
}

export function fit() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  // Each pass measures everything before it changes anything, so the page is laid out only once.
  for (const box of all(".stacked, .scrolls")) box.classList.remove("stacked", "scrolls");
  for (const box of all(".wide")) box.replaceWith(box.firstChild);
  for (const note of all(".swipe")) note.remove();
  all(".scroll").filter(overflows).forEach(stack);
  for (const formula of all("math:not(:is(.scroll, .display, .wide) *)").filter(juts)) {
    const box = made("wide");
    formula.replaceWith(box);
    box.append(formula);
  }
  for (const box of all(".scroll, .display, .wide").filter(overflows)) {
    box.classList.add("scrolls");
    box.after(made("swipe", "Scroll sideways for the rest →"));
  }
}
