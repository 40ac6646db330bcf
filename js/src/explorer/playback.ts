import { element, setText } from "../page/dom";
import { TransportBar } from "../page/transport";
import type { Exploration } from "./exploration";
import { at, type RecordedSearch } from "./search";
import type { Wording } from "./wording";

/** In events a second. */
const SPEEDS = [1, 4, 15, 60, 500, 5000, 50_000];
const LONGEST_PLAY_S = 75;

/** The slowest speed that shows the whole search in about a minute, but never the very slowest. */
export function speedFor(events: number): number {
  return SPEEDS.slice(1).find((speed) => events / speed <= LONGEST_PLAY_S) ?? Math.max(...SPEEDS);
}

/** How many moves the search took back to get from the event before to the current one. */
export function movesTakenBack(search: RecordedSearch): number {
  if (search.event === 0) return 0;
  const from = at(search.events.node, search.event - 1);
  const fork = search.fork(from, at(search.events.node, search.event));
  return at(search.depth, from) - at(search.depth, fork);
}

/** Plays, steps and scrubs the search in the order in which it happened. */
export class Playback {
  readonly element: HTMLElement;
  isPlaying = false;
  speed = 0;
  private readonly bar: TransportBar;
  private readonly counter = element("span", { class: "pw-trace-counter" });
  private readonly remark = element("span", { class: "pw-trace-remark" });
  private search: RecordedSearch | undefined;
  private lastTick = 0;
  private owed = 0;

  constructor(
    private readonly exploration: () => Exploration,
    private readonly wording: Wording,
    private readonly changed: () => void,
  ) {
    this.bar = new TransportBar(
      {
        label: (name) => wording.say(name === "slider" ? "timeline" : name),
        speeds: SPEEDS,
        speedLabel: (count) => wording.say("perSecond", { count }),
        seek: (event) => this.seek(event),
        stepBy: (count) => this.seek(exploration().search.event + count),
        togglePlayback: () => this.toggle(),
        setSpeed: (speed) => {
          this.speed = speed;
        },
      },
      element("span", { class: "pw-trace-moment" }, this.counter, this.remark),
    );
    this.element = this.bar.element;
  }

  toggle(): void {
    const { search } = this.exploration();
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && search.event === search.lastEvent) this.exploration().windTo(0);
    this.lastTick = performance.now();
    this.owed = 0;
    this.changed();
  }

  seek(event: number): void {
    this.isPlaying = false;
    this.exploration().windTo(event);
  }

  /** Moves on by the events that are due. Returns whether there were any. */
  tick(): boolean {
    const now = performance.now();
    // A hidden tab gets no frames, and carries on from where it was.
    this.owed += (Math.min(now - this.lastTick, 250) / 1000) * this.speed;
    this.lastTick = now;
    const due = Math.floor(this.owed);
    if (!due) return false;
    const { search } = this.exploration();
    this.owed -= due;
    this.exploration().windTo(search.event + due);
    this.isPlaying = search.event < search.lastEvent;
    return true;
  }

  update(): void {
    const { search, selected } = this.exploration();
    const { event, lastEvent } = search;
    const { wording } = this;
    if (search !== this.search) this.speed = speedFor(lastEvent);
    this.search = search;
    this.bar.update({
      position: event,
      end: lastEvent,
      playing: this.isPlaying,
      speed: this.speed,
    });
    setText(this.counter, wording.say("event", { number: event + 1, count: lastEvent + 1 }));
    const count = selected === search.events.node[event] ? movesTakenBack(search) : 0;
    setText(this.remark, count ? wording.say("takenBack", { count }) : "");
  }
}
