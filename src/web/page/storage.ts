/** What the page keeps in the browser. Each thing has a key of its own, so that two tabs do not undo each other. */

const prefix = "grundy.1.";

let onFailure = (): void => undefined;

export function whenStorageFails(handler: () => void): void {
  onFailure = handler;
}

/** A browser may refuse storage altogether, or have no room. The page then works on without it. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    onFailure();
    return undefined;
  }
}

export function stored(key: string): unknown {
  return attempt((): unknown => JSON.parse(localStorage.getItem(prefix + key) ?? "null")) ?? undefined;
}

export function storedText(key: string): string | undefined {
  const value = stored(key);
  return typeof value === "string" ? value : undefined;
}

/** `undefined` removes the key. Returns whether it worked. */
export function store(key: string, value: unknown): boolean {
  const worked = attempt(() => {
    if (value === undefined) localStorage.removeItem(prefix + key);
    else localStorage.setItem(prefix + key, JSON.stringify(value));
    return true;
  });
  return worked ?? false;
}

export function storedKeys(): string[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

export function whenAnotherTabStores(handler: (key: string) => void): void {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(prefix)) handler(key.slice(prefix.length));
  });
}
