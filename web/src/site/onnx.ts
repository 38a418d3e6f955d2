// ONNX Runtime through its C entry points, which are synchronous as Python needs, unlike its JavaScript API.
// They are no stable interface, so package.json pins the version. server/in_browser/onnx_session.py calls this.
import loaderUrl from "onnxruntime-web/ort-wasm-simd-threaded.mjs?url";
import binaryUrl from "onnxruntime-web/ort-wasm-simd-threaded.wasm?url";
import type { PyProxy } from "pyodide/ffi";
import { instantiating } from "../shell/files";

type Call = (...values: (number | boolean)[]) => number;
type Runtime = Record<`_Ort${string}` | "_malloc" | "_free" | "stackSave" | "stackAlloc" | "stackRestore", Call> & {
  HEAPU8: Uint8Array;
  getValue(at: number, type: "i32"): number;
  UTF8ToString(at: number): string;
};
type Tensor = [type: number, shape: number[], content: Uint8Array];

const ITEM_BYTES: Record<number, number> = { 1: 4, 2: 1, 3: 1, 6: 4, 7: 8, 9: 1, 10: 2, 11: 8 };
const [FATAL_ONLY, ON_CPU] = [4, 1];
/** Optimising keeps the weights at twice their size. */
const UNOPTIMISED = 0;

export async function loadOnnx() {
  const { default: create } = await import(/* @vite-ignore */ loaderUrl);
  const ort = await instantiating<Runtime>(binaryUrl, (options) => create({ ...options, numThreads: 1 }));
  ort._OrtInit(1, FATAL_ONLY);
  return { open_session: (model: PyProxy) => new Session(ort, model.toJs()) };
}

class Session {
  readonly inputs: Described[];
  readonly outputs: Described[];
  private readonly handle: number;
  private readonly runOptions: number;
  /** The address of each input's and output's name. */
  private readonly names = new Map<string, number>();

  constructor(
    private readonly ort: Runtime,
    model: Uint8Array,
  ) {
    const options = ort._OrtCreateSessionOptions(UNOPTIMISED, false, false, 0, false, 0, 0, FATAL_ONLY, 0, 0);
    const at = this.stored(model);
    this.handle = ort._OrtCreateSession(at, model.length, options);
    ort._free(at);
    ort._OrtReleaseSessionOptions(options);
    this.check(this.handle === 0);
    this.runOptions = ort._OrtCreateRunOptions(FATAL_ONLY, 0, false, 0);
    const [inputs, outputs] = this.results(2, (...out) => ort._OrtGetInputOutputCount(this.handle, ...out));
    const all = Array.from({ length: inputs + outputs }, (_, index) => this.describe(index));
    [this.inputs, this.outputs] = [all.slice(0, inputs), all.slice(inputs)];
  }

  /** Gives all outputs if none is `wanted`. */
  run(wanted: PyProxy, given: PyProxy): Tensor[] {
    const { ort } = this;
    const inputs: [string, ...Tensor][] = given.toJs();
    const outputs: string[] = wanted.length > 0 ? wanted.toJs() : this.outputs.map(({ name }) => name);
    const stack = ort.stackSave();
    const buffers = inputs.map(([, , , content]) => this.stored(content));
    const tensors = inputs.map(([, type, shape, { length }], index) =>
      ort._OrtCreateTensor(type, buffers[index], length, this.onStack(shape), shape.length, ON_CPU),
    );
    const named = (names: string[]) => this.onStack(names.map((name) => this.names.get(name) ?? 0));
    const made = this.onStack(outputs.map(() => 0));
    try {
      const feeds = [named(inputs.map(([name]) => name)), this.onStack(tensors), inputs.length];
      this.check(ort._OrtRun(this.handle, ...feeds, named(outputs), outputs.length, made, this.runOptions));
      return this.words(made, outputs.length).map((tensor) => this.read(tensor));
    } finally {
      for (const tensor of [...tensors, ...this.words(made, outputs.length)]) if (tensor) ort._OrtReleaseTensor(tensor);
      for (const buffer of buffers) ort._free(buffer);
      ort.stackRestore(stack);
    }
  }

  private read(tensor: number): Tensor {
    const [type, at, shapeAt, rank] = this.results(4, (...out) => this.ort._OrtGetTensorData(tensor, ...out));
    const shape = this.words(shapeAt, rank);
    this.ort._OrtFree(shapeAt);
    return [type, shape, this.ort.HEAPU8.slice(at, at + shape.reduce((size, side) => size * side, ITEM_BYTES[type]))];
  }

  private describe(index: number): Described {
    const { ort } = this;
    const [nameAt, about] = this.results(2, (...out) => ort._OrtGetInputOutputMetadata(this.handle, index, ...out));
    const [, rank] = this.words(about, 2);
    const [symbols, sides] = [this.words(about + 8, rank), this.words(about + 8 + 4 * rank, rank)];
    const shape = symbols.map((symbol, axis) => (symbol ? ort.UTF8ToString(symbol) : sides[axis]));
    ort._OrtFree(about);
    const name = ort.UTF8ToString(nameAt);
    this.names.set(name, nameAt);
    return { name, shape };
  }

  /** What a call writes through its last `count` arguments. */
  private results(count: number, call: Call): number[] {
    const stack = this.ort.stackSave();
    const at = this.ort.stackAlloc(4 * count);
    const status = call(...Array.from({ length: count }, (_, index) => at + 4 * index));
    const words = this.words(at, count);
    this.ort.stackRestore(stack);
    this.check(status);
    return words;
  }

  private check(failed: number | boolean): void {
    if (!failed) return;
    const [, message] = this.results(2, this.ort._OrtGetLastError);
    throw new Error(this.ort.UTF8ToString(message));
  }

  private words(at: number, count: number): number[] {
    return Array.from({ length: count }, (_, index) => this.ort.getValue(at + 4 * index, "i32"));
  }

  private onStack(words: number[]): number {
    const at = this.ort.stackAlloc(4 * words.length);
    this.ort.HEAPU8.set(new Uint8Array(Int32Array.from(words).buffer), at);
    return at;
  }

  private stored(content: Uint8Array): number {
    const at = this.ort._malloc(content.length);
    this.ort.HEAPU8.set(content, at);
    return at;
  }
}

interface Described {
  name: string;
  shape: (number | string)[];
}
