/**
 * Starts Pyodide, and passes the page's orders to cryptogames/pages/worker.py one at a time.
 * This file is served as it is, and imports none of ours.
 */
const scope = /** @type {any} */ (self);

class Trouble extends Error {}

/** @returns {Promise<Cache|undefined>} where the page is not secure there is none, and the HTTP cache serves */
async function openCache(base) {
  try {
    return await caches.open(`cryptogames ${new URL(".", base).pathname}`);
  } catch {
    return undefined;
  }
}

/** @param {string} url @param {(bytes: number) => void} count @returns {Promise<Blob>} */
async function download(url, count) {
  const answer = await fetch(url);
  const reader = answer.body.getReader();
  const chunks = [];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    count(read.value.length);
  }
  return new Blob(chunks);
}

/** For an import, which cannot wait in any other way. @param {URL} url @returns {Uint8Array} */
function downloadNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  return new Uint8Array(request.response);
}

/**
 * A file is kept only once it has unpacked, so neither half of one nor a Wi-Fi's sign-in page ever is.
 * @param {{url: string, bytes: number}[]} files @param {string} base @returns {Promise<Uint8Array<ArrayBuffer>[]>}
 */
async function load(files, base) {
  const cache = await openCache(base);
  const total = files.reduce((sum, file) => sum + file.bytes, 0);
  let arrived = 0;
  let failed = false;
  const count = (bytes) => {
    arrived += bytes;
    if (!failed) scope.postMessage({ status: "loading", done: (0.9 * arrived) / total });
  };
  const one = async (file) => {
    const url = new URL(file.url, base).href;
    const kept = await cache?.match(url);
    try {
      const packed = await (kept ? kept.blob() : download(url, count));
      if (kept) count(file.bytes);
      const stream = packed.stream().pipeThrough(new scope.DecompressionStream("gzip"));
      const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
      if (!kept) cache?.put(url, new Response(packed)).catch(() => {});
      return bytes;
    } catch {
      failed = true;
      await cache?.delete(url);
      throw new Trouble("network");
    }
  };
  return Promise.all(files.map(one));
}

/** Drop what an earlier build of the site left. */
async function tidy({ files, extras, spoken }, base) {
  const cache = await openCache(base);
  const current = Object.values({ ...files, ...extras, ...(spoken && { spoken }) }).map(
    (file) => new URL(file.url, base).href,
  );
  for (const request of (await cache?.keys()) ?? []) if (!current.includes(request.url)) cache.delete(request);
}

/** @returns {string[]} what few visitors need, and this message does */
function extrasFor(message) {
  if (Object.keys(message?.uploads ?? {}).length) return ["later", "readers"];
  return message?.type === "share" ? ["later"] : [];
}

const asModule = (bytes) => import(URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));

/** @returns {Promise<(order: any) => Promise<void>>} */
async function start({ runtime, base }) {
  if (!scope.DecompressionStream || !scope.WebAssembly) throw new Trouble("old");
  const loaded = await load([...Object.values(runtime.files), runtime.spoken].filter(Boolean), base);
  const files = Object.fromEntries(Object.keys(runtime.files).map((name, index) => [name, loaded[index]]));
  if (!WebAssembly.validate(files.wasm)) throw new Trouble("old");
  const [loader, glue] = await Promise.all([files.loader, files.glue].map(asModule));

  // Pyodide fetches these two by fixed names, and takes them in no other way.
  const held = { "pyodide.asm.wasm": files.wasm, "python_stdlib.zip": files.stdlib };
  const headers = { "Content-Type": "application/wasm" };
  const usualFetch = scope.fetch;
  scope.fetch = async (url) => new Response(held[String(url).split("/").pop()], { headers });
  const python = await loader.loadPyodide({
    indexURL: new URL(".", base).href,
    createPyodideModule: glue.default,
    lockFileContents: runtime.lock,
    env: runtime.env,
  });
  scope.fetch = usualFetch;

  const unpack = (zip) => {
    python.unpackArchive(zip, "zip", { extractDir: runtime.root });
    python.pyimport("importlib").invalidate_caches();
  };
  const { decompress } = python.pyimport("lzma");
  for (const xz of [files.libraries, files.program, files.prices, ...loaded.slice(Object.keys(files).length)])
    unpack(decompress(python.toPy(xz)).toJs());
  const unpacked = new Set();
  const later = python.pyimport("cryptogames.pages.later");
  later.add_finder(() => {
    if (unpacked.has("later")) return;
    const zip = later.gunzip(python.toPy(downloadNow(new URL(runtime.extras.later.url, base))));
    unpack(zip.toJs());
    unpacked.add("later");
  });
  const loop = python.pyimport("asyncio").get_event_loop();
  const worker = python.pyimport("cryptogames.pages.in_browser").start(loop, (text) => scope.postMessage(text));
  scope.postMessage({ status: null });
  tidy(runtime, base);

  return async (order) => {
    const wanted = extrasFor(order.message).filter((name) => !unpacked.has(name));
    if (wanted.length) {
      const zips = await load(
        wanted.map((name) => runtime.extras[name]),
        base,
      ).catch(() => null);
      scope.postMessage({ status: null });
      if (!zips) return scope.postMessage({ id: order.id, unloaded: true });
      zips.forEach(unpack);
      for (const name of wanted) unpacked.add(name);
    }
    worker.receive(JSON.stringify(order));
  };
}

/** @param {Error} error */
function report(error) {
  if (!(error instanceof Trouble)) console.error(error);
  scope.postMessage({ status: error instanceof Trouble ? error.message : "failed" });
}

let obey = null;
let queue = Promise.resolve();
scope.onmessage = ({ data }) => {
  const next = async () => (data.runtime ? void (obey = await start(data)) : obey?.(data));
  queue = queue.then(next).catch(report);
};
