import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** A value that lives outside any component, and so outlasts a change of view. */
export class Store<T> {
  private readonly listeners = new Set<(value: T) => void>();

  constructor(private current: T) {}

  get value(): T {
    return this.current;
  }

  set(value: T): void {
    if (Object.is(value, this.current)) return;
    this.current = value;
    for (const listener of [...this.listeners]) listener(value);
  }

  /** Returns what ends the subscription. */
  subscribe(listener: (value: T) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useStore<T>(store: Store<T>): T {
  const [, setSeen] = useState(() => store.value);
  useLayoutEffect(() => {
    const see = () => setSeen(() => store.value);
    see();
    return store.subscribe(see);
  }, [store]);
  return store.value;
}

/** Gives a long-lived callback the value of the latest render. */
export function useLatest<T>(value: T): { readonly current: T } {
  const ref = useRef(value);
  ref.current = value;
  return ref;
}
