import { STOCK, WASTE } from "../board/data";
import type { Request } from "./protocol";
import type { Session } from "./session";

const PREFIX = "platanina-moves:";
/** Python has saved a move this long after it answered, on a course site too. */
const SAVED_AFTER_MS = 3000;
const EXPIRY_MS = 90 * 24 * 3600 * 1000;

interface Kept {
  request: Extract<Request, { type: "restore" }>;
  playId: string | null;
  time: number;
}

/**
 * Keeps the line on show in the browser's storage for as long as Python may not have saved it.
 * When the same table or the same play is back, Python makes whatever moves it is missing.
 */
export class UnsavedMoves {
  /** Undefined until the table's own record has been looked for. */
  private claimedFor: string | null | undefined;
  private isRestoring = false;
  private storedFor = "";
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly session: Session,
    private readonly widgetId: string,
  ) {}

  claim(): void {
    const { setup, state } = this.session;
    const playId = state.playId ?? null;
    if (playId === this.claimedFor) return;
    const isFirst = this.claimedFor === undefined;
    this.claimedFor = playId;
    withStorage((storage) => {
      for (const key of Object.keys(storage).filter((each) => each.startsWith(PREFIX))) {
        const kept: Kept = JSON.parse(storage.getItem(key) ?? "");
        if (kept.time < Date.now() - EXPIRY_MS) {
          storage.removeItem(key);
        } else if (key === this.key ? isFirst : playId && kept.playId === playId) {
          // It stays under this table's name until Python has answered, in case of another reload.
          storage.removeItem(key);
          storage.setItem(this.key, JSON.stringify(kept));
          this.isRestoring = true;
          // A cell may have restarted the deal. A window may only have lost the play's first moves.
          const isOtherPlay = kept.playId && kept.playId !== playId && !setup.fillsWindow;
          this.session.requests.ask({
            request: () => ({ ...kept.request, ...(isOtherPlay && { start: "" }) }),
            effect: kept.request.waiting ? "unknown" : undefined,
            topic: "restore",
          });
        }
      }
    });
  }

  store(): void {
    const { setup, state, cursor, requests, preview, watching, goal } = this.session;
    this.isRestoring &&= !requests.idle;
    if (this.claimedFor === undefined || this.isRestoring) return;
    const place = (stack: number) => setup.scene.stacks[stack]?.place;
    const waiting = preview.moves.map(({ source, target }) =>
      source === STOCK && target === WASTE ? "draw" : `${place(source)}-${place(target)}`,
    );
    const storedFor = `${state.revision} ${waiting}`;
    if (storedFor === this.storedFor) return;
    this.storedFor = storedFor;
    this.close();
    const forget = (): void => withStorage((storage) => storage.removeItem(this.key));
    if (!waiting.length && !state.saved) {
      forget();
      return;
    }
    const known = cursor.steps.map(([move]) => move);
    const shown = [...known.slice(0, watching ? cursor.step : goal), ...waiting];
    const kept: Kept = {
      request: { type: "restore", start: setup.startKey, shown, known, waiting: waiting.length },
      playId: state.playId ?? null,
      time: Date.now(),
    };
    withStorage((storage) => storage.setItem(this.key, JSON.stringify(kept)));
    if (!waiting.length) this.timer = setTimeout(forget, SAVED_AFTER_MS);
  }

  close(): void {
    clearTimeout(this.timer);
  }

  private get key(): string {
    // A window that is reloaded gets a new kernel, and so a new widget.
    return PREFIX + (this.session.setup.fillsWindow ? "window" : this.widgetId);
  }
}

/** A sandboxed frame has no storage, and a full one refuses. The table works all the same. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}
