import { GLIDE_MS, type Motion } from "../board/board";
import type { Cursor } from "../board/cursor";
import type { Card } from "../board/data";
import type { State } from "./protocol";

const WATCH_MS = 480;
const BRISK_MS = 170;
/** However many moves a cell makes at once, the table catches up in about this time. */
const CATCH_UP_MS = 2500;
const SHORTEST_TICK_MS = 25;

/** What a playback needs of its session. */
export interface Played {
  readonly cursor: Cursor;
  /** The step to reach. */
  readonly goal: number;
  readonly speed: number;
  /** Whether any view would see the cards move. */
  readonly isShown: boolean;
}

/** Moves the cursor to its goal: at once, briskly, or at watching speed. */
export class Playback {
  private pace: State["pace"] = "jump";
  private caughtUpBy = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `onWatched` hears that a line has been watched to its end. */
  constructor(
    private readonly played: Played,
    private readonly onMotion: (motion: Motion) => void,
    private readonly onWatched: () => void,
  ) {}

  get watching(): boolean {
    return this.pace === "watch" && this.played.cursor.step < this.played.goal;
  }

  get hurrying(): boolean {
    return this.pace === "brisk";
  }

  /** Sets off for a goal that the player has chosen. */
  go(pace: State["pace"]): void {
    this.pace = pace;
    this.advance([]);
  }

  /** Takes the pace of a change that Python made. Returns the cards that went back for it. */
  retime({ pace, watchFrom }: State, isAnswer: boolean): Card[] {
    const { cursor } = this.played;
    this.pace = pace;
    this.caughtUpBy = Date.now() + CATCH_UP_MS;
    // A cell that lengthens a line being watched must not break its rhythm.
    if (isAnswer || pace !== "watch") this.stop();
    return pace === "watch" && cursor.step > watchFrom ? cursor.seek(watchFrom) : [];
  }

  /** Goes all the way for a jump, else by one tick's worth. `moved` have moved already. */
  advance(moved: Card[]): void {
    const { cursor, goal, isShown } = this.played;
    const before = cursor.step;
    let duration = GLIDE_MS;
    if (this.pace === "jump" || goal < before) {
      this.stop();
      moved = moved.concat(cursor.seek(goal));
    } else if (before < goal && !this.timer && isShown) {
      const length = this.tickLength();
      const stride = Math.ceil(SHORTEST_TICK_MS / length);
      moved = moved.concat(cursor.seek(Math.min(before + stride, goal)));
      duration = Math.min(Math.max(length * 0.8, 150), 2 * GLIDE_MS);
      // A refill or a redeal moves several cards in turn, and needs longer.
      this.schedule(Math.max(length * Math.min(0.7 + 0.3 * moved.length, 3), SHORTEST_TICK_MS));
      if (cursor.step === goal && this.pace === "watch") this.onWatched();
    }
    this.onMotion({ duration, sequence: Math.abs(cursor.step - before) <= 1 ? moved : [] });
  }

  /** Resumes a playback that was waiting for a view to show it. */
  resume(): void {
    if (!this.timer) this.schedule(this.tickLength());
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private tickLength(): number {
    const { cursor, goal, speed } = this.played;
    if (this.pace === "watch") return WATCH_MS / speed;
    const timeLeft = Math.max(this.caughtUpBy - Date.now(), SHORTEST_TICK_MS);
    return Math.min(BRISK_MS, timeLeft / Math.max(goal - cursor.step, 1));
  }

  private schedule(delay: number): void {
    if (this.played.cursor.step >= this.played.goal) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.advance([]);
    }, delay);
  }
}
