import type { Connection, Host, Request, Stamped, State } from "./protocol";

export const PATIENCE_MS = 1500;
/** After this long without news, the table checks that it has missed none. */
export const QUIET_MS = 1000;
const LONGEST_WAIT_MS = 5000;

/** Something to ask Python. It is worked out when its turn comes, and may have lapsed by then. */
export type Intent = () => Request | null;

/** Why Python does not answer. It is "silent" where the host does not let on. */
export type Silence = "busy" | "reconnecting" | "gone" | "silent";

/**
 * Sends requests one at a time, each stamped with the state that it was made on, so that fast
 * input keeps its order and nothing is applied to a game that has moved on. One that goes
 * unanswered is sent again under the same id, which Python never carries out twice.
 */
export class RequestQueue {
  private queue: { intent: Intent; topic: string | undefined }[] = [];
  private sent: Stamped | null = null;
  private isOverdue = false;
  private wait = PATIENCE_MS;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private connection: Connection;
  private toldSilence: Silence | null = null;
  private readonly unwatch: () => void;

  constructor(
    private readonly host: Host,
    private readonly onSilenceChange: () => void,
  ) {
    this.connection = host.connection();
    this.unwatch = host.watchConnection((cellEnded) => this.followConnection(cellEnded));
  }

  /** The player's request that awaits its answer. The table's own checks give way to any. */
  get asked(): Request | null {
    return this.sent?.type === "sync" ? null : this.sent;
  }

  get idle(): boolean {
    return !this.asked && !this.queue.length;
  }

  get silence(): Silence | null {
    const { connection } = this;
    if (connection === "gone" || connection === "reconnecting") return connection;
    // A check that nobody waits for is no cause for alarm.
    if (!this.isOverdue || !(this.asked || this.host.read("_state").progress)) return null;
    return ({ ready: "reconnecting", busy: "busy", unknown: "silent" } as const)[connection];
  }

  /** A newer intent on a `topic` takes the place of one that waits last in the queue. */
  ask(intent: Intent, topic?: string): void {
    if (this.connection === "gone") return;
    if (topic && this.queue.at(-1)?.topic === topic) this.queue.pop();
    // Clicks on a table that seems dead must not all happen when it wakes up.
    if (topic || !(this.asked && this.isOverdue)) this.queue.push({ intent, topic });
    this.proceed();
  }

  /** Asks soon for anything that was missed, unless a request is about to do so anyway. */
  check(delay = QUIET_MS): void {
    if (this.sent || this.connection === "gone") return;
    this.setTimer(delay, () => this.send({ type: "sync" }));
  }

  /** Takes note of a new state, and returns the request that it answers, if any. */
  settle({ answer }: State): Request | null {
    const { sent } = this;
    if (!sent || answer?.id !== sent.id) return null;
    if (answer.stale) this.queue = this.queue.filter(({ topic }) => topic && topic !== "goto");
    this.forget();
    return sent;
  }

  proceed(): void {
    while (!this.asked && this.queue.length) {
      const request = this.queue.shift()?.intent();
      if (request) this.send(request);
    }
  }

  /** Says so, if the silence has changed since it was last told. */
  tell(): void {
    if (this.silence === this.toldSilence) return;
    this.toldSilence = this.silence;
    this.onSilenceChange();
  }

  close(): void {
    this.unwatch();
    this.forget();
  }

  private send(request: Request): void {
    const { revision, step } = this.host.read("_state");
    this.forget();
    const stamped = { ...request, id: Math.random().toString(36).slice(2), revision, at: step };
    this.sent = stamped;
    this.awaitAnswer();
    if (request.type === "sync") this.host.resend(stamped, false);
    else this.host.send(stamped);
  }

  private awaitAnswer(): void {
    this.setTimer(this.wait, () => {
      this.isOverdue = true;
      this.queue = this.queue.filter(({ topic }) => topic);
      // A busy kernel has the request in its queue. When it is free again, the wait starts anew.
      if (this.connection !== "busy") this.resend();
      this.tell();
    });
  }

  private resend(): void {
    if (!this.sent) return;
    this.wait = Math.min(2 * this.wait, LONGEST_WAIT_MS);
    this.awaitAnswer();
    this.host.resend(this.sent, true);
  }

  private followConnection(cellEnded: boolean): void {
    const before = this.connection;
    this.connection = this.host.connection();
    if (this.connection === "gone") {
      this.queue = [];
      this.forget();
    } else if (before === "reconnecting" && this.connection !== before && this.sent) {
      this.resend();
    } else if (this.sent && !this.timer && this.connection !== "busy") {
      this.awaitAnswer();
    } else if (cellEnded || before === "reconnecting" || this.connection === "reconnecting") {
      this.check();
    }
    this.tell();
  }

  private forget(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.sent = null;
    this.isOverdue = false;
    this.wait = PATIENCE_MS;
  }

  private setTimer(delay: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      action();
    }, delay);
  }
}
