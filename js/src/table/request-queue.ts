import type { Host, Request, State } from "./protocol";

export const PATIENCE_MS = 1500;

/** Something to ask Python. It is worked out when its turn comes, and may have lapsed by then. */
export type Intent = () => Request | null;

/**
 * Sends requests one at a time, each stamped with the state that it was made on, so that fast
 * input keeps its order and nothing is applied to a game that has moved on.
 */
export class RequestQueue {
  /** The request that awaits its answer. */
  asked: Request | null = null;
  /** Set while that answer is overdue. */
  silence: ReturnType<Host["silence"]> | null = null;

  private queue: { intent: Intent; topic: string | undefined }[] = [];
  private askedId = "";
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly host: Host,
    private readonly onSilence: () => void,
  ) {}

  get idle(): boolean {
    return !this.asked && !this.queue.length;
  }

  /** A newer intent on a `topic` takes the place of one that waits last in the queue. */
  ask(intent: Intent, topic?: string): void {
    if (topic && this.queue.at(-1)?.topic === topic) this.queue.pop();
    // Clicks on a table that seems dead must not all happen when it wakes up.
    if (topic || !this.silence) this.queue.push({ intent, topic });
    this.proceed();
  }

  /** Takes note of a new state, and returns the request that it answers, if any. */
  settle(state: State): Request | null {
    if (!this.asked || state.answer?.id !== this.askedId) return null;
    const answered = this.asked;
    if (state.answer.stale) this.queue = [];
    this.stop();
    return answered;
  }

  proceed(): void {
    while (!this.asked && this.queue.length) {
      const request = this.queue.shift()?.intent();
      if (request) this.send(request);
    }
  }

  stop(): void {
    clearTimeout(this.timer);
    this.asked = this.silence = null;
  }

  private send(request: Request): void {
    const { revision, step } = this.host.read("_state");
    this.asked = request;
    this.askedId = Math.random().toString(36).slice(2);
    this.timer = setTimeout(() => this.fallSilent(this.host.silence()), PATIENCE_MS);
    try {
      this.host.send({ ...request, id: this.askedId, revision, at: step });
    } catch {
      this.fallSilent("lost");
    }
  }

  private fallSilent(silence: NonNullable<RequestQueue["silence"]>): void {
    clearTimeout(this.timer);
    this.silence = silence;
    this.queue = this.queue.filter(({ topic }) => topic);
    this.onSilence();
  }
}
