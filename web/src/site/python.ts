import type { Lockfile, PyodideAPI } from "pyodide";
import { loadPyodide } from "pyodide";
import loaderUrl from "pyodide/pyodide.asm.mjs?url";
import binaryUrl from "pyodide/pyodide.asm.wasm?url";
import { info } from "pyodide/pyodide-lock.json";
import { fetchKept, fetchPacked, fileUrl } from "../shell/files";
import type { Contents } from "./contents";
import { loadOnnx } from "./onnx";

export const HOME = "/holosign";

const bytesOf = (content: Blob | Response) => content.arrayBuffer();

/** Pyodide with Holosign, its libraries and the courses. `archives` are whole addresses. */
export async function loadPython(archives: Contents["python"]): Promise<PyodideAPI> {
  const [pyodide, onnx, packages, holosign, home] = await Promise.all([
    loadInterpreter(archives.standard),
    loadOnnx(),
    fetchKept(archives.packages).then(bytesOf),
    fetchPacked(archives.holosign).then(bytesOf),
    fetchPacked(archives.home).then(bytesOf),
  ]);
  pyodide.unpackArchive(packages, "xztar");
  pyodide.unpackArchive(holosign, "zip");
  pyodide.unpackArchive(home, "zip", { extractDir: HOME });
  pyodide.registerJsModule("onnx_web", onnx);
  return pyodide;
}

async function loadInterpreter(standardLibrary: string): Promise<PyodideAPI> {
  const [{ default: createPyodideModule }, binary, standard] = await Promise.all([
    import(/* @vite-ignore */ loaderUrl),
    fileUrl(binaryUrl),
    fetchPacked(standardLibrary).then(URL.createObjectURL),
  ]);
  const pyodide = await loadPyodide({
    createPyodideModule,
    // Pyodide adds its binary's name to this, which then falls into the fragment.
    indexURL: `${binary}#`,
    stdLibURL: standard,
    lockFileContents: { info, packages: {} } as Lockfile,
    env: { HOLOSIGN_HOME: HOME },
  });
  for (const url of [binary, standard]) URL.revokeObjectURL(url);
  return pyodide;
}
