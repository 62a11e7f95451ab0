// Puts flayShade into three.js's own shaders. It runs on axes parallel to the world's but centred on the
// camera, so that derivatives stay exact far from the origin.

import type { WebGLProgramParametersWithUniforms as Shader } from 'three';
import glsl from './glsl.js';

const VARYINGS = /* glsl */ `
varying vec2 vFlayUV;
varying vec3 vFlayFromEye;
varying vec3 vFlayRest;
varying vec3 vFlayRestNormal;
varying vec3 vFlaySink;
`;

const VERTEX_HEAD = /* glsl */ `
attribute vec2 _flay_uv;
attribute vec3 _flay_rest;
attribute vec3 _flay_rest_normal;
attribute vec3 _flay_sink;
${VARYINGS}`;

const VERTEX_BODY = /* glsl */ `
vFlayUV = _flay_uv;
vFlayFromEye = (vec4(mvPosition.xyz, 0.0) * viewMatrix).xyz;
vFlayRest = _flay_rest;
vFlayRestNormal = _flay_rest_normal;
vFlaySink = _flay_sink;
`;

const FRAGMENT_HEAD = /* glsl */ `
uniform highp sampler2D flayData;
uniform highp sampler2D flayTable;
uniform highp sampler2D flayPool;
uniform highp sampler2DArray flayTiles;
uniform bool flayBareSkin;
${VARYINGS}
#define FLAY_DATA(row) texelFetch(flayData, ivec2(row, 0), 0)
#define FLAY_TABLE(texel) texelFetch(flayTable, texel, 0)
#define FLAY_POOL(texel) texelFetch(flayPool, texel, 0)
#define FLAY_TILE(image, uv, step) textureLod(flayTiles, vec3(uv, image), log2(step * float(textureSize(flayTiles, 0).x)))
${glsl}

vec3 flayFromView(vec3 direction) {
  return (vec4(direction, 0.0) * viewMatrix).xyz;
}

FlayPoint flayPointHere(vec3 normal) {
  FlayPoint p = flayPoint(FlayPlace(vFlayUV, vFlayFromEye, vFlayRest, vFlaySink), normal, vFlayRestNormal, flayBareSkin);
  p.at.world -= flayFromView(viewMatrix[3].xyz);
  return p;
}

FlaySurface flaySurfaceOf(vec3 color, float roughness, float metallic, vec3 normal) {
  return FlaySurface(color, roughness, metallic, normal, 0.0);
}
`;

const SHADE_LIT = /* glsl */ `
#ifdef STANDARD
  FlaySurface flaySurface = flaySurfaceOf(diffuseColor.rgb, roughnessFactor, flayBareSkin ? 0.0 : metalnessFactor, flayFromView(normal));
#else
  FlaySurface flaySurface = flaySurfaceOf(diffuseColor.rgb, 1.0, 0.0, flayFromView(normal));
#endif
FlayWound flayFound = flayShade(flayPointHere(flayFromView(nonPerturbedNormal)), flaySurface);
if (flayFound.hole > 0.5) discard;
diffuseColor.rgb = flaySurface.color;
normal = (viewMatrix * vec4(flaySurface.normal, 0.0)).xyz;
totalEmissiveRadiance *= 1.0 - flaySurface.flesh;
#ifdef STANDARD
  roughnessFactor = flaySurface.roughness;
  metalnessFactor = flaySurface.metallic;
#endif
`;

const SHADE_UNLIT = /* glsl */ `
vec3 flayFacing = normalize(cross(dFdx(vFlayFromEye), dFdy(vFlayFromEye)));
FlaySurface flaySurface = flaySurfaceOf(diffuseColor.rgb, 1.0, 0.0, flayFacing);
FlayWound flayFound = flayShade(flayPointHere(flayFacing), flaySurface);
if (flayFound.hole > 0.5) discard;
diffuseColor.rgb = flaySurface.color;
`;

