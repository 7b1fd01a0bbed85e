// Python in a worker. This starts it, and calls its functions one at a time.
//
//   const python = startPython();
//   const result = await python.call("byhand.some.module:function", "text", [1, 2]);
//
// Text, numbers, lists, plain objects and bytes pass both ways, and None comes back as undefined.
// `ready` and every call are rejected if Python cannot start. `onFetch` is told the name of each
// large library as an import begins to wait for it.

export function startPython({ onFetch = () => {} } = {}) {
  const waiting = new Map();
  let worker;
  let calls = 0;
  const answerTo = (id) => new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));

  function receive({ data }) {
    if (data.fetching) return onFetch(data.fetching);
    const { resolve, reject } = waiting.get(data.id);
    waiting.delete(data.id);
    if (data.error) reject(new Error(data.error));
    else resolve(data.result);
  }

  const ready = new Promise((resolve, reject) => {
    waiting.set("start", { resolve, reject });
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = receive;
    worker.onerror = (event) => reject(new Error(event.message ?? "The worker did not load."));
  });
  // A caller that never looks at `ready` learns of a failure from its first call.
  ready.catch(() => {});

  async function call(name, ...values) {
    await ready;
    worker.postMessage({ id: ++calls, name, values });
    return answerTo(calls);
  }
  return { ready, call };
}
