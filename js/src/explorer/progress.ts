/** The numbers behind the chart. */
import { ticks } from "d3-array";
import { at, NONE, type RecordedSearch } from "./search";

export type Measure = "nodes" | "seconds";

/** When a node was made: as the count of nodes by then, or by the clock. */
export function momentOf(search: RecordedSearch, node: number, measure: Measure): number {
  return measure === "nodes" ? at(search.nodes.order, node) + 1 : at(search.nodes.seconds, node);
}

export function endOf({ data }: RecordedSearch, measure: Measure): number {
  return measure === "nodes" ? data.totalNodes : data.totalSeconds;
}

/** How many nodes were recorded before the trace began to drop any. */
export function unbroken(search: RecordedSearch): number {
  const firstGap = search.nodes.order.findIndex((order, node) => order !== node);
  return firstGap === NONE ? search.size : Math.max(firstGap, 1);
}

/** The nodes that had more cards home than any before them. */
export function records(search: RecordedSearch): number[] {
  const found = [0];
  let most = at(search.nodes.cards_home, 0);
  search.nodes.cards_home.forEach((home, node) => {
    if (home > most) found.push(node);
    most = Math.max(most, home);
  });
  return found;
}

/** The horizontal axis: moments from the start to `end`, over the pixels `left` to `right`. */
export class TimeAxis {
  private readonly start: number;
  private readonly end: number;

  constructor(
    readonly measure: Measure,
    private readonly isLogarithmic: boolean,
    end: number,
    readonly left: number,
    readonly right: number,
  ) {
    const least = measure === "nodes" ? 1 : 1e-4;
    this.start = isLogarithmic ? least : 0;
    this.end = Math.max(end, 2 * least);
  }

  toPixel(moment: number): number {
    const { start, end } = this;
    const share = this.isLogarithmic
      ? Math.log(Math.max(moment / start, 1)) / Math.log(end / start)
      : moment / end;
    return this.left + Math.min(share, 1) * (this.right - this.left);
  }

  pixelOf(search: RecordedSearch, node: number): number {
    return this.toPixel(momentOf(search, node, this.measure));
  }

  nodeNearest(search: RecordedSearch, pixel: number): number {
    let nearest = 0;
    let least = Infinity;
    for (let node = 0; node < search.size; node++) {
      const distance = Math.abs(this.pixelOf(search, node) - pixel);
      if (distance <= least) [nearest, least] = [node, distance];
    }
    return nearest;
  }

  ticks(): number[] {
    const count = Math.max(2, (this.right - this.left) / 110);
    if (!this.isLogarithmic) {
      const all = ticks(0, this.end, count);
      return this.measure === "nodes" ? all.filter(Number.isInteger) : all;
    }
    const powers = ticks(Math.log10(this.start), Math.log10(this.end), Math.max(count, 5));
    return powers.filter(Number.isInteger).map((power) => 10 ** power);
  }
}

/** For each column of pixels that has events, the lowest and the highest of their values. */
export function spread(
  search: RecordedSearch,
  axis: TimeAxis,
  events: Iterable<number>,
  valueAt: (event: number) => number,
): [x: number, low: number, high: number][] {
  const columns = new Map<number, [x: number, low: number, high: number]>();
  const recorded = unbroken(search);
  for (const event of events) {
    const [newest, value] = [at(search.newest, event), valueAt(event)];
    if (newest >= recorded || !Number.isFinite(value)) continue;
    const x = Math.round(axis.pixelOf(search, newest));
    const column = columns.get(x);
    if (!column) columns.set(x, [x, value, value]);
    else if (value < column[1]) column[1] = value;
    else if (value > column[2]) column[2] = value;
  }
  return [...columns.values()];
}
