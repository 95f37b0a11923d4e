// What this browser remembers. Storage may be full or forbidden, and then it lasts until the page is closed.
const unstored = new Map<string, unknown>();

export function recall<T>(key: string, otherwise: T): T {
  if (unstored.has(key)) return unstored.get(key) as T;
  try {
    return (JSON.parse(localStorage.getItem(`lavish:${key}`) ?? "null") as T | null) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(`lavish:${key}`, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}
