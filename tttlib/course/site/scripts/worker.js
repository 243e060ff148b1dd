// Python, off the page's thread. It passes each request to visit.py, and posts the reply.

const PROOF_IN_THE_LIBRARY = /\/tttlib\/maths\/(?<name>\w+\.proof)$/;
const INPUT_OUTPUT_ERROR = 29; // EIO, in Emscripten's numbering

const here = (file) => new URL(file, import.meta.url).href;
const fail = (error) => postMessage({ failure: String(error) });
const tell = (json) => postMessage({ news: JSON.parse(json) });

async function download(file) {
  const response = await fetch(here(file));
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  return response;
}

const bytesOf = async (file) => (await download(file)).arrayBuffer();

// Whatever Python makes of a file that didn't come is no answer to the request in hand.
let failedDownload = null;

// An import can't wait for a promise, so numpy and sympy come by a request that blocks.
function downloadNow(file) {
  postMessage({ downloading: true });
  const request = new XMLHttpRequest();
  const isBase64 = file.endsWith(".json");
  try {
    request.open("GET", here(file), false);
    request.responseType = isBase64 ? "json" : "arraybuffer";
    request.send();
    if (request.status !== 200) throw new Error(`${file}: ${request.status}`);
  } catch (error) {
    failedDownload = String(error);
    throw error;
  } finally {
    postMessage({ downloading: false });
  }
  const { response } = request;
  return isBase64 ? Uint8Array.from(atob(response), (byte) => byte.charCodeAt(0)) : new Uint8Array(response);
}

// The second try is for a host that sends scripts as the wrong type.
function script(file) {
  return import(here(file)).catch(async () => {
    const text = await (await download(file)).text();
    return import(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
  });
}

// The one file in a zip. Its header has 30 bytes and its name, and gives its size.
function unzipped(archive) {
  const header = new DataView(archive);
  const content = new Uint8Array(archive, 30 + header.getUint16(26, true), header.getUint32(18, true));
  return new Blob([content]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
}

// iOS 18 crashes on WebAssembly's garbage-collected types. Pyodide does without them if the small
// modules that use them won't compile. Gives a function that lets modules compile again.
function refuseSmallModules() {
  const { compile, Module } = WebAssembly;
  const refuse = () => {
    throw new WebAssembly.CompileError("not on iOS");
  };
  WebAssembly.compile = async () => refuse();
  WebAssembly.Module = new Proxy(Module, { construct: refuse });
  return () => Object.assign(WebAssembly, { compile, Module });
}

// A proof that tttlib carries is large, so it is fetched when Python first opens it.
function fetchProofsWhenOpened(FS) {
  const open = FS.open.bind(FS);
  const fetched = new Set();
  FS.open = (path, ...rest) => {
    const name = PROOF_IN_THE_LIBRARY.exec(path)?.groups.name;
    if (name && !fetched.has(name)) {
      let proof;
      try {
        proof = downloadNow(`${name}.txt`);
      } catch {
        throw new FS.ErrnoError(INPUT_OUTPUT_ERROR); // any other kind of error would end Python
      }
      fetched.add(name);
      FS.writeFile(path, proof);
    }
    return open(path, ...rest);
  };
}

async function start() {
  const library = bytesOf("tttlib.zip");
  const headers = { "Content-Type": "application/wasm" };
  const wasm = bytesOf("python/wasm.zip").then((archive) => new Response(unzipped(archive), { headers }));
  const plainFetch = fetch;
  self.fetch = (url, ...rest) => (`${url}`.endsWith(".wasm") ? wasm : plainFetch(url, ...rest));
  // Pyodide only logs that it can't start, and then waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...parts) => instantiate(...parts).catch(fail);
  const allowModules = self.name === "iOS" ? refuseSmallModules() : null;

  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    script("python/pyodide.js"),
    script("python/pyodide.asm.js"),
    library,
    wasm,
  ]);
  const python = await loadPyodide({ indexURL: here("python/"), createPyodideModule });
  allowModules?.();
  python.unpackArchive(await library, "zip");
  fetchProofsWhenOpened(python.FS);
  const { Visit } = python.pyimport("tttlib.course.site.visit");
  const visit = Visit(downloadNow, tell);
  let marker;
  const mark = async (request) => {
    const orFail = (promise) => promise.catch((error) => new Promise(() => fail(error)));
    marker ??= await orFail(script("marker.js"));
    return marker[request.marking](python, request, { bytesOf: (file) => orFail(bytesOf(file)), downloadNow });
  };
  const answer = (outcome) => postMessage(failedDownload ? { failedDownload } : outcome);
  onmessage = async ({ data }) => {
    failedDownload = null;
    try {
      answer({ reply: data.marking ? await mark(data) : JSON.parse(visit.reply(JSON.stringify(data))) });
    } catch (error) {
      answer({ crash: String(error) });
    }
  };
  postMessage({ ready: true });
}

start().catch(fail);
