// The bytes that a site keeps in the browser. Each site on a host has a database of its own.
//
// The progress file is stored in pieces, with a stamp that changes at every write. A write is
// refused unless it was made from the stamp that is stored, so no tab can undo another's work.

const build = document.documentElement.dataset.build;
export const home = new URL(".", location.href).href;
const NOTHING_YET = { stamp: "", examEnds: 0 };

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let opened;

async function open() {
  const request = indexedDB.open(`byhand ${new URL(home).pathname}`, 1);
  request.onupgradeneeded = () => {
    for (const name of ["pieces", "values"]) request.result.createObjectStore(name);
  };
  return result(request);
}

async function transaction(mode, work) {
  try {
    const active = (await (opened ??= open())).transaction(["pieces", "values"], mode);
    const finished = new Promise((resolve, reject) => {
      active.oncomplete = resolve;
      active.onabort = () => reject(active.error);
    });
    const worked = work(active.objectStore("pieces"), active.objectStore("values"));
    return (await Promise.all([worked, finished]))[0];
  } catch (error) {
    // A phone may close the database while the tab sleeps.
    opened = undefined;
    throw error;
  }
}

const aboutIn = async (values) => (await result(values.get("progress"))) ?? NOTHING_YET;

// Returns the stamp, and when the exams that are running end. Without storage there are none.
export const aboutProgress = () =>
  transaction("readonly", (_, values) => aboutIn(values)).catch(() => NOTHING_YET);

const examBuildIn = (about) => (about.examEnds > Date.now() / 1000 ? about.examBuild : undefined);

// Returns the build on which the exam that is running began, if one is running.
export const buildOfExam = async () => examBuildIn(await aboutProgress());

// Returns the stored stamp, with the file's pieces unless that stamp is the `known` one.
export const readProgress = (known) =>
  transaction("readonly", async (pieces, values) => {
    const { stamp } = await aboutIn(values);
    return { stamp, pieces: stamp === known ? undefined : await result(pieces.getAll()) };
  });

// Returns the new stamp, or nothing if another tab has written since `known` was read.
export const writeProgress = (known, { pieces: changed, count, examEnds }) =>
  transaction("readwrite", async (pieces, values) => {
    const before = await aboutIn(values);
    if (before.stamp !== known) return undefined;
    const stamp = `${Date.now()} ${Math.random()}`;
    for (const [index, bytes] of changed) pieces.put(bytes, index);
    pieces.delete(IDBKeyRange.lowerBound(count));
    values.put({ stamp, examEnds, examBuild: examBuildIn(before) ?? build }, "progress");
    return stamp;
  });

// These two are for what only saves time, and holds for one build. They never fail.
export async function recall(name) {
  const kept = await transaction("readonly", (_, values) => result(values.get(name))).catch(() => {});
  return kept?.build === build ? kept.value : undefined;
}

export const remember = (name, value) =>
  transaction("readwrite", (_, values) => values.put({ build, value }, name)).catch(() => {});
