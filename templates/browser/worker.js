// Starts Pyodide from the files beside this one, and answers the calls that python.js sends.

import { loadPyodide } from "./pyodide.js";

const STANDARD = "/standard";
const here = new URL(".", import.meta.url).href;
const fetchFromNetwork = fetch.bind(self);

async function download(name) {
  const reply = await fetchFromNetwork(here + name);
  if (!reply.ok) throw new TypeError(`${name} could not be fetched: ${reply.status}`);
  return reply;
}

async function unzipped(name, type) {
  const stream = (await download(name)).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

const blobOf = async (name, type) => (await unzipped(name, type)).blob();
const bytesOf = async (name) => new Uint8Array(await (await download(name)).arrayBuffer());

// An import cannot wait for a promise, so this blocks, as a worker may.
function fetchLibrary(name) {
  postMessage({ fetching: name });
  const request = new XMLHttpRequest();
  request.open("GET", `${here}${name}.bin`, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}

// From a zip, Python would compile each module twice, and cache none.
function writeModules(FS, sources) {
  for (const [name, source] of Object.entries(sources)) {
    const path = `${STANDARD}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, new TextEncoder().encode(source));
    // With the same date at every start, bytecode that was kept stays valid.
    FS.utime(path, 0, 0);
  }
}

async function start() {
  // Pyodide never settles if one of its own fetches fails, so it is given them all finished.
  const [wasm, script, standardLibrary, contents, source] = await Promise.all([
    blobOf("pyodide.wasm.bin", "application/wasm"),
    blobOf("pyodide.asm.bin", "text/javascript"),
    unzipped("standard-library.bin", "application/json").then((reply) => reply.json()),
    download("contents.json").then((reply) => reply.json()),
    download("start.txt").then((reply) => reply.text()),
  ]);
  // These arrive while Python starts, which it can do without them.
  const archives = Promise.all(["libraries.bin", "code.bin"].map(bytesOf));
  if (!WebAssembly.validate(await wasm.arrayBuffer())) throw new Error("WebAssembly is too old.");
  // Its zip of the standard library is left empty.
  self.fetch = async (address) => new Response(String(address).endsWith(".wasm") ? wasm : "");
  const pyodide = await loadPyodide({
    indexURL: here,
    packageBaseUrl: here,
    lockFileContents: contents.lock,
    createPyodideModule: (await import(URL.createObjectURL(script))).default,
    env: { PYTHONPATH: STANDARD },
    fsInit: (FS) => writeModules(FS, standardLibrary),
  });
  self.fetch = fetchFromNetwork;
  pyodide.runPython(source);
  pyodide.globals.get("start")(await archives, contents.later, fetchLibrary);
  return pyodide.globals.get("call");
}

// Returns a value of Python's as plain data.
function plain(value) {
  if (!value?.toJs) return value;
  const data = value.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
  value.destroy();
  return data;
}

async function answer(id, work) {
  try {
    postMessage({ id, result: await work() });
  } catch (error) {
    postMessage({ id, error: String(error) });
  }
}

answer("start", async () => {
  const call = await start();
  onmessage = ({ data }) => answer(data.id, () => plain(call(data.name, data.values)));
});
