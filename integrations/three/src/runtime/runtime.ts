import { absolute, type Files } from './files.js';
import type { Span } from './protocol.js';
import { Wasi } from './wasi.js';

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  reserve(floatCount: number, textBytes: number): number;
  call(): number;
}

type ArrayType<T> = { new (buffer: ArrayBuffer, offset: number, length: number): T; BYTES_PER_ELEMENT: number };

/** An object in the runtime. It goes when this is released or collected. */
export class Handle {
  static readonly #forgotten = new FinalizationRegistry<number>((handle) => {
    call('release', { handle });
  });

  readonly #number: number;

  constructor({ handle }: { handle: number }) {
    this.#number = handle;
    Handle.#forgotten.register(this, handle, this);
  }

  release(): void {
    if (Handle.#forgotten.unregister(this)) call('release', { handle: this.#number });
  }

  toJSON(): number {
    return this.#number;
  }
}

const wasi = new Wasi();
const encoder = new TextEncoder();
const decoder = new TextDecoder();
let starting: Promise<void> | undefined;
let wasm: Exports;

/**
 * Fetches and starts the runtime. The first load does that by itself, so call this only to begin
 * early, or if your bundler doesn't serve `flaybench.wasm` from beside the package's code.
 */
export function start(wasmURL: string | URL = new URL('./flaybench.wasm', import.meta.url)): Promise<void> {
  starting ??= instantiate(absolute(wasmURL)).catch((cause: unknown) => {
    starting = undefined;
    throw new Error(`Cannot load Flaybench's runtime from ${String(wasmURL)}: pass its URL to start(). ${String(cause)}`, { cause });
  });
  return starting;
}

async function instantiate(url: URL): Promise<void> {
  const module = await compile(url);
  const instance = await WebAssembly.instantiate(module, wasi.importsFor(module));
  wasm = instance.exports as unknown as Exports;
  wasi.memory = wasm.memory;
  wasm._initialize();
}

async function compile(url: URL): Promise<WebAssembly.Module> {
  if (url.protocol === 'file:') return WebAssembly.compile(new Uint8Array(process.getBuiltinModule('node:fs').readFileSync(url)));
  const response = await fetch(url);
  if (response.headers.get('content-type') === 'application/wasm') return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** Makes one of the calls of cmd/flaywasm, and throws what the runtime refuses. */
export function call(name: string, request: object, floats: ArrayLike<number> = []): unknown {
  const text = encoder.encode(`${name} ${JSON.stringify(request, refuseNonFinite)}`);
  const [floatsAt, textAt] = pairAt(wasm.reserve(floats.length, text.length));
  view(Float32Array, [floatsAt, 4 * floats.length]).set(floats);
  view(Uint8Array, [textAt, text.length]).set(text);
  const reply = JSON.parse(decoder.decode(view(Uint8Array, pairAt(wasm.call())))) as { result?: unknown; error?: string };
  if (reply.error !== undefined) throw new Error(reply.error);
  return reply.result;
}

// JSON would turn it into null, and Go that into 0.
function refuseNonFinite(key: string, value: unknown): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new RangeError(`${key} is ${value}, but must be finite`);
  return value;
}

function pairAt(address: number): [number, number] {
  const pair = new DataView(wasm.memory.buffer, address >>> 0);
  return [pair.getUint32(0, true), pair.getUint32(4, true)];
}

/** Looks into the runtime's memory. Copy what must outlast the next call. */
export function view<T>(type: ArrayType<T>, [address, bytes]: Span): T {
  return new type(wasm.memory.buffer, bytes > 0 ? address : 0, bytes / type.BYTES_PER_ELEMENT);
}

/** Makes an object in the runtime. */
export function create(name: string, request: object): Handle {
  return new Handle(call(name, request) as { handle: number });
}

/** Is `create` for a call that reads files. It also gives the rest of the reply. */
export async function load(name: string, request: object, files: Files): Promise<[Handle, unknown]> {
  await start();
  for (;;) {
    let loaded: [Handle, unknown] | undefined;
    let failure: unknown;
    wasi.find = (path) => files.find(path);
    try {
      const reply = call(name, request) as { handle: number };
      loaded = [new Handle(reply), reply];
    } catch (error) {
      failure = error;
    }
    wasi.find = () => undefined;
    // A model loads without its images, so even a success may have lacked something.
    if (await files.readWanted()) loaded?.[0].release();
    else if (loaded) return loaded;
    else throw failure;
  }
}
