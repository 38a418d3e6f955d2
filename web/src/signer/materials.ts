import { Color, ShaderMaterial } from "three";

// The lights are fixed to the camera, so the signer is as well lit from every side, and in any scene.
// They are worked out at each vertex: the meshes are fine enough, and a computer without a GPU saves half its time.
const LIT = /* glsl */ `
  attribute float shade;
  uniform float gloss;
  uniform float warmth;
  uniform float contour;
  uniform float rim;
  uniform float brightness;
  varying vec3 shown;

  void main() {
    vec4 seen = modelViewMatrix * vec4(position, 1.0);
    gl_Position = projectionMatrix * seen;
    vec3 n = normalize(normalMatrix * normal);
    vec3 eye = normalize(-seen.xyz);
    vec3 key = normalize(vec3(-0.42, 0.5, 0.76));

    // Red light goes farther under the skin, and so wraps farther around it.
    vec3 wrap = 0.25 + warmth * vec3(0.3, 0.08, 0.0);
    vec3 light = vec3(0.8, 0.77, 0.72) * max((dot(n, key) + wrap) / (1.0 + wrap), 0.0);
    light += vec3(0.15, 0.16, 0.2) * max(dot(n, normalize(vec3(0.8, -0.1, 0.6))), 0.0);
    light += mix(vec3(0.17, 0.14, 0.13), vec3(0.24, 0.25, 0.28), 0.5 + 0.5 * n.y);

    float edge = 1.0 - abs(dot(n, eye));
    vec3 open = 1.0 - shade * (1.0 - warmth * vec3(0.18, 0.0, 0.0));
    vec3 colour = color * light * open * (1.0 - contour * smoothstep(0.35, 1.0, edge));
    colour += open * gloss * pow(max(dot(n, normalize(key + eye)), 0.0), 18.0);
    colour += open * rim * vec3(0.75, 0.85, 1.0) * edge * edge * edge * (0.65 + 0.35 * n.y);
    shown = pow(max(brightness * colour, 0.0), vec3(0.4545));
  }`;

export interface Finish {
  gloss: number;
  /** 1 for skin. */
  warmth: number;
  /** How much darker edges are, which parts one finger from the next. */
  contour: number;
  /** How much edges glow, which parts dark hair and clothes from a black ground. */
  rim: number;
}

export function litMaterial(finish: Finish): ShaderMaterial {
  const material = new ShaderMaterial({
    vertexColors: true,
    uniforms: Object.fromEntries(
      Object.entries({ ...finish, brightness: 1 }).map(([name, value]) => [name, { value }]),
    ),
    vertexShader: LIT,
    fragmentShader: "varying vec3 shown; void main() { gl_FragColor = vec4(shown, 1.0); }",
  });
  Object.assign(material.defaultAttributeValues, { shade: [0] });
  return material;
}

/** Clear in the middle and solid at the edges, and drawn over everything else. */
export function glassMaterial(colour: string, opacity: number): ShaderMaterial {
  return new ShaderMaterial({
    transparent: true,
    depthTest: false,
    uniforms: { tint: { value: new Color(colour).convertLinearToSRGB() }, opacity: { value: opacity } },
    vertexShader: /* glsl */ `
      varying float edge;
      void main() {
        vec4 seen = modelViewMatrix * vec4(position, 1.0);
        gl_Position = projectionMatrix * seen;
        edge = 1.0 - abs(dot(normalize(normalMatrix * normal), normalize(seen.xyz)));
      }`,
    fragmentShader: /* glsl */ `
      uniform vec3 tint;
      uniform float opacity;
      varying float edge;
      void main() { gl_FragColor = vec4(tint * (1.0 - 0.35 * edge), opacity * (0.4 + 0.6 * smoothstep(0.1, 0.7, edge))); }`,
  });
}
