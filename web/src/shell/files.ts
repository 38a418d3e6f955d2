// The large files beside the client: models, meshes and WebAssembly. A worker may use this too.

const here = import.meta.url;
/** The folder that holds assets/, models/ and signer/. */
const ROOT = new URL("..", here);

/** Whether this is a site that `holosign publish` wrote. There that folder is named by its content. */
export const isPublished = /\/holosign-[0-9a-f]+\/$/.test(ROOT.pathname);

/** The name of this site's cache, which differs between sites that share a host. */
export const CACHE = `holosign ${new URL("..", ROOT).pathname}`;

/** Fetches a file by a path such as "models/face_mesh.tflite", or by the address that a `?url` import gives. */
export async function fetchFile(path: string): Promise<Blob> {
  const url = new URL(path, ROOT).href;
  return isPublished ? fetchPacked(`${url}.bin`) : (await fetchKept(url)).blob();
}

/** An address of that file in memory, for a library that takes only addresses. */
export async function fileUrl(path: string): Promise<string> {
  const type = path.endsWith(".wasm") ? "application/wasm" : "";
  return URL.createObjectURL(new Blob([await fetchFile(path)], { type }));
}

/** Starts an Emscripten module. Given the binary's bytes or its address, it would keep a copy for as long as it runs. */
export async function instantiating<T>(binary: string, create: (options: object) => Promise<T>): Promise<T> {
  const module = await WebAssembly.compile(await (await fetchFile(binary)).arrayBuffer());
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, done: (...made: unknown[]) => void) => {
      WebAssembly.instantiate(module, imports).then((instance) => done(instance, module), reject);
    };
    create({ instantiateWasm }).then(resolve, reject);
  });
}

/** Fetches and unzips a large file. A published site gzips its own, since a plain host may not. */
export async function fetchPacked(url: string): Promise<Blob> {
  const { body } = await fetchKept(url);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).blob();
}

/** Fetches through our own cache, since a browser caches nothing under a certificate exception. */
export function fetchKept(url: string, onBytes?: (count: number) => void): Promise<Response> {
  const get = async () => {
    const cache = await globalThis.caches?.open(CACHE).catch(() => undefined);
    const kept = await cache?.match(url, { ignoreVary: true });
    if (kept && isPublished) return kept;
    const tag = kept?.headers.get("ETag");
    const response = await fetch(url, tag ? { headers: { "If-None-Match": tag } } : {});
    if (kept && response.status === 304) return kept;
    if (!response.ok) throw new Error(`${url} gave error ${response.status}`);
    const counting = new TransformStream<Uint8Array>({
      transform(part, out) {
        onBytes?.(part.length);
        out.enqueue(part);
      },
    });
    const content = await new Response(response.body?.pipeThrough(counting)).blob();
    const headers = ["Content-Type", "ETag"].map((name): [string, string] => [name, response.headers.get(name) ?? ""]);
    await cache?.put(url, new Response(content, { headers })).catch(() => {}); // with no room, it is fetched again
    return new Response(content);
  };
  return exclusively(url, get);
}

/** Runs `work` in one tab or worker at a time, where the page is secure and so has locks. */
export function exclusively<T>(name: string, work: () => Promise<T>): Promise<T> {
  return navigator.locks?.request(name, work) ?? work();
}
