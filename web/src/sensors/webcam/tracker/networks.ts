// Loading MediaPipe's networks into one LiteRT, and running them on regions of a picture.
import { type CompiledModel, loadAndCompile, loadLiteRt, Tensor } from "@litertjs/core";
import createRuntime from "@litertjs/core/wasm/litert_wasm_compat_internal.js";
import binaryUrl from "@litertjs/core/wasm/litert_wasm_compat_internal.wasm?url";
import { fetchFile, instantiating } from "../../../shell/files";
import { cut, type Picture, type Region } from "./regions";

// Each network's value for black, where white is 1, and whether it saw a picture's edge repeated in training.
const INPUTS = {
  face_detection: { black: -1, repeatEdges: false },
  pose_landmark: { black: 0, repeatEdges: true },
  palm_detection: { black: 0, repeatEdges: false },
  hand_recrop: { black: 0, repeatEdges: true },
  hand_landmark: { black: 0, repeatEdges: true },
  face_mesh: { black: 0, repeatEdges: false },
};
type Name = keyof typeof INPUTS;

export class Network {
  readonly side: number;
  private readonly input: Float32Array<ArrayBuffer>;

  constructor(
    private readonly name: Name,
    private readonly model: CompiledModel,
  ) {
    this.side = model.getInputDetails()[0].shape[1];
    this.input = new Float32Array(3 * this.side ** 2);
  }

  infer(picture: Picture, region: Region): Promise<Float32Array[]> {
    const { black, repeatEdges } = INPUTS[this.name];
    cut(picture, region, this.input, black, repeatEdges);
    return run(this.model, this.input);
  }
}

async function run(model: CompiledModel, values: Float32Array<ArrayBuffer>): Promise<Float32Array[]> {
  const tensors = [new Tensor(values, model.getInputDetails()[0].shape)];
  try {
    tensors.push(...(await model.run([...tensors])));
    return (await Promise.all(tensors.slice(1).map((tensor) => tensor.data()))) as Float32Array[];
  } finally {
    for (const tensor of tensors) tensor.delete();
  }
}

export const networks = {} as Record<Name, Network>;

export async function loadNetworks(): Promise<void> {
  const names = Object.keys(INPUTS) as Name[];
  const [files] = await Promise.all([
    Promise.all(names.map((name) => fetchFile(`models/${name}.tflite`))),
    loadRuntime(),
  ]);
  for (const [index, name] of names.entries()) {
    const content = new Uint8Array(await files[index].arrayBuffer());
    networks[name] = new Network(name, await loadAndCompile(content, { accelerator: "wasm" }));
  }
}

/** The build without relaxed SIMD runs in every browser, and is no slower. */
async function loadRuntime(): Promise<void> {
  const runtime = await instantiating(binaryUrl, createRuntime);
  // LiteRT would take this global from a script that it imports itself, which a module cannot do.
  Object.assign(self, { ModuleFactory: () => runtime, importScripts() {} });
  await loadLiteRt("bundled.js");
}

export const sigmoid = (logit: number) => 1 / (1 + Math.exp(-logit));
