import { element, pointIn } from "../page/dom";
import { Choice } from "./choice";
import { MARK_SHAPES, svg } from "./marks";
import { endOf, type Measure, records, spread, TimeAxis, unbroken } from "./progress";
import type { Quantity } from "./quantities";
import { at, NONE, type RecordedSearch, WIN } from "./search";
import type { Wording } from "./wording";

const HEIGHT = 118;
const [TOP, BOTTOM, LEFT, RIGHT_MARGIN] = [16, HEIGHT - 20, 48, 32];
/** Searches whose sizes differ by more than this can only be compared on a logarithmic axis. */
const WIDEST_LINEAR_RATIO = 30;
const [CARDS_HOME, FRONTIER] = ["cardsHome", "frontier"];

type Plotted = Pick<Quantity, "id" | "name" | "atEvent" | "range">;

/** The cards home, the frontier or a value as each search went on. Dragging over it scrubs. */
export class Chart {
  readonly element: HTMLElement;
  private readonly plot: SVGElement;
  private readonly needle = svg("path", { class: "pw-trace-needle" });
  private readonly measures: HTMLSelectElement;
  private readonly logarithmic = element("input", { type: "checkbox" });
  private readonly mostCards: number;
  private readonly choice: Choice;
  private readonly note = element("span");
  private readonly plottable: Plotted[][];
  private plotted = CARDS_HOME;
  private range: Plotted["range"] = [0, 1];
  private axis = new TimeAxis("nodes", false, 1, 0, 1);
  private drawnFor = "";

  constructor(
    private readonly searches: RecordedSearch[],
    quantities: Quantity[][],
    deckSize: number,
    private readonly wording: Wording,
    changed: () => void,
    scrub: (nodeIn: (search: RecordedSearch) => number) => void,
  ) {
    this.plottable = searches.map(({ frontierSize }, index) => [
      ...(quantities[index] ?? []),
      {
        id: FRONTIER,
        name: wording.say("frontierSize"),
        atEvent: (event) => at(frontierSize, event),
        range: [0, frontierSize.reduce((most, size) => Math.max(most, size), 0)],
      },
    ]);
    this.choice = new Choice(wording.say("plot"), (id) => {
      this.plotted = id;
    });
    const mostHome = (search: RecordedSearch) =>
      at(search.nodes.cards_home, records(search).at(-1) ?? 0);
    const reached = Math.max(...searches.map(mostHome));
    this.mostCards = Math.min(deckSize, 4 * Math.ceil((reached + 1) / 4));
    const sizes = searches.map(({ data }) => data.totalNodes);
    const kept = searches.map(({ size }) => size);
    this.logarithmic.checked = Math.max(...sizes) > WIDEST_LINEAR_RATIO * Math.min(...kept);
    this.measures = element(
      "select",
      { class: "pw-field", "aria-label": wording.say("against") },
      element("option", { value: "nodes" }, wording.say("byNodes")),
      element("option", { value: "seconds" }, wording.say("bySeconds")),
    );
    this.plot = svg("svg", { height: HEIGHT, role: "img" });
    this.element = element(
      "div",
      { class: "pw-trace-chart" },
      element(
        "div",
        { class: "pw-trace-chart-head" },
        this.choice.field,
        this.note,
        this.measures,
        element("label", {}, this.logarithmic, wording.say("logarithmic")),
      ),
      this.plot,
    );
    this.element.addEventListener("change", changed);
    const follow = (event: PointerEvent) => {
      if (!this.plot.hasPointerCapture(event.pointerId)) return;
      const [x] = pointIn(this.element, event);
      scrub((search) => this.axis.nodeNearest(search, x));
    };
    this.plot.addEventListener("pointerdown", (event) => {
      if (event.button === 0) this.plot.setPointerCapture(event.pointerId);
      follow(event);
    });
    this.plot.addEventListener("pointermove", follow);
  }

  update(shown: RecordedSearch): void {
    const width = this.element.clientWidth;
    if (!width) return; // Hidden, as it is while JupyterLab changes its theme.
    const measure = this.measures.value as Measure;
    const { checked } = this.logarithmic;
    const index = this.searches.indexOf(shown);
    const wanted = [width, measure, checked, index, this.plotted].join();
    if (wanted !== this.drawnFor) {
      this.drawnFor = wanted;
      const end = Math.max(...this.searches.map((search) => endOf(search, measure)));
      this.axis = new TimeAxis(measure, checked, end, LEFT, width - RIGHT_MARGIN);
      this.draw(shown, index);
    }
    this.needle.setAttribute(
      "d",
      `M${this.axis.pixelOf(shown, shown.born - 1)} ${TOP - 3}V${BOTTOM}`,
    );
  }

