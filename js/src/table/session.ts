import { GLIDE_MS, type Motion } from "../board/board";
import { Cursor } from "../board/cursor";
import { type Card, STOCK, type Stacks, type Step } from "../board/data";
import { Link } from "./link";
import type { Host, LegalMove, Request, Setup, State, Traits, Wording } from "./protocol";

const WATCH_MS = 480;
const BRISK_MS = 170;
/** However many moves a cell makes at once, the table catches up in about this time. */
const CATCH_UP_MS = 2500;
const SHORTEST_TICK_MS = 25;

export type Listener = (motion: Motion) => void;

/**
 * The browser's side of one game, shared by all of its views. Python owns the line and the
 * cursor; this class only decides which step is on show while the table catches up.
 */
export class Session {
  wording!: Wording;
  setup!: Setup;
  state!: State;
  cursor!: Cursor;
  readonly link: Link;
  /** Called with a file that this page asked for. */
  onFile: (name: string, content: string) => void = () => {};

  private base: { source?: Traits["_line"]; steps: Step[] } = { steps: [] };
  /** A step asked for here, which Python has yet to confirm. */
  private wanted: number | null = null;
  private pace: State["pace"] = "jump";
  private caughtUpBy = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly listeners = new Set<Listener>();
  private readonly unwatch: () => void;

  constructor(private readonly host: Host) {
    this.link = new Link(host, () => this.emit());
    this.unwatch = host.watch(() => this.receive());
    this.receive();
  }

  get goal(): number {
    return this.wanted ?? this.state.step;
  }

  get watching(): boolean {
    return this.pace === "watch" && this.cursor.step < this.goal;
  }

  /** Whether the step on show is the one that Python stands on. */
  get current(): boolean {
    return this.cursor.step === this.state.step && this.goal === this.state.step;
  }

  /** How the game stands at the step on show: an ending is not given away before it is reached. */
  get status(): State["status"] {
    return this.current ? this.state.status : "playing";
  }

  get legal(): readonly LegalMove[] {
    return this.current && !this.inFlight ? this.state.legal : [];
  }

  /** The cards on show, with a legal move that is on its way to Python already made. */
  get stacks(): Stacks {
    if (!this.inFlight) return this.cursor.stacks;
    const [, source, target] = this.inFlight;
    const taken = this.cursor.stacks[source]?.slice(-1) ?? [];
    return this.cursor.stacks.map((cards, stack) =>
      stack === source ? cards.slice(0, -1) : stack === target ? [...cards, ...taken] : cards,
    );
  }

  private get inFlight(): LegalMove | undefined {
    const { asked, silence } = this.link;
    if (asked?.type !== "play" || silence || !this.current) return undefined;
    return this.state.legal.find(([move, from, to]) => move === asked.move && from !== to);
  }

  /** Playback runs only while a view listens, so a line loaded early waits to be seen. */
  subscribe(listener: Listener): () => void {
    this.listeners.add(listener);
    if (!this.timer) this.schedule(this.tickLength());
    return () => this.listeners.delete(listener);
  }

  /** Most requests concern the position that the player is looking at, so they end a playback. */
  ask(request: Request): void {
    if (!["option", "cancel"].includes(request.type)) this.hold();
    this.link.ask(() => request, request.type === "option" ? request.name : undefined);
    this.emit();
  }

  /** Plays the move that `choose` picks, once all earlier gestures have been answered. */
  play(choose: (legal: readonly LegalMove[]) => string | undefined): void {
    this.hold();
    this.link.ask(() => {
      const move = this.current ? choose(this.state.legal) : undefined;
      return move ? { type: "play", move } : null;
    });
    this.emit();
  }

  /** Draws or recycles; when neither is legal, Python says why. */
  turnStock(): void {
    this.play(() => (this.cursor.stacks[STOCK]?.length ? "draw" : "recycle"));
  }

  goto(step: number, watch = false): void {
    const goal = Math.max(0, Math.min(step, this.cursor.steps.length));
    this.wanted = goal;
    this.pace = watch ? "watch" : "jump";
    this.link.ask(() => ({ type: "goto", step: goal, watch }), "goto");
    this.advance([]);
  }

  stepBy(steps: number): void {
    const { idle, asked, silence } = this.link;
    if (idle || silence || asked?.type === "goto") {
      this.goto((this.watching ? this.cursor.step : this.goal) + steps);
      return;
    }
    // A move is still on its way, so it is not yet known which step this starts from.
    this.link.ask(() => {
      const step = this.state.step + steps;
      const exists = step >= 0 && step <= this.cursor.steps.length;
      return exists ? { type: "goto", step, watch: false } : null;
    });
  }

