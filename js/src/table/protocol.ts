/**
 * What the `Solitaire` widget syncs, and what it may be asked: widgets/table/protocol.py and
 * requests.py explain both. Pyodide sends `None` as `undefined`, so compare these with `== null`.
 */
import type { Request, Traits } from "../protocol.generated";

export type * from "../protocol.generated";
export type {
  MomentData as Moment,
  NoticeData as Notice,
  RatingsData as Ratings,
  ReviewData as Review,
} from "../protocol.generated";

export type Value = string | number | boolean;

export type Stamped = Request & { id: string; revision: number; at: number };

/** The connection to Python, as far as the host shows it. "running" is busy with a cell. */
export type Connection = "ready" | "running" | "busy" | "reconnecting" | "gone" | "unknown";

/** The other end: a kernel, or the script of an exported page. */
export interface Host {
  /** Stays the same when the page is reloaded, in hosts that have such a name for a widget. */
  readonly id?: string | undefined;
  read<Name extends keyof Traits>(name: Name): Traits[Name];
  /** Calls `listener` after each change of the traits, and returns a cleanup function. */
  watch(listener: () => void): () => void;
  send(request: Stamped): void;
  /** Sends by a way that earlier losses cannot block, and asks for any state that was missed. */
  resend(request: Stamped, isOverdue: boolean): void;
  connection(): Connection;
  /** Calls `listener` when the connection may have changed, and says whether a cell has ended. */
  watchConnection(listener: (cellEnded: boolean) => void): () => void;
}
