import { GLIDE_MS, type Motion } from "../board/board";
import { Cursor } from "../board/cursor";
import { type Card, STOCK, type Stacks, type Step, WASTE } from "../board/data";
import { ASIDES, CARD_MOVERS, QUERIES } from "../protocol.generated";
import { Playback, type Played } from "./playback";
import { type Preview, preview } from "./preview";
import type {
  Host,
  LegalMove,
  Library,
  Moment,
  Request,
  SentLine,
  Setup,
  State,
  Wording,
} from "./protocol";
import { type Effect, type Gesture, RequestQueue } from "./request-queue";
import { UnsavedMoves } from "./unsaved";

export type Listener = (motion: Motion) => void;
/** Gives a move; null if there is no more need for one; or "lapsed" if the cards have changed. */
type Choice = (legal: readonly LegalMove[]) => string | null;

/**
 * The browser's side of one game, shared by all of its views. Python owns the line and the
 * cursor; this class takes in its state, and turns gestures into requests.
 */
export class Session implements Played {
  wording!: Wording;
  setup!: Setup;
  state!: State;
  cursor!: Cursor;
  readonly requests: RequestQueue;
  /** The kept games and the statistics, as last asked for. */
  library: Library | null = null;
  /** Whether a file has been asked for, and has not come. */
  wantsDownload = false;
  /** Called with a file that this page asked for. */
  onFile: (name: string, content: string) => void = () => {};

  private base: { source?: SentLine; steps: Step[] } = { steps: [] };
  /** A step asked for here, which Python has yet to confirm. */
  private wanted: number | null = null;
  private readonly playback: Playback;
  private readonly unsaved: UnsavedMoves;
  private readonly listeners = new Set<Listener>();
  private readonly unwatch: () => void;

  constructor(private readonly host: Host) {
    this.requests = new RequestQueue(host, () => this.emit());
    this.playback = new Playback(
      this,
      (motion) => this.emit(motion),
      () => this.requests.ask({ request: () => ({ type: "arrived" }) }),
    );
    this.unsaved = new UnsavedMoves(this, host.id ?? `${Math.random()}`);
    this.unwatch = host.watch(() => this.receive());
    this.receive();
  }

  get goal(): number {
    return this.wanted ?? this.state.step;
  }

  get speed(): number {
    return this.state.options.speed;
  }

  get isShown(): boolean {
    return this.listeners.size > 0;
  }

  get watching(): boolean {
    return this.playback.watching;
  }

  /** Whether the step on show is the one that Python stands on. */
  get current(): boolean {
    return this.cursor.step === this.state.step && this.goal === this.state.step;
  }

  /** How the game stands at the step on show: an ending is not given away before it is reached. */
  get status(): State["status"] {
    return this.current ? this.state.status : "playing";
  }

  /** The review's remarks, if the line on show is the one that they are about. */
  get moments(): readonly Moment[] {
    return (!this.state.onSideLine && this.state.review?.moments) || [];
  }

  /** Empty while a move is on its way, since only Python knows what is legal after it. */
  get legal(): readonly LegalMove[] {
    return this.current && !this.requests.effects.length ? this.state.legal : [];
  }

  /** The cards on show, with the moves that are on their way to Python already made. */
  get preview(): Preview {
    return preview(this.cursor.stacks, this.requests.effects);
  }

  get stacks(): Stacks {
    return this.preview.stacks;
  }

  /** Whether gestures are blocked: Python is late with a change that cannot be previewed. */
  get isWaiting(): boolean {
    return this.requests.isLate && !this.preview.isKnown;
  }

  /** Playback runs only while a view listens, so a line loaded early waits to be seen. */
  subscribe(listener: Listener): () => void {
    this.listeners.add(listener);
    this.playback.resume();
    return () => this.listeners.delete(listener);
  }

  /** Most requests concern the position that the player is looking at, so they end a playback. */
  ask(request: Request): void {
    const { type } = request;
    const isOneOf = (types: readonly string[]): boolean => types.includes(type);
    // A second press on a table that seems dead does not ask for a second new deal.
    if (this.requests.isLate && this.requests.endsWith(request)) return;
    if (!isOneOf(ASIDES)) this.hold();
    this.wantsDownload ||= isOneOf(["save", "export", "save_answers"]);
    // These have a topic, so that they are made even if the game moves on first.
    const topic = type === "option" ? request.name : isOneOf(QUERIES) ? type : undefined;
    const effect = isOneOf(CARD_MOVERS) ? "unknown" : undefined;
    this.requests.ask({ request: () => request, topic, effect });
    this.emit();
  }

  /** For a page to call at each update: it asks at once, and again when the game has changed. */
  keepAsking(request: Request): () => void {
    let askedOn: number | undefined;
    return () => {
      if (askedOn === this.state.revision || (askedOn !== undefined && !this.requests.idle)) return;
      askedOn = this.state.revision;
      this.ask(request);
    };
  }

  /** Plays the move that `choose` picks, once all earlier gestures have been answered. */
  play(choose: Choice, effect: Effect | null = "unknown"): void {
    if (this.isWaiting) return;
    this.hold();
    const request: Gesture["request"] = () => {
      const move = this.current ? choose(this.state.legal) : "lapsed";
      return move === "lapsed" || move === null ? move : { type: "play", move };
    };
    this.requests.ask({ request, effect: effect ?? undefined });
    this.emit();
  }

