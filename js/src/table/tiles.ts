/** The sessions of the tables that stand side by side. Each widget runs its own copy of this. */
import type { Session } from "./session";

const CHANGED = "pw-tiles";
const page = window as { pwTiles?: Map<string, Session> };
page.pwTiles ??= new Map();
const sessions = page.pwTiles;

/** Returns a function that withdraws it. */
export function shareSession(session: Session): () => void {
  let tile: string | null = null;
  const share = (): void => {
    if (tile || !session.setup.tile) return;
    tile = session.setup.tile;
    sessions.set(tile, session);
    window.dispatchEvent(new Event(CHANGED));
  };
  share();
  const unsubscribe = session.subscribe(share);
  return () => {
    unsubscribe();
    if (tile && sessions.get(tile) === session) sessions.delete(tile);
  };
}

export function sessionOf(tile: string): Session | undefined {
  return sessions.get(tile);
}

/** Returns a cleanup function. */
export function watchSessions(listener: () => void): () => void {
  window.addEventListener(CHANGED, listener);
  return () => window.removeEventListener(CHANGED, listener);
}