  private draw(shown: RecordedSearch, index: number): void {
    const { searches, wording } = this;
    const offered = this.plottable[index] ?? [];
    const id = offered.some((each) => each.id === this.plotted) ? this.plotted : CARDS_HOME;
    const series = this.plottable.map((all) => all.find((each) => each.id === id));
    const ends = series.flatMap((each) => each?.range ?? []).filter(Number.isFinite);
    const [low, high] = ends.length ? [Math.min(...ends), Math.max(...ends)] : [0, 1];
    this.range = id === CARDS_HOME ? [0, this.mostCards] : [low, high > low ? high : low + 1];
    this.choice.show(offered, id);
    const note = id === FRONTIER ? "" : wording.say(id === CARDS_HOME ? "chart" : "valueChart");
    this.note.textContent = note;
    this.plot.ariaLabel = `${series[index]?.name} ${note}`;
    const lines = searches.flatMap((search, each) => {
      if (id === CARDS_HOME) return this.best(search, each);
      const events = id === FRONTIER ? search.newest.keys() : search.expansions;
      return this.line(search, series[each], events, "");
    });
    const all = id === CARDS_HOME ? shown.birth : id === FRONTIER ? [] : shown.newest.keys();
    this.plot.replaceChildren(
      ...this.grid(),
      ...this.phases(shown),
      ...this.unrecorded(shown),
      ...this.line(shown, series[index], all, "pw-trace-trail"),
      ...lines,
      this.needle,
    );
  }

  private y(value: number): number {
    const [low, high] = this.range;
    return BOTTOM - ((value - low) / (high - low)) * (BOTTOM - TOP);
  }

  private grid(): SVGElement[] {
    const { axis, wording } = this;
    const [low, high] = this.range;
    const levels = [low, (low + high) / 2, high].flatMap((value) => [
      svg("path", { class: "pw-trace-grid", d: `M${LEFT} ${this.y(value)}H${axis.right}` }),
      svg(
        "text",
        { x: LEFT - 6, y: this.y(value) + 4, "text-anchor": "end" },
        wording.brief(value),
      ),
    ]);
    const moments = axis.ticks().flatMap((moment) => {
      const x = axis.toPixel(moment);
      return [
        svg("path", { class: "pw-trace-grid", d: `M${x} ${BOTTOM}v4` }),
        svg("text", { x, y: HEIGHT - 4, "text-anchor": "middle" }, wording.number(moment)),
      ];
    });
    return [...levels, ...moments];
  }

  /** A line where each phase begins, and its name where there is room. */
  private phases(search: RecordedSearch): SVGElement[] {
    const starts: [x: number, name: string][] = [];
    search.nodes.phase.forEach((phase, node) => {
      if (phase === NONE || phase === search.nodes.phase[node - 1]) return;
      const x = Math.round(this.axis.pixelOf(search, node));
      if (x === starts.at(-1)?.[0]) starts.pop();
      starts.push([x, search.data.texts.phase[phase] ?? ""]);
    });
    return starts.flatMap(([x, name], index) => {
      const room = (starts[index + 1]?.[0] ?? this.axis.right) - x;
      const line = svg("path", { class: "pw-trace-grid", d: `M${x} 2V${BOTTOM}` });
      return room > 6 * name.length + 6 ? [line, svg("text", { x: x + 4, y: 11 }, name)] : [line];
    });
  }

  /** The stretch in which the trace was full. */
  private unrecorded(search: RecordedSearch): SVGElement[] {
    if (search.data.totalNodes === search.size) return [];
    const x = this.axis.pixelOf(search, unbroken(search) - 1);
    const width = this.axis.toPixel(endOf(search, this.axis.measure)) - x;
    const area = svg("rect", {
      class: "pw-trace-unrecorded",
      x,
      y: TOP,
      width,
      height: BOTTOM - TOP,
    });
    const place = { x: x + width / 2, y: BOTTOM - 6, "text-anchor": "middle" };
    return width > 110 ? [area, svg("text", place, this.wording.say("notRecorded"))] : [area];
  }

  /** Through the value at each of the events, so that backtracking shows. */
  private line(
    search: RecordedSearch,
    plotted: Plotted | undefined,
    events: Iterable<number>,
    look: string,
  ): SVGElement[] {
    const points = (plotted ? spread(search, this.axis, events, plotted.atEvent) : []).map(
      ([x, low, high]) => `${x} ${this.y(low)}V${this.y(high)}`,
    );
    const classes = `pw-trace-series pw-trace-series-${this.searches.indexOf(search)} ${look}`;
    return points.length ? [svg("path", { class: classes, d: `M${points.join("L")}` })] : [];
  }

  /** The most cards home so far, which ends in a star if the search won. */
  private best(search: RecordedSearch, series: number): SVGElement {
    const { axis } = this;
    const steps = records(search).map((node) => ({
      x: axis.pixelOf(search, node),
      y: this.y(at(search.nodes.cards_home, node)),
    }));
    const [first = { x: 0, y: 0 }, last = first] = [steps[0], steps.at(-1)];
    const end = Math.max(last.x, axis.pixelOf(search, search.size - 1));
    const d = `M${first.x} ${first.y}${steps.map(({ x, y }) => `H${x}V${y}`).join("")}H${end}`;
    const tip = search.data.wins.length
      ? svg("path", {
          d: MARK_SHAPES[WIN] ?? "",
          transform: `translate(${last.x} ${last.y})scale(.8)`,
        })
      : svg("circle", { cx: end, cy: last.y, r: 3 });
    return svg(
      "g",
      { class: `pw-trace-series-${series}` },
      svg("path", { class: "pw-trace-series", d }),
      tip,
    );
  }
}
