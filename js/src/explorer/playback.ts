import { iconButton, setEnabled, setIcon } from "../page/buttons";
import { element, setText } from "../page/dom";
import type { Exploration } from "./exploration";
import { at, type Search } from "./search";
import type { Wording } from "./wording";

/** In events a second. */
const SPEEDS = [1, 4, 15, 60, 500, 5000, 50_000];
const LONGEST_PLAY_S = 75;

/** The slowest speed, bar the crawl, that shows the whole search in about a minute. */
export function speedFor(events: number): number {
  return SPEEDS.slice(1).find((speed) => events / speed <= LONGEST_PLAY_S) ?? Math.max(...SPEEDS);
}

/** How many moves the search took back to get from the event before to the current one. */
export function movesTakenBack(search: Search): number {
  if (search.event === 0) return 0;
  const from = at(search.eventNode, search.event - 1);
  const fork = search.fork(from, at(search.eventNode, search.event));
  return at(search.depth, from) - at(search.depth, fork);
}

/** Plays, steps and scrubs the search in the order in which it happened. */
export class Playback {
  readonly element: HTMLElement;
  isPlaying = false;
  private readonly buttons: Record<
    "first" | "back" | "play" | "forward" | "last",
    HTMLButtonElement
  >;
  private readonly slider: HTMLInputElement;
  private readonly speeds: HTMLSelectElement;
  private readonly counter = element("span", { class: "pw-trace-counter" });
  private readonly remark = element("span", { class: "pw-trace-remark" });
  private search: Search | undefined;
  private lastTick = 0;
  private owed = 0;

  constructor(
    private readonly exploration: () => Exploration,
    private readonly wording: Wording,
    private readonly changed: () => void,
  ) {
    const step = (by: number) => () => this.seek(exploration().search.event + by);
    this.buttons = {
      first: iconButton("first", wording.say("first"), step(-Infinity)),
      back: iconButton("back", wording.say("back"), step(-1)),
      play: iconButton("play", wording.say("play"), () => this.toggle()),
      forward: iconButton("forward", wording.say("forward"), step(1)),
      last: iconButton("last", wording.say("last"), step(Infinity)),
    };
    this.buttons.play.classList.add("pw-primary");
    this.slider = element("input", {
      type: "range",
      min: 0,
      "aria-label": wording.say("timeline"),
    });
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    this.speeds = element(
      "select",
      { class: "pw-field", title: wording.say("speed"), "aria-label": wording.say("speed") },
      ...SPEEDS.map((count) =>
        element("option", { value: count }, wording.say("perSecond", { count })),
      ),
    );
    this.element = element(
      "div",
      { class: "pw-bar pw-trace-playback" },
      ...Object.values(this.buttons),
      this.speeds,
      this.slider,
      element("span", { class: "pw-trace-moment" }, this.counter, this.remark),
    );
  }

  get speed(): number {
    return Number(this.speeds.value);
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
    const { buttons, wording } = this;
    if (search !== this.search) this.speeds.value = `${speedFor(lastEvent)}`;
    this.search = search;
    const verb = this.isPlaying ? "pause" : "play";
    setIcon(buttons.play, verb, wording.say(verb));
    for (const node of [buttons.first, buttons.back]) setEnabled(node, event > 0);
    for (const node of [buttons.forward, buttons.last]) setEnabled(node, event < lastEvent);
    this.slider.max = `${lastEvent}`;
    this.slider.value = `${event}`;
    setText(this.counter, wording.say("event", { number: event + 1, count: lastEvent + 1 }));
    const count = selected === search.eventNode[event] ? movesTakenBack(search) : 0;
    setText(this.remark, count ? wording.say("takenBack", { count }) : "");
  }
}