  /** Draws or recycles; when neither is legal, Python says why. */
  turnStock(): void {
    const isRefused = this.legal.length > 0 && this.legal.every(([move]) => move.includes("-"));
    const isDraw =
      this.stacks[STOCK]?.length && this.setup.scene.stacks[WASTE]?.inUse && !isRefused;
    // A click that was meant as a draw must not start another pass.
    const ifEmpty = isDraw ? "lapsed" : "recycle";
    const effect = isDraw ? { source: STOCK, target: WASTE } : isRefused ? null : "unknown";
    this.play(() => (this.cursor.stacks[STOCK]?.length ? "draw" : ifEmpty), effect);
  }

  goto(step: number, watch = false): void {
    const goal = Math.max(0, Math.min(step, this.cursor.steps.length));
    this.wanted = goal;
    const request = (): Request => ({ type: "goto", step: goal, watch });
    this.requests.ask({ request, topic: "goto", effect: "jump" });
    this.playback.go(watch ? "watch" : "jump");
  }

  stepBy(steps: number): void {
    this.move((step) => step + steps, "unknown");
  }

  /** Takes back a move, together with those that auto-play added to it. */
  undo(): void {
    this.move((step) => this.pastAutomatic(step - 1, -1), "undo");
  }

  redo(): void {
    this.move((step) => this.pastAutomatic(step + 1, 1), "unknown");
  }

  togglePlayback(): void {
    const end = this.cursor.steps.length;
    if (this.watching) {
      this.goto(this.cursor.step);
      return;
    }
    if (this.cursor.step === end) this.goto(0);
    this.goto(end, true);
  }

  /** Before a gesture, pauses a playback or ends a catch-up, so that both sides are on one step. */
  hold(): void {
    if (this.watching) {
      this.goto(this.cursor.step);
    } else if (this.cursor.step !== this.goal) {
      this.playback.go("jump");
    }
  }

  close(): void {
    this.unwatch();
    this.requests.close();
    this.playback.stop();
    this.unsaved.close();
    this.listeners.clear();
  }

  /** Goes to the step `from(current)`, where `current` is the step that the player has reached. */
  private move(from: (step: number) => number, effect: Effect): void {
    if (this.requests.effects.every((each) => each === "jump")) {
      this.goto(from(this.watching ? this.cursor.step : this.goal));
      return;
    }
    if (this.isWaiting) return;
    // A move is still on its way, so it is not yet known which step this starts from.
    const request = (): Request | null => {
      const step = from(this.state.step);
      const exists = step >= 0 && step <= this.cursor.steps.length;
      return exists ? { type: "goto", step, watch: false } : null;
    };
    this.requests.ask({ request, effect });
    this.emit();
  }

  private pastAutomatic(step: number, direction: number): number {
    return this.state.automatic.includes(step)
      ? this.pastAutomatic(step + direction, direction)
      : step;
  }

  private receive(): void {
    const state = this.host.read("_state");
    const setup = this.host.read("_setup");
    const line = this.host.read("_line");
    const previous: State | undefined = this.state;
    // Some hosts deliver the traits of one update one by one, and any message may be lost.
    const isWhole =
      state.edition[0] === setup.edition &&
      state.edition[1] === line.edition &&
      state.options.lang === this.host.read("_wording").lang;
    const answered = isWhole ? this.requests.settle(state) : null;
    // The last of a cell's changes may have been lost, so check soon.
    const isNews = previous !== undefined && state.answer?.serial === previous.answer?.serial;
    if (isWhole && state.pollMs != null) this.requests.check(state.pollMs);
    else if (!isWhole || isNews) this.requests.check();
    if (!isWhole && previous) return;
    this.state = state;
    const isLaidOut = line === this.base.source && setup.edition === this.setup.edition;
    if (answered?.type === "sync" && isLaidOut && isSameButForAnswer(state, previous)) {
      this.requests.tell();
      return;
    }

    const isNewRevision = state.revision !== previous?.revision;
    const moved = this.layOut(setup, line);
    if (answered) this.takeDelivery(state.answer);
    const ownStep = answered?.type === "goto" && !state.answer?.stale && this.wanted !== null;
    if (isNewRevision && !ownStep) {
      this.wanted = null;
      moved.push(...this.playback.retime(state, answered !== null));
    }
    if (answered && (!this.requests.effects.includes("jump") || state.step === this.wanted))
      this.wanted = null;
    this.playback.advance(moved);
    this.sendWaiting();
    this.unsaved.claim();
    this.requests.tell();
  }

  /** Gives the cursor the new line, or a new table. Returns the cards that went back. */
  private layOut(setup: Setup, line: SentLine): Card[] {
    const { keep, tail, pace, watchFrom, step } = this.state;
    if (line !== this.base.source) this.base = { source: line, steps: JSON.parse(line.steps) };
    const steps = this.base.steps.slice(0, keep).concat(tail);
    this.wording = this.host.read("_wording");
    if (setup.edition === this.setup?.edition) return this.cursor.follow(steps);

    const shown = setup.deal === this.setup?.deal ? this.cursor.step : null;
    this.setup = setup;
    this.cursor = new Cursor(setup.start);
    this.cursor.follow(steps);
    this.cursor.seek(shown ?? (pace === "watch" ? watchFrom : step));
    return [];
  }

  private takeDelivery(reply: State["answer"]): void {
    this.library = reply?.library ?? this.library;
    if (!reply?.file) return;
    this.wantsDownload = false;
    this.onFile(...reply.file);
  }

  private sendWaiting(): void {
    if (this.requests.idle || this.requests.asked) return;
    if (this.playback.hurrying) this.hold();
    this.requests.proceed();
    this.emit();
  }

  private emit(motion: Motion = { duration: GLIDE_MS }): void {
    this.unsaved.store();
    for (const listener of this.listeners) listener(motion);
  }
}

function isSameButForAnswer(one: State, other: State | undefined): boolean {
  return JSON.stringify({ ...one, answer: null }) === JSON.stringify({ ...other, answer: null });
}
