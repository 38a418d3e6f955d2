import { BufferAttribute } from "three";
import type { Performance } from "../wire";
import { coloursOf, loadModel, PARTS } from "./model";
import { animationOf } from "./performance";
import type { Picture } from "./picture";
import { skinTone } from "./settings";
import type { Stage } from "./stage";

const PICTURE_PIXELS = 1200;

/** The view as it stands, on a clear ground. While the hands are at rest it takes the sign's own pose instead. */
export function savePicture(stage: Stage, picture: Picture, name: string): void {
  const { script, playback } = picture;
  const { model } = script.at(playback.time);
  const inSign = model >= script.model.start && model <= script.model.end;
  const seconds = inSign || !playback.playing ? playback.time : script.stills[script.stills.length - 1];
  download(
    stage.picture(PICTURE_PIXELS, PICTURE_PIXELS, (frame) => picture.paint(frame, seconds)),
    `${name}.png`,
  );
}

/** The skinned signer with the sign as its animation, in one binary glTF file. */
export async function saveAnimation(performance: Performance, name: string): Promise<void> {
  const [model, { GLTFExporter }] = await Promise.all([loadModel(), import("three/addons/exporters/GLTFExporter.js")]);
  const { root, meshes } = model.rig();
  for (const part of PARTS) {
    const colours = new BufferAttribute(coloursOf(part, meshes[part].geometry, skinTone.peek()), 3);
    meshes[part].geometry = meshes[part].geometry.clone().setAttribute("color", colours).deleteAttribute("_pale");
  }
  const animations = [animationOf(performance, model.faceShapes, name)];
  const file = await new GLTFExporter().parseAsync(root, { binary: true, animations });
  const address = URL.createObjectURL(new Blob([file as ArrayBuffer], { type: "model/gltf-binary" }));
  download(address, `${name}.glb`);
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

function download(href: string, name: string): void {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
