// three.js ships this module without types.
declare module "three/addons/libs/meshopt_simplifier.module.js" {
  export const MeshoptSimplifier: {
    ready: Promise<void>;
    simplifyWithAttributes(
      indices: Uint32Array,
      positions: Float32Array,
      positionStride: number,
      attributes: Float32Array,
      attributeStride: number,
      attributeWeights: number[],
      locked: null,
      targetIndexCount: number,
      targetError: number,
    ): [indices: Uint32Array, error: number];
  };
}
