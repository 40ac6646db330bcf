import type { Card } from "../board/data";
import type { Connection, Host, Request, Stamped, State } from "./protocol";

export const PATIENCE_MS = 1500;
/** After this long without news, the table checks that it has missed none. */
export const QUIET_MS = 1000;
const LONGEST_WAIT_MS = 5000;

/**
 * What a gesture will do to the cards, as far as the table can tell before Python answers:
 * move one (a draw takes whichever is on top), take a move back, jump to a step, or unknown.
 */
export type Effect = { source: number; target: number; card?: Card } | "undo" | "jump" | "unknown";

export interface Gesture {
  /** Builds the request when its turn comes, or says "lapsed" if the cards have changed. */
  request(): Request | "lapsed" | null;
  effect?: Effect | undefined;
  /** A newer gesture on the same topic takes the place of one that waits last in the queue. */
  topic?: string | undefined;
}

/** Why Python does not answer. It is "silent" where the host hides its kernel's state. */
export type Silence = "running" | "busy" | "reconnecting" | "gone" | "silent";

/**
 * Sends requests one at a time, each stamped with the state that it was made on, so that fast
 * input keeps its order and nothing is applied to a game that has moved on. One that goes
 * unanswered is sent again under the same id, which Python never carries out twice.
 */
export class RequestQueue {
  /** How many gestures were dropped since the player's last one. The table must say so. */
  dropped = 0;
  private queue: Gesture[] = [];
  private sent: Stamped | null = null;
  private sentGesture: Gesture | undefined;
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

  /** The effects of the unanswered gestures, in order. None holds once the game has moved on. */
  get effects(): Effect[] {
    const { sent, sentGesture, queue } = this;
    if (sentGesture && sent?.revision !== this.host.read("_state").revision) return [];
    return [sentGesture, ...queue].flatMap((gesture) => gesture?.effect ?? []);
  }

  /** Whether an answer is overdue, or cannot be expected soon. */
  get isLate(): boolean {
    const { connection } = this;
    const isAway = ["running", "reconnecting", "gone"].includes(connection);
    return !this.idle && (this.isOverdue || isAway);
  }

  get silence(): Silence | null {
    const { connection } = this;
    if (connection === "gone" || connection === "reconnecting") return connection;
    // An unanswered background check is not shown, since the player is not waiting for it.
    if (!this.isOverdue || !(this.asked || this.host.read("_state").progress)) return null;
    if (connection === "ready") return "reconnecting";
    return connection === "unknown" ? "silent" : connection;
  }

  private get isKernelBusy(): boolean {
    return this.connection === "running" || this.connection === "busy";
  }

  ask(gesture: Gesture): void {
    if (this.connection === "gone") return;
    if (gesture.effect) this.dropped = 0;
    if (gesture.topic && this.queue.at(-1)?.topic === gesture.topic) this.queue.pop();
    this.queue.push(gesture);
    this.proceed();
  }

  /** Whether the latest unanswered gesture was this very request. */
  endsWith(request: Request): boolean {
    const last = this.queue.at(-1) ?? this.sentGesture;
    return JSON.stringify(last?.request()) === JSON.stringify(request);
  }

  /** Asks soon for anything that was missed, unless a request is about to do so anyway. */
  check(delay = QUIET_MS): void {
    if (this.sent || this.connection === "gone") return;
    this.setTimer(delay, () => this.send({ type: "sync" }));
  }

  /** Takes note of a new state, and returns the request that it answers, if any. */
  settle({ answer, revision }: State): Request | null {
    const { sent, sentGesture } = this;
    if (!sent || answer?.id !== sent.id) return null;
    // Later gestures were made on cards that showed this move as made.
    const isRefused = sent.type === "play" && sentGesture?.effect && revision === sent.revision;
    if (answer.stale) this.drop(sentGesture);
    else if (isRefused) this.drop();
    this.forget();
    return sent;
  }

  proceed(): void {
    while (!this.asked && this.queue.length) {
      const gesture = this.queue.shift();
      const request = gesture?.request();
      if (request === "lapsed") this.drop({ request: () => null, effect: "unknown" });
      else if (request) this.send(request, gesture);
    }
  }

  /** Calls `onSilenceChange` if the reason for Python's silence has changed. */
  tell(): void {
    if (this.silence === this.toldSilence) return;
    this.toldSilence = this.silence;
    this.onSilenceChange();
  }

  close(): void {
    this.unwatch();
    this.forget();
  }

  /** Drops `failed` and all later requests, except options, downloads and the like. */
  private drop(failed?: Gesture): void {
    const stays = ({ topic, effect }: Gesture): boolean => Boolean(topic && !effect);
    const lost = [failed ?? [], this.queue.filter((each) => !stays(each))].flat();
    this.dropped += lost.filter(({ effect }) => effect && effect !== "jump").length;
    this.queue = this.queue.filter(stays);
  }

  private send(request: Request, gesture?: Gesture): void {
    const { revision, step } = this.host.read("_state");
    this.forget();
    const stamped = { ...request, id: Math.random().toString(36).slice(2), revision, at: step };
    this.sent = stamped;
    this.sentGesture = gesture;
    this.awaitAnswer();
    if (request.type === "sync") this.host.resend(stamped, false);
    else this.host.send(stamped);
  }

  private awaitAnswer(): void {
    this.setTimer(this.wait, () => {
      this.isOverdue = true;
      // A busy kernel has the request in its queue. When it is free again, the wait starts anew.
      if (!this.isKernelBusy) this.resend();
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
    if (this.connection === "gone" && this.host.read("_setup").fillsWindow) {
      // The moves go on waiting, since a window returns to its game when Python starts again.
      clearTimeout(this.timer);
    } else if (this.connection === "gone") {
      this.drop(this.sentGesture);
      this.queue = [];
      this.forget();
    } else if (before === "reconnecting" && this.connection !== before && this.sent) {
      this.resend();
    } else if (this.sent && !this.timer && !this.isKernelBusy) {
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
    this.sentGesture = undefined;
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
