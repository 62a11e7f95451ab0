/** A use of something that characters share. */
export interface Loan<T> {
  readonly id: number;
  readonly value: T;
  release(): void;
}

/** Keeps one thing for each of the runtime's numbers, for as long as any character uses it. */
export class Shared<T> {
  readonly #all = new Map<number, { value: T; users: number }>();
  readonly #dispose: (value: T) => void;

  constructor(dispose: (value: T) => void) {
    this.#dispose = dispose;
  }

  borrow(id: number, create: () => T): Loan<T> {
    const entry = this.#all.get(id) ?? { value: create(), users: 0 };
    this.#all.set(id, entry);
    entry.users++;
    const release = () => {
      if (--entry.users > 0) return;
      this.#all.delete(id);
      this.#dispose(entry.value);
    };
    return { id, value: entry.value, release };
  }
}