const COVER_COATS = /* glsl */ `
#ifdef USE_SHEEN
  material.sheenColor *= 1.0 - flaySurface.flesh;
#endif
#ifdef USE_CLEARCOAT
  material.clearcoat *= 1.0 - flaySurface.flesh;
#endif
`;

// Less of the surroundings reaches into a pit, and what does has bounced off flesh.
const DARKEN_PITS = /* glsl */ `
reflectedLight.indirectDiffuse *= 1.0 - flayFound.sunk * vec3(0.2, 0.4, 0.4);
reflectedLight.indirectSpecular *= 1.0 - flayFound.sunk * 0.4;
`;

// The colours of the layers pass. flayLabel is that of an intact surface, and its alpha is 0 in the lit picture.
const LABEL_HEAD = /* glsl */ `
uniform vec4 flayLabel;
const vec3 flayLayerLabels[6] = vec3[](
  vec3(255, 128, 128), vec3(255, 255, 0), vec3(255, 0, 0), vec3(255, 255, 255), vec3(128, 0, 128), vec3(0, 0, 255)
);
`;

const label = (layer: string) => /* glsl */ `
if (flayLabel.a > 0.0) {
  if (gl_FragColor.a < 0.5) discard;
  gl_FragColor = vec4((${layer} >= 0 ? flayLayerLabels[clamp(${layer}, 0, 5)] : flayLabel.rgb) / 255.0, 1.0);
}
`;

/** The red, green and blue of the layers pass, where no wound shows. */
export const LABELS = { flesh: [128, 128, 128], otherPart: [0, 255, 0], innards: [0, 0, 255] } as const;

/** Lays wounds over a material, and reports whether it is built from the chunks that this needs. */
export function addWounds(shader: Shader): boolean {
  const has = (chunk: string) => shader.fragmentShader.includes(`#include <${chunk}>`);
  const lit = has('emissivemap_fragment') && has('normal_fragment_begin');
  if (!shader.vertexShader.includes('#include <project_vertex>') || !(lit || has('alphahash_fragment'))) return false;
  addPlaces(shader);
  let text = beforeMain(shader.fragmentShader, FRAGMENT_HEAD + LABEL_HEAD);
  text = lit ? after(text, 'emissivemap_fragment', SHADE_LIT) : after(text, 'alphahash_fragment', SHADE_UNLIT);
  text = after(text, 'lights_physical_fragment', COVER_COATS);
  text = after(text, 'aomap_fragment', DARKEN_PITS);
  shader.fragmentShader = after(text, 'dithering_fragment', label('flayFound.layer'));
  return true;
}

/** Cuts holes in a material that draws into shadow maps. */
export function addHoles(shader: Shader): void {
  addPlaces(shader);
  // The compiler drops the shading that goes unused.
  shader.fragmentShader = after(beforeMain(shader.fragmentShader, FRAGMENT_HEAD), 'alphahash_fragment', SHADE_UNLIT);
}

/** Completes the material of a mesh that has its own textures. */
export function addInnards(shader: Shader): void {
  // A film hides more where the eye looks along it.
  const thin = /* glsl */ `
#ifndef OPAQUE
  diffuseColor.a *= 1.0 - 0.25 * saturate(dot(normal, normalize(vViewPosition)));
#endif
`;
  const text = after(beforeMain(shader.fragmentShader, LABEL_HEAD), 'emissivemap_fragment', thin);
  shader.fragmentShader = after(text, 'dithering_fragment', label('-1'));
}

function addPlaces(shader: Shader): void {
  shader.vertexShader = after(beforeMain(shader.vertexShader, VERTEX_HEAD), 'project_vertex', VERTEX_BODY);
}

function after(text: string, chunk: string, addition: string): string {
  return text.replace(`#include <${chunk}>`, (line) => line + addition);
}

function beforeMain(text: string, addition: string): string {
  return text.replace(/void\s+main\s*\(/, (line) => addition + line);
}
