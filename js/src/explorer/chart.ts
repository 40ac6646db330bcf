import { element, pointIn } from "../page/dom";
import { MARK_SHAPES, svg } from "./marks";
import { endOf, type Measure, records, spread, TimeAxis, unbroken } from "./progress";
import { at, NONE, type RecordedSearch, WIN } from "./search";
import type { Wording } from "./wording";

const HEIGHT = 118;
const [TOP, BOTTOM, LEFT, RIGHT_MARGIN] = [16, HEIGHT - 20, 36, 32];
/** Searches whose sizes differ by more than this can only be compared on a logarithmic axis. */
const WIDEST_LINEAR_RATIO = 30;

/** The cards home as each search went on. Dragging over it scrubs the search that is shown. */
export class Chart {
  readonly element: HTMLElement;
  private readonly plot: SVGElement;
  private readonly needle = svg("path", { class: "pw-trace-needle" });
  private readonly measures: HTMLSelectElement;
  private readonly logarithmic = element("input", { type: "checkbox" });
  private readonly mostCards: number;
  private axis = new TimeAxis("nodes", false, 1, 0, 1);
  private drawnFor = "";

  constructor(
    private readonly searches: RecordedSearch[],
    deckSize: number,
    private readonly wording: Wording,
    changed: () => void,
    scrub: (nodeIn: (search: RecordedSearch) => number) => void,
  ) {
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
    this.plot = svg("svg", { height: HEIGHT, role: "img", "aria-label": wording.say("chart") });
    this.element = element(
      "div",
      { class: "pw-trace-chart" },
      element(
        "div",
        { class: "pw-trace-chart-head" },
        element("span", {}, wording.say("chart")),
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
    const wanted = [width, measure, checked, this.searches.indexOf(shown)].join();
    if (wanted !== this.drawnFor) {
      this.drawnFor = wanted;
      const end = Math.max(...this.searches.map((search) => endOf(search, measure)));
      this.axis = new TimeAxis(measure, checked, end, LEFT, width - RIGHT_MARGIN);
      this.plot.replaceChildren(
        ...this.grid(),
        ...this.phases(shown),
        ...this.unrecorded(shown),
        this.trail(shown),
        ...this.searches.map((search, index) => this.best(search, index)),
        this.needle,
      );
    }
    this.needle.setAttribute(
      "d",
      `M${this.axis.pixelOf(shown, shown.born - 1)} ${TOP - 3}V${BOTTOM}`,
    );
  }

  private y(cards: number): number {
    return BOTTOM - (cards / this.mostCards) * (BOTTOM - TOP);
  }

  private grid(): SVGElement[] {
    const { axis, wording } = this;
    const levels = [0, this.mostCards / 2, this.mostCards].flatMap((cards) => [
      svg("path", { class: "pw-trace-grid", d: `M${LEFT} ${this.y(cards)}H${axis.right}` }),
      svg("text", { x: LEFT - 6, y: this.y(cards) + 4, "text-anchor": "end" }, `${cards}`),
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

  /** Every node of the search, so that its backtracking shows. */
  private trail(search: RecordedSearch): SVGElement {
    const points = spread(search, this.axis).map(
      ([x, low, high]) => `${x} ${this.y(low)}V${this.y(high)}`,
    );
    const series = this.searches.indexOf(search);
    return svg("path", {
      class: `pw-trace-series pw-trace-series-${series} pw-trace-trail`,
      d: `M${points.join("L")}`,
    });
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
