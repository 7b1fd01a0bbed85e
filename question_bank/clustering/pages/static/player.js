// Steps through the frames of a run, which are all in the page already.

// Labels and keys make the figures of a series differ in size. In one box, only the marks move.
function shareViewBox(figures) {
  const boxes = figures.map((figure) => figure.viewBox.baseVal);
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) - y;
  const shared = Object.entries({ width, height, viewBox: `${x} ${y} ${width} ${height}` });
  for (const figure of figures) shared.forEach((pair) => figure.setAttribute(...pair));
}

function runPlayer(player) {
  const frames = [...player.querySelectorAll(".frame")];
  const [play, back, forward, position] = ["play", "back", "forward", "position"].map((id) =>
    document.getElementById(id),
  );
  const last = frames.length - 1;
  let timer = null;

  function show(step) {
    position.value = step;
    const at = position.valueAsNumber;
    frames.forEach((frame, index) => (frame.hidden = index !== at));
    position.setAttribute("aria-valuetext", frames[at].querySelector("h2").textContent);
    // Unlike `disabled`, this leaves the keyboard's focus where it is.
    back.setAttribute("aria-disabled", at === 0);
    forward.setAttribute("aria-disabled", at === last);
    if (at === last) pause();
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = "Play";
  }

  function start() {
    play.textContent = "Pause";
    timer = setInterval(() => show(position.valueAsNumber + 1), 1400);
    show((position.valueAsNumber + 1) % frames.length);
  }

  function move(by) {
    pause();
    show(position.valueAsNumber + by);
  }

  play.addEventListener("click", () => (timer ? pause() : start()));
  back.addEventListener("click", () => move(-1));
  forward.addEventListener("click", () => move(1));
  position.addEventListener("input", () => move(0));
  shareViewBox([...player.querySelectorAll(".plot svg")]);
  show(0);
}

const player = document.getElementById("player");
if (player) runPlayer(player);
