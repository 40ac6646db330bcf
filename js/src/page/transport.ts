import { iconButton, setEnabled, setIcon } from "./buttons";
import { element } from "./dom";

type Name = "first" | "back" | "play" | "pause" | "forward" | "last" | "slider" | "speed";

/** Whatever the bar plays: the steps of a game, or the events of a search. */
export interface Transport {
  label(name: Name): string;
  speeds: readonly number[];
  speedLabel(speed: number): string;
  seek(position: number): void;
  stepBy(count: number): void;
  togglePlayback(): void;
  setSpeed(speed: number): void;
}

export interface Moment {
  position: number;
  end: number;
  playing: boolean;
  speed: number;
}

/** First, back, play, forward and last; a slider; the caller's `readout`; and the speed. */
export class TransportBar {
  readonly element: HTMLElement;
  private readonly backwards: HTMLButtonElement[];
  private readonly play: HTMLButtonElement;
  private readonly forwards: HTMLButtonElement[];
  private readonly slider: HTMLInputElement;
  private readonly track = element("div", { class: "pw-track" });
  private readonly speeds: HTMLSelectElement;
  private shownSpeed = 0;

  constructor(
    private readonly transport: Transport,
    readout: HTMLElement,
  ) {
    const { label } = transport;
    this.backwards = [
      iconButton("first", label("first"), () => transport.seek(0)),
      iconButton("back", label("back"), () => transport.stepBy(-1)),
    ];
    this.play = iconButton("play", label("play"), () => transport.togglePlayback());
    this.play.classList.add("pw-play");
    this.forwards = [
      iconButton("forward", label("forward"), () => transport.stepBy(1)),
      iconButton("last", label("last"), () => transport.seek(Number(this.slider.max))),
    ];
    this.speeds = element("select", { class: "pw-field pw-seldom" });
    for (const each of [this.backwards[0], this.forwards[1]]) each?.classList.add("pw-seldom");
    this.slider = element("input", { type: "range", min: 0, "aria-label": label("slider") });
    this.slider.oninput = () => transport.seek(this.slider.valueAsNumber);
    this.track.append(this.slider);
    this.speeds.title = this.speeds.ariaLabel = label("speed");
    this.speeds.onchange = () => transport.setSpeed(Number(this.speeds.value));
    this.element = element(
      "div",
      { class: "pw-bar pw-transport" },
      element("div", { class: "pw-group" }, ...this.backwards, this.play, ...this.forwards),
      this.track,
      readout,
      this.speeds,
    );
  }

  update({ position, end, playing, speed }: Moment): void {
    const { label, speeds, speedLabel } = this.transport;
    for (const each of this.backwards) setEnabled(each, position > 0);
    for (const each of this.forwards) setEnabled(each, position < end);
    setEnabled(this.play, end > 0);
    this.speeds.hidden = end === 0;
    const action = playing ? "pause" : "play";
    setIcon(this.play, action, label(action));
    this.slider.max = `${end}`;
    this.slider.value = `${position}`;
    if (speed === this.shownSpeed) return;
    this.shownSpeed = speed;
    // A cell may set a speed that is not on the list.
    const offered = [...new Set([...speeds, speed])].sort((one, other) => one - other);
    this.speeds.replaceChildren(...offered.map((each) => new Option(speedLabel(each), `${each}`)));
    this.speeds.value = `${speed}`;
  }

  /** Draws a tick of each color behind the slider, where its thumb would stand. */
  mark(ticks: [position: number, color: string][]): void {
    const layers = ticks.map(([position, color]) => {
      const x = `calc(6px + (100% - 12px) * ${position / Number(this.slider.max)})`;
      return `linear-gradient(${color} 0 0) ${x} / 3px 22px no-repeat`;
    });
    this.track.style.background = layers.join();
  }
}
