import { BufferAttribute, BufferGeometry, DynamicDrawUsage, type Material, Mesh, type SkinnedMesh } from "three";

const DARKEST = 0.62;
/** The skeleton begins with the trunk and the neck, which alone move the head. */
const HEAD_BONES = 2;

const differ = (these: number[], those: number[], tolerance: number) =>
  these.length !== those.length || these.some((value, at) => Math.abs(value - those[at]) > tolerance);

/**
 * One part of the signer, posed on the CPU.
 *
 * That is done once a frame, where a shader would do it again for each of the hologram's four views,
 * and it lets the fingers cast soft shadows without a shadow map.
 */
export class Surface extends Mesh<BufferGeometry, Material> {
  /** The vertices with the face's expression, before the bones move them. */
  private readonly shaped: Float32Array;
  private readonly points: Float32Array;
  private readonly normals: Float32Array;
  private readonly shades: Float32Array;
  private expression: number[] = [];
  private headBones: number[] = [];
  /** The vertices that the present level of detail draws. */
  private used = new Uint32Array();

  constructor(
    readonly source: SkinnedMesh,
    material: Material,
  ) {
    super(new BufferGeometry(), material);
    const { position, normal } = source.geometry.attributes;
    this.shaped = Float32Array.from(position.array);
    this.points = this.changing("position", Float32Array.from(position.array), 3);
    this.normals = this.changing("normal", Float32Array.from(normal.array), 3);
    this.shades = this.changing("shade", new Float32Array(position.count), 1);
    this.changing("color", new Float32Array(3 * position.count), 3);
    this.frustumCulled = false;
  }

  setTriangles(triangles: Uint32Array): void {
    // Frees the old triangles on the GPU.
    this.geometry.dispose();
    this.geometry.setIndex(new BufferAttribute(triangles, 1));
    this.used = Uint32Array.from(new Set(triangles));
    this.headBones = [];
  }

  setColours(colours: Float32Array): void {
    this.geometry.attributes.color.array.set(colours);
    this.geometry.attributes.color.needsUpdate = true;
  }

  /** Linear blend skinning, with sixteen numbers for each bone. */
  followBones(m: Float32Array): void {
    const { normal, skinIndex, skinWeight } = this.source.geometry.attributes;
    const [restNormals, bones, weights] = [normal, skinIndex, skinWeight].map(({ array }) => array);
    const { shaped: rest, points, normals } = this;
    for (const vertex of this.used) {
      const at = 3 * vertex;
      // Not by destructuring, whose lists would make 50 MB of garbage a second here.
      const x = rest[at];
      const y = rest[at + 1];
      const z = rest[at + 2];
      const nx = restNormals[at];
      const ny = restNormals[at + 1];
      const nz = restNormals[at + 2];
      for (let axis = 0; axis < 3; axis++) {
        let point = 0;
        let direction = 0;
        for (let slot = 4 * vertex; slot < 4 * vertex + 4 && weights[slot] > 0; slot++) {
          const row = 16 * bones[slot] + axis;
          point += weights[slot] * (m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12]);
          direction += weights[slot] * (m[row] * nx + m[row + 4] * ny + m[row + 8] * nz);
        }
        points[at + axis] = point;
        normals[at + axis] = direction;
      }
    }
    this.geometry.attributes.position.needsUpdate = this.geometry.attributes.normal.needsUpdate = true;
  }

  /** For a part of the head, which is mostly still: it is posed only when the expression or its bones have changed. */
  followHead(m: Float32Array): void {
    const weights = this.source.morphTargetInfluences ?? [];
    const bones = [...m.subarray(0, 16 * HEAD_BONES)];
    const newExpression = differ(weights, this.expression, 0.005);
    if (newExpression) this.express(weights);
    if (!newExpression && !differ(bones, this.headBones, 0.0005)) return;
    this.headBones = bones;
    this.followBones(m);
  }

  /** Darkens each vertex by the share of its sky that balls hide. Each ball is x, y, z and a radius. */
  shadeBy(balls: Float32Array): void {
    const { points, normals, shades } = this;
    for (const vertex of this.used) {
      const at = 3 * vertex;
      let hidden = 0;
      for (let ball = 0; ball < balls.length; ball += 4) {
        const x = balls[ball] - points[at];
        const y = balls[ball + 1] - points[at + 1];
        const z = balls[ball + 2] - points[at + 2];
        const above = x * normals[at] + y * normals[at + 1] + z * normals[at + 2];
        if (above <= 0) continue;
        const area = balls[ball + 3] ** 2;
        const square = Math.max(x * x + y * y + z * z, area);
        hidden += (area * above) / (square * Math.sqrt(square));
      }
      shades[vertex] = Math.min(hidden, DARKEST);
    }
    this.geometry.attributes.shade.needsUpdate = true;
  }

  private express(weights: number[]): void {
    this.expression = [...weights];
    const { attributes, morphAttributes } = this.source.geometry;
    const { shaped } = this;
    shaped.set(attributes.position.array);
    morphAttributes.position?.forEach(({ array }, shape) => {
      const weight = weights[shape];
      if (weight > 0) for (let at = 0; at < shaped.length; at++) shaped[at] += weight * array[at];
    });
  }

  private changing(name: string, values: Float32Array, size: number): Float32Array {
    this.geometry.setAttribute(name, new BufferAttribute(values, size).setUsage(DynamicDrawUsage));
    return values;
  }
}
