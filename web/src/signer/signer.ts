import { type AnimationAction, AnimationMixer, Group, type Object3D, type ShaderMaterial, Vector3 } from "three";
import type { Side } from "../shell/preferences";
import type { Performance } from "../wire";
import { FINGER_BALLS, HAND_BALLS, placed } from "./balls";
import { type Finish, glassMaterial, litMaterial } from "./materials";
import { coloursOf, loadModel, type Model, PARTS, type PartName } from "./model";
import { animationOf, durationOf } from "./performance";
import { HIGH_CONTRAST, skinTone } from "./settings";
import { Surface } from "./surface";

const FINISHES: Record<PartName, Finish> = {
  hands: { gloss: 0.035, warmth: 1, contour: 0.45, rim: 0.045 },
  head: { gloss: 0.03, warmth: 1, contour: 0.15, rim: 0.04 },
  features: { gloss: 0, warmth: 0, contour: 0, rim: 0 },
  hair: { gloss: 0.028, warmth: 0, contour: 0, rim: 0.09 },
  clothes: { gloss: 0, warmth: 0, contour: 0, rim: 0.1 },
};
const STRONG_CONTOUR = 0.92;
const FINGERS = ["thumb", "index", "middle", "ring", "little"];
const FINGERTIP = 0.021;

/** All of the signer; without the head, for a camera in its place; or only the hands, as glass. */
export type Look = "whole" | "from-within" | "ghost";

/** The 3D signer, life size, with its origin between the shoulders and facing +z. It needs no lights. */
export class Signer extends Group {
  duration = 0;
  private readonly root: Object3D;
  private readonly parts: Record<PartName, Surface>;
  private readonly materials: Record<PartName | "ghost", ShaderMaterial>;
  private readonly mixer: AnimationMixer;
  private readonly jointBones: Record<Side, { bone: Object3D; along: number }[]>;
  private action?: AnimationAction;
  private time = 0;
  private detail = -1;
  private tone = -1;

  static async load(): Promise<Signer> {
    return new Signer(await loadModel());
  }

  private constructor(private readonly model: Model) {
    super();
    const { root, meshes } = model.rig();
    const each = <T>(make: (part: PartName) => T) =>
      Object.fromEntries(PARTS.map((part) => [part, make(part)])) as Record<PartName, T>;
    this.root = root;
    this.jointBones = { left: jointBones(root, "left"), right: jointBones(root, "right") };
    this.mixer = new AnimationMixer(root);
    this.materials = {
      ...each((part) => litMaterial(FINISHES[part])),
      ghost: glassMaterial("#b79cff", 0.75),
    };
    this.parts = each((part) => new Surface(meshes[part], this.materials[part]));
    this.add(...Object.values(this.parts));
    this.setDetail(0);
    this.visible = false;
  }

  perform(performance: Performance): void {
    this.mixer.stopAllAction().uncacheRoot(this.root);
    this.action = this.mixer.clipAction(animationOf(performance, this.model.faceShapes)).play();
    this.duration = durationOf(performance);
    this.visible = true;
    this.seek(0);
  }

  seek(seconds: number): void {
    this.time = seconds;
    if (!this.action) return;
    this.action.time = Math.min(Math.max(seconds, 0), this.duration);
    this.mixer.update(0);
    this.root.updateMatrixWorld();
    const { hands, head, features, hair, clothes } = this.parts;
    const { skeleton } = hands.source;
    skeleton.update();
    hands.followBones(skeleton.boneMatrices as Float32Array);
    if (!clothes.visible) return;

    clothes.followBones(skeleton.boneMatrices as Float32Array);
    for (const part of [head, features, hair]) part.followHead(skeleton.boneMatrices as Float32Array);
    this.paint();
    const sides = (["left", "right"] as const).map((side) => this.joints(side));
    hands.shadeBy(placed(FINGER_BALLS, sides));
    const coarse = placed(HAND_BALLS, sides);
    for (const part of [head, clothes]) part.shadeBy(coarse);
  }

  /** One hand's 21 joints as they are now, in MediaPipe's order. */
  joints(side: Side): Vector3[] {
    return this.jointBones[side].map(({ bone, along }) => new Vector3(0, along, 0).applyMatrix4(bone.matrixWorld));
  }

  /** From 0, the finest, to 2. The hands are the same at every level. */
  setDetail(detail: number): void {
    if (detail === this.detail) return;
    this.detail = detail;
    for (const part of PARTS) this.parts[part].setTriangles(this.model.triangles(part, detail));
    this.seek(this.time);
  }

  /** 1 is right for a screen. A reflection loses light, and needs more. */
  setBrightness(brightness: number): void {
    for (const part of PARTS) this.materials[part].uniforms.brightness.value = brightness;
  }

  setLook(look: Look): void {
    const { hands, head, features, hair, clothes } = this.parts;
    hands.material = look === "ghost" ? this.materials.ghost : this.materials.hands;
    clothes.visible = look !== "ghost";
    head.visible = features.visible = hair.visible = look === "whole";
  }

  private paint(): void {
    if (this.tone === skinTone.peek()) return;
    this.tone = skinTone.peek();
    this.materials.hands.uniforms.contour.value = this.tone === HIGH_CONTRAST ? STRONG_CONTOUR : FINISHES.hands.contour;
    for (const name of PARTS) this.parts[name].setColours(coloursOf(name, this.parts[name].source.geometry, this.tone));
  }
}

/** Each joint of a hand is at the start of a bone, or that far along it. */
function jointBones(root: Object3D, side: Side) {
  const on = (name: string, along = 0) => ({ bone: root.getObjectByName(`${side}_${name}`) as Object3D, along });
  return [
    on("hand"),
    ...FINGERS.flatMap((name) => [...[1, 2, 3].map((n) => on(`${name}_${n}`)), on(`${name}_3`, FINGERTIP)]),
  ];
}
