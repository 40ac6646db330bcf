import { GLIDE_MS } from "../board/board";
import { button } from "../page/buttons";
import { element } from "../page/dom";
import { nodeCard } from "./card";
import { Chart } from "./chart";
import type { ExplorerData, Reply, Request } from "./data";
import { Exploration } from "./exploration";
import { Legend } from "./legend";
import { Playback } from "./playback";
import { PositionView } from "./position";
import { at, RecordedSearch } from "./search";
import { Summary } from "./summary";
import { TreeView } from "./tree";
import type { Wording } from "./wording";

export interface Kernel {
  send(request: Request): void;
  playFrom(trace: number, node: number): void;
  /** Tells Python which node of which trace is selected. */
  report(trace: number, node: number): void;
}

/** Puts the parts together. Any change asks for one frame, in which they all catch up. */
export class Explorer {
  readonly element: HTMLElement;
  private readonly searches: RecordedSearch[];
  private readonly explorations: Exploration[] = [];
  private readonly summary: Summary;
  private readonly tree: TreeView;
  private readonly legend: Legend;
  private readonly table: PositionView;
  private readonly details = element("div", { class: "pw-trace-node" });
  private readonly playback: Playback;
  private readonly chart: Chart;
  private readonly resizes = new ResizeObserver(() => this.changed());
  private readonly themes = new MutationObserver(() => this.changed());
  private active = 0;
  private described = "";
  private isStale = false;
  private frame = 0;

  constructor(
    data: ExplorerData,
    private readonly wording: Wording,
    private readonly kernel: Kernel,
  ) {
    const exploration = () => this.exploration;
    const changed = () => this.changed();
    const select = (node: number) => this.select(this.active, node);
    this.searches = data.traces.map((trace) => new RecordedSearch(trace));
    this.summary = new Summary(data, (trace) => trace !== this.active && this.select(trace, 0));
    this.playback = new Playback(exploration, wording, changed);
    const togglePlay = () => this.playback.toggle();
    this.tree = new TreeView({ exploration, select, togglePlay }, wording, changed);
    this.legend = new Legend(wording);
    this.table = new PositionView(data, this.searches, wording, kernel.send);
    this.chart = new Chart(this.searches, data.deckSize, wording, changed, (nodeIn) => {
      const { search } = this.exploration;
      this.playback.seek(at(search.birth, nodeIn(search)));
    });
    const playFromHere = button(wording.say("playFromHere"), () =>
      kernel.playFrom(this.active, this.exploration.selected),
    );
    const side = element(
      "div",
      { class: "pw-trace-side" },
      this.table.element,
      element("div", { class: "pw-trace-details" }, playFromHere, this.details),
    );
    this.element = element(
      "div",
      { class: "pw-root pw-explorer", lang: data.lang, role: "group" },
      this.summary.element,
      element(
        "div",
        { class: "pw-trace-panes", "data-compact": this.table.isCompact },
        this.tree.element,
        side,
      ),
      this.legend.element,
      this.playback.element,
      this.chart.element,
      element("p", { class: "pw-trace-help" }, wording.say("help")),
    );
    this.element.ariaLabel = wording.say("explorer");
    for (const part of [this.tree.surface, this.chart.element]) this.resizes.observe(part);
    this.themes.observe(this.element, { attributeFilter: ["data-theme"] });
  }

  /** Stops any playback. Whatever is not a node of a trace is ignored. */
  select(trace: number, node: number): void {
    if (this.searches[trace]?.nodes.parent[node] === undefined) return;
    this.active = trace;
    this.playback.isPlaying = false;
    this.exploration.select(node);
  }

  receive(reply: Reply): void {
    if (reply.type === "steps") this.table.receive(reply.trace, reply.steps);
    else if (reply.type === "error") this.table.refuse(reply.text);
  }

  destroy(): void {
    cancelAnimationFrame(this.frame);
    this.resizes.disconnect();
    this.themes.disconnect();
    this.table.destroy();
  }

  /** A tree is laid out when it is first shown. */
  private get exploration(): Exploration {
    const search = this.searches[this.active] as RecordedSearch;
    this.explorations[this.active] ??= new Exploration(search, () => this.changed());
    return this.explorations[this.active] as Exploration;
  }

  private changed(): void {
    this.isStale = true;
    this.frame ||= requestAnimationFrame(() => this.onFrame());
  }

  private onFrame(): void {
    if (this.playback.isPlaying) this.playback.tick();
    if (this.isStale) this.update();
    this.isStale = false;
    this.frame = this.playback.isPlaying ? requestAnimationFrame(() => this.onFrame()) : 0;
  }

  private update(): void {
    const { active, exploration, playback } = this;
    const { search, selected } = exploration;
    this.tree.update();
    this.chart.update(search);
    const moment = [active, selected, search.event, playback.isPlaying].join();
    if (moment === this.described) return;
    this.described = moment;
    this.summary.update(active);
    this.legend.update(search);
    playback.update();
    const playing = playback.isPlaying;
    const glideMs = playing ? Math.min(GLIDE_MS, 2000 / playback.speed) : GLIDE_MS;
    this.table.show({ trace: active, node: selected, playing, glideMs });
    this.details.ariaLive = playing ? "off" : "polite";
    this.details.replaceChildren(...nodeCard(exploration, selected, this.wording));
    if (!playing) this.kernel.report(active, selected);
  }
}
