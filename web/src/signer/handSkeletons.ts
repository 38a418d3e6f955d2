import {
  BufferAttribute,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  Group,
  Matrix4,
  Mesh,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { type Hand, type Hands, PARENTS } from "../sensors/sensor";
import { litMaterial } from "./materials";

/** The left and the right hand, apart for the colour-blind too. */
export const HAND_COLOURS = ["#ffb454", "#6cc8ff"];

// Besides the fingers' bones, these fill the palm.
const PALM = [
  [5, 9],
  [9, 13],
  [13, 17],
  [1, 5],
  [1, 17],
];
const BONES = [...PARENTS.map((parent, at) => [parent, at + 1]), ...PALM];
const RADII = [0.015, ...[0.013, 0.0105, 0.0105, 0.0105, 0.01].flatMap((root) => [root, 0.009, 0.008, 0.0075])];
const BALL = new SphereGeometry(1, 8, 6);
const ROD = new CylinderGeometry(1, 1, 1, 8, 1, true).translate(0, 0.5, 0);
const PIECES = [...RADII.map(() => BALL), ...BONES.map(() => ROD)];
const UP = new Vector3(0, 1, 0);

/** Both hands drawn straight from their landmarks, with nothing fitted and so with no delay. */
export class HandSkeletons extends Group {
  private readonly meshes = HAND_COLOURS.map(handMesh);

  constructor() {
    super();
    this.add(...this.meshes);
    this.show([null, null]);
  }

  show(hands: Hands): void {
    this.meshes.forEach((mesh, side) => {
      const hand = hands[side];
      mesh.visible = hand !== null;
      if (hand) place(mesh.geometry, placements(hand));
    });
  }
}

function handMesh(code: string): Mesh {
  const geometry = mergeGeometries(PIECES);
  const [joint, bone] = [new Color(code).lerp(new Color("white"), 0.25), new Color(code)];
  const colours = PIECES.flatMap((piece) => Array(piece.attributes.position.count).fill(piece === BALL ? joint : bone));
  geometry.setAttribute("color", new BufferAttribute(Float32Array.from(colours.flatMap((each) => each.toArray())), 3));
  const mesh = new Mesh(geometry, litMaterial({ gloss: 0.08, warmth: 0, contour: 0.6, rim: 0 }));
  mesh.frustumCulled = false;
  return mesh;
}

interface Placement {
  at: Vector3;
  turn: Quaternion;
  size: Vector3;
}

function placements(hand: Hand): Placement[] {
  const joints = RADII.map((_, joint) => new Vector3().fromArray(hand, 3 * joint));
  const balls = joints.map((at, joint) => ({
    at,
    turn: new Quaternion(),
    size: new Vector3().setScalar(RADII[joint]),
  }));
  const rods = BONES.map(([from, to]) => {
    const along = joints[to].clone().sub(joints[from]);
    const size = new Vector3(0.92 * RADII[to], along.length(), 0.92 * RADII[to]);
    return { at: joints[from], turn: new Quaternion().setFromUnitVectors(UP, along.normalize()), size };
  });
  return [...balls, ...rods];
}

function place({ attributes: { position, normal } }: BufferGeometry, where: Placement[]): void {
  const [matrix, vector] = [new Matrix4(), new Vector3()];
  let vertex = 0;
  PIECES.forEach(({ attributes: piece }, index) => {
    const { at, turn, size } = where[index];
    // A controller has no fingers: a piece whose joints are NaN shrinks to nothing.
    if (Number.isFinite(at.x + size.y)) matrix.compose(at, turn, size);
    else matrix.makeScale(0, 0, 0);
    for (let own = 0; own < piece.position.count; own++, vertex++) {
      vector
        .fromBufferAttribute(piece.position, own)
        .applyMatrix4(matrix)
        .toArray(position.array, 3 * vertex);
      vector
        .fromBufferAttribute(piece.normal, own)
        .applyQuaternion(turn)
        .toArray(normal.array, 3 * vertex);
    }
  });
  position.needsUpdate = normal.needsUpdate = true;
}
