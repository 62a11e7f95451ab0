// The few WASI calls that the runtime makes: a clock, a console, and files that can only be read.

/** A file's bytes, a folder, or nothing. */
export type Entry = Uint8Array | 'folder' | undefined;

const SUCCESS = 0;
const BAD_DESCRIPTOR = 8;
const NO_ENTRY = 44;
const NOT_SUPPORTED = 58;

const FOLDER = 3;
const ORDINARY_FILE = 4;
const OPEN_FOLDER = 2;
const ROOT = 3;

interface OpenFile {
  path: string;
  entry: Uint8Array | 'folder';
  offset: number;
}

export class Wasi {
  /** Finds what an absolute path names. */
  find: (path: string) => Entry = () => undefined;
  memory = new WebAssembly.Memory({ initial: 0 });

  readonly #open = new Map<number, OpenFile>([[ROOT, { path: '', entry: 'folder', offset: 0 }]]);
  #lastDescriptor = ROOT;
  #complaints = '';

  /** The imports for a module. Those that it never calls fail. */
  importsFor(module: WebAssembly.Module): WebAssembly.Imports {
    const imports: WebAssembly.ModuleImports = {};
    for (const { name } of WebAssembly.Module.imports(module)) imports[name] = () => NOT_SUPPORTED;
    return { wasi_snapshot_preview1: { ...imports, ...this.#processCalls(), ...this.#fileCalls() } };
  }

  #processCalls(): WebAssembly.ModuleImports {
    const noStrings = (count: number, size: number) => this.#put(count, 0) + this.#put(size, 0);
    return {
      args_sizes_get: noStrings,
      environ_sizes_get: noStrings,
      sched_yield: () => SUCCESS,
      // A page can't sleep, so Go spins until its timer is due.
      poll_oneoff: (_subscriptions: number, _events: number, _count: number, happened: number) => this.#put(happened, 0),
      clock_time_get: (_clock: number, _precision: bigint, time: number) => {
        this.#view(time).setBigUint64(0, BigInt(Math.round(1e6 * (1 + performance.now()))), true);
        return SUCCESS;
      },
      random_get: (address: number, length: number) => {
        crypto.getRandomValues(this.#bytes(address, length));
        return SUCCESS;
      },
      fd_write: (_descriptor: number, vectors: number, count: number, written: number) => {
        const buffers = this.#buffers(vectors, count);
        for (const buffer of buffers) this.#complaints += new TextDecoder().decode(buffer);
        const length = buffers.reduce((sum, buffer) => sum + buffer.length, 0);
        return this.#put(written, length);
      },
      proc_exit: () => {
        throw new Error(`Flaybench's runtime has stopped: ${this.#complaints}`);
      },
    };
  }

  #fileCalls(): WebAssembly.ModuleImports {
    const on = (descriptor: number, use: (file: OpenFile) => number) => {
      const file = this.#open.get(descriptor);
      return file ? use(file) : BAD_DESCRIPTOR;
    };
    const pathIn = (folder: OpenFile, address: number, length: number) =>
      `${folder.path}/${new TextDecoder().decode(this.#bytes(address, length))}`.replace(/\/\.?$/, '');
    return {
      fd_prestat_get: (descriptor: number, out: number) =>
        descriptor === ROOT ? this.#put(out, 0) + this.#put(out + 4, 1) : BAD_DESCRIPTOR,
      fd_prestat_dir_name: (_descriptor: number, out: number) => {
        this.#bytes(out, 1).set(new TextEncoder().encode('/'));
        return SUCCESS;
      },
      path_filestat_get: (folder: number, _flags: number, path: number, length: number, out: number) =>
        on(folder, (parent) => this.#describe(this.find(pathIn(parent, path, length)), out)),
      path_open: (folder: number, _: number, name: number, length: number, flags: number, ...rest: [bigint, bigint, number, number]) =>
        on(folder, (parent) => {
          const path = pathIn(parent, name, length);
          const entry = flags & OPEN_FOLDER ? 'folder' : this.find(path);
          if (!entry) return NO_ENTRY;
          this.#open.set(++this.#lastDescriptor, { path, entry, offset: 0 });
          return this.#put(rest[3], this.#lastDescriptor);
        }),
      fd_filestat_get: (descriptor: number, out: number) => on(descriptor, (file) => this.#describe(file.entry, out)),
      fd_read: (descriptor: number, vectors: number, count: number, out: number) =>
        on(descriptor, (file) => {
          const length = this.#read(file, file.offset, vectors, count);
          file.offset += length;
          return this.#put(out, length);
        }),
      fd_pread: (descriptor: number, vectors: number, count: number, offset: bigint, out: number) =>
        on(descriptor, (file) => this.#put(out, this.#read(file, Number(offset), vectors, count))),
      fd_close: (descriptor: number) => (this.#open.delete(descriptor) ? SUCCESS : BAD_DESCRIPTOR),
    };
  }

  #describe(entry: Entry, out: number): number {
    if (!entry) return NO_ENTRY;
    this.#bytes(out, 64).fill(0);
    this.#view(out).setUint8(16, entry === 'folder' ? FOLDER : ORDINARY_FILE);
    return this.#put(out + 32, entry === 'folder' ? 0 : entry.length);
  }

  #read({ entry }: OpenFile, offset: number, vectors: number, count: number): number {
    if (entry === 'folder') return 0;
    let length = 0;
    for (const buffer of this.#buffers(vectors, count)) {
      const piece = entry.subarray(offset + length, offset + length + buffer.length);
      buffer.set(piece);
      length += piece.length;
    }
    return length;
  }

  #buffers(vectors: number, count: number): Uint8Array[] {
    const view = this.#view(vectors);
    return Array.from({ length: count }, (_, i) => this.#bytes(view.getUint32(8 * i, true), view.getUint32(8 * i + 4, true)));
  }

  #put(address: number, value: number): number {
    this.#view(address).setUint32(0, value, true);
    return SUCCESS;
  }

  // An address past 2 GB arrives negative.
  #view(address: number): DataView {
    return new DataView(this.memory.buffer, address >>> 0);
  }

  #bytes(address: number, length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.memory.buffer, address >>> 0, length);
  }
}
