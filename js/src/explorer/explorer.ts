import { GLIDE_MS } from "../board/board";
import { button } from "../page/buttons";
import { element } from "../page/dom";
import { fullScreenButton } from "../page/full-screen";
import { nodeCard, nodeLinks } from "./card";
import { Chart } from "./chart";
import { Checker } from "./checker";
import type { ExplorerData, Findings, Reply, Request } from "./data";
import { Exploration } from "./exploration";
import { FrontierPanel } from "./frontier";
import { Legend } from "./legend";
import { OptionsBar } from "./options";
import { Playback } from "./playback";
import { PositionView } from "./position";
import { type Quantity, quantitiesOf } from "./quantities";
import { at, NONE, RecordedSearch, SEEN_BEFORE } from "./search";
import { splitter } from "./splitter";
import { Summary } from "./summary";
import { TreeView } from "./tree";
import type { Wording } from "./wording";

/** An exported page has no kernel, so it refuses every request. */
export interface Kernel {
  send(request: Request): void;
  playFrom?(trace: number, node: number): void;
  /** Tells Python which node of which trace is selected. */
  report?(trace: number, node: number): void;
}

/** Puts the parts together. Any change asks for one frame, in which they all catch up. */
export class Explorer {
  readonly element = element("div", { class: "pw-root pw-explorer", role: "group" });
  private readonly searches: RecordedSearch[];
  private readonly explorations: Exploration[] = [];
  private readonly summary: Summary;
  private readonly checker: Checker;
  private readonly tree: TreeView;
  private readonly legend: Legend;
  private readonly table: PositionView;
  private readonly details = element("div", { class: "pw-trace-node" });
  private readonly links = element("div", { class: "pw-trace-links" });
  private readonly frontier: FrontierPanel;
  private readonly options: OptionsBar;
  private readonly quantities: Quantity[][];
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
    this.quantities = this.searches.map((search) => quantitiesOf(search, wording));
    this.summary = new Summary(data, (trace) => trace !== this.active && this.select(trace, 0));
    const sendToSolver = kernel.playFrom && kernel.send;
    this.checker = new Checker(wording, sendToSolver, this.follow, changed, () => this.active);
    this.playback = new Playback(exploration, wording, changed);
    const togglePlay = () => this.playback.toggle();
    const stepByExpansion = (direction: number) => {
      this.playback.isPlaying = false;
      this.exploration.stepByExpansion(direction);
    };
    const fullScreen = fullScreenButton(this.element, {
      full_screen: wording.say("fullScreen"),
      exit_full_screen: wording.say("exitFullScreen"),
    });
    const host = { exploration, select, togglePlay, stepByExpansion };
    this.tree = new TreeView(host, wording, changed, fullScreen);
    this.options = new OptionsBar(exploration, wording, select);
    this.frontier = new FrontierPanel(exploration, wording, this.follow, stepByExpansion);
    this.legend = new Legend(wording);
    this.table = new PositionView(data, this.searches, wording, kernel.send);
    this.chart = new Chart(
      this.searches,
      this.quantities,
      data.deckSize,
      wording,
      changed,
      (nodeIn) => {
        const { search } = this.exploration;
        this.playback.seek(at(search.birth, nodeIn(search)));
      },
    );
    const playFromHere = button(wording.say("playFromHere"), () =>
      kernel.playFrom?.(this.active, this.exploration.selected),
    );
    const ask = button(wording.say("ask"), () =>
      this.checker.begin({ type: "ask", trace: this.active, node: this.exploration.selected }),
    );
    const actions = element("div", { class: "pw-trace-actions" }, ask, playFromHere);
    actions.hidden = !kernel.playFrom;
    this.element.lang = data.lang;
    const panes = element("div", { class: "pw-trace-panes" });
    panes.append(
      this.tree.element,
      splitter(panes, "x", wording.say("resize"), 45),
      this.table.element,
      splitter(panes, "y", wording.say("resize"), 60),
      element("div", { class: "pw-trace-details" }, actions, this.details, this.links),
      this.frontier.element,
    );
    const { summary, options, legend, playback } = this;
    const main = [
      summary.element,
      this.checker.element,
      options.element,
      panes,
      legend.element,
      playback.element,
    ];
    this.element.append(
      element("div", { class: "pw-trace-main" }, ...main),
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

  showFindings(findings: Findings[]): void {
    this.searches.forEach((search, trace) => {
      search.findings = findings[trace] ?? search.findings;
    });
    this.exploration.adjust();
  }

  receive(reply: Reply): void {
    if (reply.type === "progress") this.checker.receive(reply);
    if (reply.type === "steps") this.table.receive(reply.trace, reply.steps);
    if (reply.type === "error") this.table.refuse(reply.text);
    if (reply.type !== "captions" && reply.type !== "links") return;
    const exploration = this.explorations[reply.trace];
    if (!exploration) return;
    if (reply.type === "captions") {
      exploration.captions.learn(reply.captions);
    } else {
      exploration.search.nodes.same_as.set(reply.links);
      exploration.search.isLinked = true;
    }
    exploration.adjust();
  }

  destroy(): void {
    cancelAnimationFrame(this.frame);
    this.resizes.disconnect();
    this.themes.disconnect();
    this.table.destroy();
    this.checker.destroy();
  }

  /** A tree is laid out when it is first shown. */
  private get exploration(): Exploration {
    const search = this.searches[this.active] as RecordedSearch;
    this.explorations[this.active] ??= new Exploration(
      search,
      () => this.changed(),
      this.quantities[this.active],
    );
    return this.explorations[this.active] as Exploration;
  }

  /** The clicked link will be replaced, so the focus moves first, or the notebook gets it. */
  private readonly follow = (node: number): void => {
    this.tree.surface.focus({ preventScroll: true });
    this.select(this.active, node);
  };

  private changed(): void {
    this.isStale = true;
    this.frame ||= requestAnimationFrame(() => this.onFrame());
  }

  private onFrame(): void {
    if (this.playback.isPlaying) this.playback.tick();
    if (this.isStale) this.update();
    this.isStale = false;
    const request = this.exploration.captions.request(this.active);
    if (request) this.kernel.send(request);
    this.frame = this.playback.isPlaying ? requestAnimationFrame(() => this.onFrame()) : 0;
  }

  private update(): void {
    const { active, exploration, playback } = this;
    const { search, selected } = exploration;
    this.tree.update();
    this.chart.update(search);
    this.checker.update(exploration);
    const moment = [
      active,
      selected,
      search.event,
      playback.isPlaying,
      exploration.revision,
    ].join();
    if (moment === this.described) return;
    this.described = moment;
    this.summary.update(active, this.searches);
    this.legend.update(exploration);
    this.options.update();
    this.frontier.update();
    playback.update();
    const playing = playback.isPlaying;
    const glideMs = playing ? Math.min(GLIDE_MS, 2000 / playback.speed) : GLIDE_MS;
    this.table.show({ trace: active, node: selected, playing, glideMs });
    this.details.ariaLive = playing ? "off" : "polite";
    this.details.replaceChildren(...nodeCard(exploration, selected, this.wording));
    this.links.replaceChildren(...nodeLinks(exploration, selected, this.wording, this.follow));
    if (playing) return;
    this.kernel.report?.(active, selected);
    const lacksLink =
      search.outcome[selected] === SEEN_BEFORE && search.nodes.same_as[selected] === NONE;
    if (lacksLink && !search.isLinked) this.kernel.send({ type: "links", trace: active });
  }
}
