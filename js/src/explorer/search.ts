import { bisectLeft, bisectRight } from "d3-array";
import type { ColumnData, EventColumn, Findings, NodeColumn, TraceData } from "./data";

/** Outcomes, numbered as in solver/trace/schema.py. */
export const OUTCOMES = ["open", "expanded", "dead_end", "seen_before", "pruned", "win"] as const;
export const OPEN = OUTCOMES.indexOf("open");
export const SEEN_BEFORE = OUTCOMES.indexOf("seen_before");
export const WIN = OUTCOMES.indexOf("win");
const TRIED = [OUTCOMES.indexOf("expanded"), OUTCOMES.indexOf("dead_end")];

/** What the solver has proved of a node, numbered as in study/searches/labels.py. */
export const VERDICTS = ["isUnknown", "isWinnable", "isLost"] as const;
export const [UNKNOWN, WINNABLE, LOST] = [0, 1, 2];

/** Stands for no parent, no phase, no reason or no count of visits. */
export const NONE = -1;

/** Reads a column. Every index here comes from another column, so it is always in range. */
export const at = (column: ArrayLike<number>, row: number): number => column[row] as number;

const ARRAYS = { B: Uint8Array, H: Uint16Array, i: Int32Array, f: Float32Array, d: Float64Array };

type Column = InstanceType<(typeof ARRAYS)[keyof typeof ARRAYS]>;

/** A copy, since a buffer inside a message need not be aligned. */
function readColumn({ type, bytes: { buffer, byteOffset, byteLength } }: ColumnData): Column {
  return new ARRAYS[type](buffer.slice(byteOffset, byteOffset + byteLength) as ArrayBuffer);
}

function readTable<Name extends string>(table: Record<Name, ColumnData>): Record<Name, Column> {
  const columns = Object.entries<ColumnData>(table).map(([name, data]) => [name, readColumn(data)]);
  return Object.fromEntries(columns);
}

/** One recorded search, which can be wound to any of its events. */
export class RecordedSearch {
  readonly nodes: Record<NodeColumn, Column>;
  readonly events: Record<EventColumn, Column>;
  readonly values: [name: string, column: Column][];
  /** The events at which a node was taken from the frontier. */
  readonly expansions: number[] = [];
  /** For each event, the newest node and the number of open ones once it has happened. */
  readonly newest: Int32Array;
  readonly frontierSize: Int32Array;
  isLinked: boolean;
  findings: Findings = { verdict: "", remarks: [], labels: "", answers: [] };
  /** The number of moves from the root. */
  readonly depth: Int32Array;
  readonly birth: Int32Array;
  /** Each node's outcome as of the current event. */
  readonly outcome: Uint8Array;

  /** The latest event that has happened. */
  event = NONE;
  /** How many nodes exist by then. They are born in the order of their numbers. */
  born = 0;

  /** Whether wins wait in the frontier, as in A*: the last event then takes an earlier win. */
  private readonly takesWins: boolean;
  private readonly moves: Column;
  private readonly movesEnd: Int32Array;
  private readonly latestEvent: Int32Array;

  constructor(readonly data: TraceData) {
    this.nodes = readTable(data.nodes);
    this.events = readTable(data.events);
    this.moves = readColumn(data.moves);
    this.values = data.values.map(([name, column]) => [name, readColumn(column)]);
    this.isLinked = data.isLinked;

    this.depth = new Int32Array(this.size);
    this.movesEnd = new Int32Array(this.size);
    for (let node = 1; node < this.size; node++) {
      const moves = at(this.nodes.move_count, node);
      this.depth[node] = at(this.depth, at(this.nodes.parent, node)) + moves;
      this.movesEnd[node] = at(this.movesEnd, node - 1) + moves;
    }
    this.birth = new Int32Array(this.size);
    for (let event = this.lastEvent; event >= 0; event--) {
      this.birth[at(this.events.node, event)] = event;
    }
    const { lastEvent, events } = this;
    this.takesWins =
      events.outcome[lastEvent] === WIN && at(this.birth, at(events.node, lastEvent)) < lastEvent;
    this.outcome = new Uint8Array(this.size);
    this.latestEvent = new Int32Array(this.size);
    this.newest = new Int32Array(this.lastEvent + 1);
    this.frontierSize = new Int32Array(this.lastEvent + 1);
    for (let event = 0, open = 0; event <= this.lastEvent; event++) {
      const node = at(this.events.node, event);
      const wasOpen = node < this.born && this.isInFrontier(node);
      this.windTo(event);
      const isTaken =
        TRIED.includes(at(this.outcome, node)) || (this.takesWins && event === lastEvent);
      if (wasOpen && isTaken) this.expansions.push(event);
      open += Number(this.isInFrontier(node)) - Number(wasOpen);
      this.newest[event] = this.born - 1;
      this.frontierSize[event] = open;
    }
  }

