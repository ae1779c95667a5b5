/* What keeps tabs apart: each drawing is claimed by the one tab that writes it. */

/** After a reload, the page that went may take a moment to let go. */
const HANDOVER_MILLISECONDS = 2000;

export interface Claim {
  readonly id: string;
  release(): void;
}

const lockOf = (id: string) => `orrery-paint:${id}`;

/** Gives nothing if another tab has it. The browser releases it when the tab goes, however. */
export function claim(id: string, { patiently = false } = {}): Promise<Claim | undefined> {
  const options = patiently
    ? { signal: AbortSignal.timeout(HANDOVER_MILLISECONDS) }
    : { ifAvailable: true };
  return new Promise((resolve) => {
    const hold = (lock: Lock | null) =>
      new Promise<void>((release) => {
        resolve(lock ? { id, release } : undefined);
        if (!lock) release();
      });
    navigator.locks.request(lockOf(id), options, hold).catch(() => {
      resolve(undefined);
    });
  });
}

/** No other tab knows its id yet, so there is no need to wait for the lock. */
export function claimNew(): Claim {
  const id = crypto.randomUUID();
  const held = claim(id);
  return { id, release: () => void held.then((granted) => granted?.release()) };
}

/** What this tab noted before it was reloaded. A browser that stores nothing forgets it. */
export function recall(key: string): string | undefined {
  try {
    return sessionStorage.getItem(lockOf(key)) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string): boolean {
  try {
    sessionStorage.setItem(lockOf(key), value);
    return true;
  } catch {
    return false;
  }
}
