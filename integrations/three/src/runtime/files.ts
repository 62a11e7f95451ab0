import type { Entry } from './wasi.js';

/** Gives the bytes at an absolute path with slashes, or nothing if there is no such file. */
export type Reader = (path: string) => Promise<Uint8Array | undefined>;

/** The files that the runtime has asked for. It can't wait for one, so a call is repeated once they are here. */
export class Files {
  readonly #read: Reader;
  readonly #known = new Map<string, Uint8Array | undefined>();
  readonly #wanted = new Set<string>();

  constructor(read: Reader) {
    this.#read = read;
  }

  find(path: string): Entry {
    if (this.#known.has(path)) return this.#known.get(path);
    if ([...this.#known.keys()].some((file) => file.startsWith(`${path}/`))) return 'folder';
    this.#wanted.add(path);
    return undefined;
  }

  /** Reads the files that were asked for in vain, and reports whether there were any. */
  async readWanted(): Promise<boolean> {
    const paths = [...this.#wanted];
    this.#wanted.clear();
    // One that fails to be read counts as missing, so that its return is a change.
    for (const path of paths) this.#known.set(path, undefined);
    await Promise.all(paths.map(async (path) => this.#known.set(path, await this.#read(path))));
    return paths.length > 0;
  }

  /** Reports whether any file is no longer as it was read. */
  async changed(): Promise<boolean> {
    const differences = await Promise.all([...this.#known].map(async ([path, old]) => differ(old, await this.#read(path))));
    return differences.includes(true);
  }
}

function differ(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a?.length !== b?.length || (a?.some((byte, i) => byte !== b?.[i]) ?? false);
}

/** What the runtime calls a file or a built-in, and how to read it and the files that it names. */
export interface Source {
  path: string;
  read: Reader;
}

/** A string without a dot or a slash names a built-in. Another is a URL from the page or, in Node.js, a path. */
export function locate(source: string | URL): Source {
  if (typeof source === 'string' && !/[./\\]/.test(source)) return { path: source, read: () => Promise.resolve(undefined) };
  const url = absolute(source);
  if (!url.pathname.startsWith('/')) return { path: '/file', read: async (path) => (path === '/file' ? readURL(url) : undefined) };
  const path = decodeURIComponent(url.pathname);
  const beside = (other: string) => new URL(other.split('/').map(escapeName).join('/'), url);
  return { path, read: (wanted) => readURL(wanted === path ? url : beside(wanted)) };
}

function escapeName(name: string): string {
  return encodeURI(name).replace(/[#?]/g, encodeURIComponent);
}

export function absolute(source: string | URL): URL {
  if (typeof source !== 'string' || /^[a-z]{2,}:/.test(source)) return new URL(source);
  if (typeof document !== 'undefined') return new URL(source, document.baseURI);
  if (typeof location !== 'undefined') return new URL(source, location.href);
  return process.getBuiltinModule('node:url').pathToFileURL(source);
}

export async function readURL(url: URL): Promise<Uint8Array | undefined> {
  if (url.protocol === 'file:') return readFile(url);
  const response = await fetch(url, { cache: 'no-cache' }).catch((cause: unknown) => {
    throw new Error(`${url.href}: cannot be fetched`, { cause });
  });
  if (!response.ok && response.status !== 404)
    throw new Error(`${url.href}: the server answered ${response.status} ${response.statusText}`);
  // A dev server answers for a missing file with the application's page.
  if (!response.ok || response.headers.get('content-type')?.startsWith('text/html')) return undefined;
  return new Uint8Array(await response.arrayBuffer());
}

async function readFile(url: URL): Promise<Uint8Array | undefined> {
  // Unlike an import, this is nothing that a bundler tries to resolve.
  const fs = process.getBuiltinModule('node:fs');
  const found = fs.statSync(url, { throwIfNoEntry: false });
  if (found && !found.isFile()) throw new Error(`${decodeURIComponent(url.pathname)}: not an ordinary file`);
  return found && fs.promises.readFile(url);
}
