// Says when the student is neither answering nor waiting, so that work ahead of need delays no mark.

const PAUSE_MS = 1000;

let requests = 0;
// Whether something has been typed or ticked since the last request.
let isAnswering = false;
let lastActive = Date.now();

addEventListener("input", () => (isAnswering = true), true);
addEventListener("pointerdown", () => (lastActive = Date.now()), true);

export const isWaiting = () => requests > 0;

export async function waitingFor(reply) {
  requests += 1;
  isAnswering = false;
  try {
    return await reply;
  } finally {
    requests -= 1;
    lastActive = Date.now();
  }
}

export async function idleTime() {
  while (isWaiting() || isAnswering || Date.now() - lastActive < PAUSE_MS) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS / 4));
  }
}