  /** Takes back a move, together with those that auto-play added to it. */
  undo(): void {
    if (this.link.idle) this.hold();
    this.stepBy(this.link.idle && this.current ? -this.state.undoSteps : -1);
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

  /** Makes the step on show Python's own before a gesture: a playback pauses, a hurry ends. */
  hold(): void {
    if (this.watching) {
      this.goto(this.cursor.step);
    } else if (this.cursor.step !== this.goal) {
      this.pace = "jump";
      this.advance([]);
    }
  }

  close(): void {
    this.unwatch();
    this.link.stop();
    clearTimeout(this.timer);
    this.listeners.clear();
  }

  private receive(): void {
    const state = this.host.read("_state");
    const setup = this.host.read("_setup");
    const line = this.host.read("_line");
    // Some hosts deliver the traits of one update one by one.
    if (state.edition[0] !== setup.edition || state.edition[1] !== line.edition) return;
    const previous: State | undefined = this.state;
    const shown = setup.deal === this.setup?.deal ? this.cursor.step : null;
    const rebuilt = state.edition[0] !== previous?.edition[0];
    if (rebuilt) {
      this.setup = setup;
      this.wording = this.host.read("_wording");
      this.cursor = new Cursor(setup.start);
    }
    this.state = state;
    if (line !== this.base.source) this.base = { source: line, steps: JSON.parse(line.steps) };
    const moved = this.cursor.follow(this.base.steps.slice(0, state.keep).concat(state.tail));

    const answered = this.link.settle(state);
    if (answered && state.answer?.file) this.onFile(...state.answer.file);
    if (rebuilt) this.cursor.seek(shown ?? (state.pace === "watch" ? state.watchFrom : state.step));
    const ownStep = answered?.type === "goto" && !state.answer?.stale && this.wanted !== null;
    if (state.revision !== previous?.revision && !ownStep) {
      this.wanted = null;
      this.pace = state.pace;
      this.caughtUpBy = Date.now() + CATCH_UP_MS;
      if (state.pace === "watch" && this.cursor.step > state.watchFrom) {
        moved.push(...this.cursor.seek(state.watchFrom));
      }
      if (answered || state.pace !== "watch") this.schedule(null);
    }
    if (answered && (this.link.idle || state.step === this.wanted)) this.wanted = null;
    this.advance(moved);
    if (!this.link.idle && !this.link.asked) {
      if (this.pace === "brisk") this.hold();
      this.link.proceed();
      this.emit();
    }
  }

  /** Moves the cursor towards the goal: all the way for a jump, else by the next tick's worth. */
  private advance(moved: Card[]): void {
    const { cursor, goal } = this;
    const before = cursor.step;
    let duration = GLIDE_MS;
    if (this.pace === "jump" || goal < before) {
      this.schedule(null);
      moved = moved.concat(cursor.seek(goal));
    } else if (before < goal && !this.timer && this.listeners.size) {
      const length = this.tickLength();
      const stride = Math.ceil(SHORTEST_TICK_MS / length);
      moved = moved.concat(cursor.seek(Math.min(before + stride, goal)));
      duration = Math.min(Math.max(length * 0.8, 150), 2 * GLIDE_MS);
      // A refill or a redeal moves several cards in turn, and needs longer.
      this.schedule(Math.max(length * Math.min(0.7 + 0.3 * moved.length, 3), SHORTEST_TICK_MS));
      if (cursor.step === goal && this.pace === "watch") this.link.ask(() => ({ type: "arrived" }));
    }
    this.emit({ duration, sequence: Math.abs(cursor.step - before) <= 1 ? moved : [] });
  }

  private tickLength(): number {
    if (this.pace === "watch") return WATCH_MS / this.state.options.speed;
    const timeLeft = Math.max(this.caughtUpBy - Date.now(), SHORTEST_TICK_MS);
    return Math.min(BRISK_MS, timeLeft / Math.max(this.goal - this.cursor.step, 1));
  }

  /** Sets the next tick, if there is anywhere to go; null cancels it. */
  private schedule(delay: number | null): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (delay === null || this.cursor.step >= this.goal) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.advance([]);
    }, delay);
  }

  private emit(motion: Motion = { duration: GLIDE_MS }): void {
    for (const listener of this.listeners) listener(motion);
  }
}