  get size(): number {
    return this.nodes.parent.length;
  }

  get lastEvent(): number {
    return this.events.node.length - 1;
  }

  windTo(target: number): void {
    if (target < this.event) {
      this.event = NONE;
      this.born = 0;
    }
    while (this.event < target) {
      const node = at(this.events.node, ++this.event);
      this.latestEvent[node] = this.event;
      this.outcome[node] = at(this.events.outcome, this.event);
      this.born = Math.max(this.born, node + 1);
    }
  }

  verdictOf(node: number): number {
    return Number(this.findings.labels[node] ?? UNKNOWN);
  }

  answerAbout(node: number): Findings["answers"][number] | undefined {
    return this.findings.answers.find((answer) => answer.node === node);
  }

  isInFrontier(node: number): boolean {
    const isWaitingWin = this.takesWins && this.eventOf(node) !== this.lastEvent;
    return this.outcome[node] === OPEN || (this.outcome[node] === WIN && isWaitingWin);
  }

  /** The node's latest event, as of the current one. */
  eventOf(node: number): number {
    return at(this.latestEvent, node);
  }

  /** What a column of the events holds for the node, as of the current event. */
  value(column: EventColumn, node: number): number {
    return at(this.events[column], this.eventOf(node));
  }

  /** The node that is expanded next, if it exists by now. */
  nextExpanded(): number | undefined {
    const event = this.expansions[bisectRight(this.expansions, this.event)];
    const node = this.events.node[event ?? NONE];
    return node !== undefined && node < this.born ? node : undefined;
  }

  /** The nearest moment, later (1) or earlier (-1), that is just before an expansion or the end. */
  expansionFrom(direction: number): number | undefined {
    const { expansions, event, lastEvent } = this;
    const index =
      direction > 0 ? bisectRight(expansions, event + 1) : bisectLeft(expansions, event + 1) - 1;
    const found = expansions[index];
    if (found !== undefined) return found - 1;
    return direction > 0 && event < lastEvent ? lastEvent : undefined;
  }

  /** How many of the nodes born so far have each outcome. */
  tally(): Int32Array {
    const counts = new Int32Array(OUTCOMES.length);
    for (let node = 0; node < this.born; node++) {
      const outcome = at(this.outcome, node);
      counts[outcome] = at(counts, outcome) + 1;
    }
    return counts;
  }

  /** The moves from the node's parent, with repeats counted: "draw ×3 w-f". */
  movesTo(node: number): string {
    if (node === 0) return "";
    const codes = this.moves.subarray(at(this.movesEnd, node - 1), at(this.movesEnd, node));
    const runs: string[] = [];
    let start = 0;
    codes.forEach((code, index) => {
      if (codes[index + 1] === code) return;
      const repeats = index + 1 - start;
      runs.push(`${this.data.moveNames[code]}${repeats > 1 ? ` ×${repeats}` : ""}`);
      start = index + 1;
    });
    return runs.join(", ");
  }

  /** The nodes from the root to this one. */
  path(node: number): number[] {
    const path: number[] = [];
    for (let step = node; step !== NONE; step = at(this.nodes.parent, step)) path.push(step);
    return path.reverse();
  }

  /** The deepest node that lies on the way to both. */
  fork(one: number, other: number): number {
    let [a, b] = [one, other];
    while (a !== b) {
      if (a > b) a = at(this.nodes.parent, a);
      else b = at(this.nodes.parent, b);
    }
    return a;
  }
}
