// Writes streams.json: data as meshoptimizer encodes it, and as it decodes that.
// npm install meshoptimizer@1.3.0 && node make.mjs > streams.json
import { createHash } from "node:crypto";
import { MeshoptDecoder as decoder, MeshoptEncoder as encoder } from "meshoptimizer";

await Promise.all([encoder.ready, decoder.ready]);

let seed = 1;
const random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
const below = (limit) => Math.floor(random() * limit);
const list = (length, make) => Array.from({ length }, (_, i) => make(i));
const bytes = (array) => new Uint8Array(array.buffer);
const streams = [];

function add(Name, data, Stride, Mode, Filter, version) {
  const Count = data.byteLength / Stride;
  const stream = Mode === "ATTRIBUTES"
    ? encoder.encodeVertexBufferLevel(bytes(data), Count, Stride, 3, version)
    : encoder.encodeGltfBuffer(bytes(data), Count, Stride, Mode);
  const plain = new Uint8Array(Count * Stride);
  decoder.decodeGltfBuffer(plain, Count, Stride, stream, Mode, Filter);
  // Filters that round are specified only to a unit, so their output is kept whole.
  const want = Filter === "NONE" || Filter === "EXPONENTIAL"
    ? { SHA256: createHash("sha256").update(plain).digest("hex") }
    : { Near: Buffer.from(plain).toString("base64") };
  streams.push({ Name, Count, Stride, Mode, Filter, Stream: Buffer.from(stream).toString("base64"), ...want });
}

for (const version of [0, 1]) {
  const attributes = (name, data, stride) => add(`${name}, version ${version}`, data, stride, "ATTRIBUTES", "NONE", version);
  const walk = [0, 0, 0, 0, 0, 0, 0, 0];
  const steps = [1, 2, 3, 9, 40, 256, 2, 5];
  attributes("bytes", Uint8Array.from(list(8 * 300, (i) => (walk[i % 8] += random() < 0.04 ? below(256) : below(steps[i % 8])))), 8);
  attributes("rare steps", Uint8Array.from(list(4 * 90, (i) => (walk[i % 4] += random() < 0.1 ? 7 : random() < 0.5 ? -1 : 0))), 4);
  attributes("shorts", Uint16Array.from(list(2 * 270, (i) => 250 + 15 * Math.sin(i) + i * 101)), 4);
  attributes("bit fields", Uint32Array.from(list(100, () => below(256) << 13)), 4);
  attributes("wide", Uint8Array.from(list(256 * 40, (i) => (i % 256 < 3 ? i / 256 : i % 256))), 256);
  attributes("constant", new Uint8Array(4 * 20000).fill(9), 4);
}

const side = 14;
const grid = list(side * side, (i) => i + Math.floor(i / side)).flatMap((a) => [a, a + side + 1, a + 1, a + 1, a + side + 1, a + side + 2]);
const ordered = Uint32Array.from(grid);
encoder.reorderMesh(ordered, true, true);
const soup = (count, vertices) => list(3 * count, () => below(vertices));
let fresh = 0;
const growing = list(600, () => (fresh < 3 || random() < 0.4 ? fresh++ : fresh - 1 - below(Math.min(fresh, 14))));
const triangles = (name, data) => add(name, data, data.BYTES_PER_ELEMENT, "TRIANGLES", "NONE");
triangles("grid", Uint16Array.from(grid));
triangles("grid backwards", Uint16Array.from(list(120, (i) => [500 - i, 499 - i, 498 - i]).flatMap((t, i) => (i % 2 ? [t[1], t[0], t[2]] : t))));
triangles("ordered grid twice", Uint32Array.from([...ordered, ...ordered]));
triangles("soup", Uint32Array.from([...growing, ...soup(80, 24), ...soup(30, 2 ** 31)]));
add("short indices", Uint16Array.from(list(100, (i) => (i % 2 ? i : 60000 - i))), 2, "INDICES", "NONE");
add("long indices", Uint32Array.from(list(100, () => below(2 ** 29))), 4, "INDICES", "NONE");

function units(count, dimensions) {
  return Float32Array.from(list(count, () => {
    const v = list(4, () => 2 * random() - 1);
    const length = Math.hypot(...v.slice(0, dimensions));
    return v.map((x, i) => (i < dimensions ? x / length : Math.sign(x)));
  }).flat());
}
const colors = Float32Array.from(list(4 * 40, random));
const floats = Float32Array.from(list(3 * 40, () => (random() - 0.5) * 10 ** (below(12) - 6)));
for (const [stride, bits] of [[4, 8], [4, 5], [8, 16], [8, 11]]) {
  add(`normals of ${bits} bits`, encoder.encodeFilterOct(units(40, 3), 40, stride, bits), stride, "ATTRIBUTES", "OCTAHEDRAL", 0);
  add(`colours of ${bits} bits`, encoder.encodeFilterColor(colors, 40, stride, bits), stride, "ATTRIBUTES", "COLOR", 1);
}
for (const bits of [16, 9]) {
  add(`rotations of ${bits} bits`, encoder.encodeFilterQuat(units(40, 4), 40, 8, bits), 8, "ATTRIBUTES", "QUATERNION", 0);
  add(`floats of ${bits} bits`, encoder.encodeFilterExp(floats, 40, 12, bits, "Separate"), 12, "ATTRIBUTES", "EXPONENTIAL", 0);
}

console.log(`[\n${streams.map((stream) => JSON.stringify(stream)).join(",\n")}\n]`);
