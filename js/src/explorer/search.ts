import type { TraceData } from "./data";

/** Outcomes, numbered as in solver/trace_log.py. */
export const OUTCOMES = ["open", "expanded", "dead_end", "seen_before", "pruned", "win"] as const;
export const WIN = OUTCOMES.indexOf("win");

/** Stands for no parent, no phase, no reason or no count of visits. */
export const NONE = -1;

/** Reads a column. Every index here comes from another column, so it is always in range. */
export const at = (column: ArrayLike<number>, row: number): number => column[row] as number;

/** A copy, since a buffer inside a message need not be aligned. */
const bytes = ({ buffer, byteOffset, byteLength }: DataView): ArrayBuffer =>
  buffer.slice(byteOffset, byteOffset + byteLength) as ArrayBuffer;

export interface NodeState {
  outcome: number;
  reason: string | undefined;
  score: number;
  visits: number;
}

/** One recorded search, which can be wound to any of its events. */
export class Search {
  readonly parent: Int32Array;
  readonly order: Float64Array;
  readonly seconds: Float32Array;
  readonly home: Uint8Array;
  readonly phase: Int32Array;
  /** The number of moves from the root. */
  readonly depth: Int32Array;
  readonly eventNode: Int32Array;
  readonly birth: Int32Array;
  /** Each node's outcome as of the current event. */
  readonly outcome: Uint8Array;

  /** The latest event that has happened. */
  event = NONE;
  /** How many nodes exist by then. They are born in the order of their numbers. */
  born = 0;

  private readonly moves: Uint16Array;
  private readonly movesEnd: Int32Array;
  private readonly eventOutcome: Uint8Array;
  private readonly eventReason: Int32Array;
  private readonly eventScore: Float64Array;
  private readonly eventVisits: Int32Array;
  private readonly latestEvent: Int32Array;

  constructor(readonly data: TraceData) {
    const { nodes, events } = data;
    this.parent = new Int32Array(bytes(nodes.parent));
    this.order = new Float64Array(bytes(nodes.order));
    this.seconds = new Float32Array(bytes(nodes.seconds));
    this.home = new Uint8Array(bytes(nodes.home));
    this.phase = new Int32Array(bytes(nodes.phase));
    this.movesEnd = new Int32Array(bytes(nodes.movesEnd));
    this.moves = new Uint16Array(bytes(data.moves));
    this.eventNode = new Int32Array(bytes(events.node));
    this.eventOutcome = new Uint8Array(bytes(events.outcome));
    this.eventReason = new Int32Array(bytes(events.reason));
    this.eventScore = new Float64Array(bytes(events.score));
    this.eventVisits = new Int32Array(bytes(events.visits));

    this.depth = new Int32Array(this.size);
    for (let node = 1; node < this.size; node++) {
      const moves = at(this.movesEnd, node) - at(this.movesEnd, node - 1);
      this.depth[node] = at(this.depth, at(this.parent, node)) + moves;
    }
    this.birth = new Int32Array(this.size);
    for (let event = this.lastEvent; event >= 0; event--) {
      this.birth[at(this.eventNode, event)] = event;
    }
    this.outcome = new Uint8Array(this.size);
    this.latestEvent = new Int32Array(this.size);
    this.windTo(this.lastEvent);
  }

  get size(): number {
    return this.parent.length;
  }

  get lastEvent(): number {
    return this.eventNode.length - 1;
  }

  windTo(target: number): void {
    if (target < this.event) {
      this.event = NONE;
      this.born = 0;
    }
    while (this.event < target) {
      const node = at(this.eventNode, ++this.event);
      this.latestEvent[node] = this.event;
      this.outcome[node] = at(this.eventOutcome, this.event);
      this.born = Math.max(this.born, node + 1);
    }
  }

  state(node: number): NodeState {
    const event = at(this.latestEvent, node);
    return {
      outcome: at(this.eventOutcome, event),
      reason: this.data.reasons[at(this.eventReason, event)],
      score: at(this.eventScore, event),
      visits: at(this.eventVisits, event),
    };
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
    for (let step = node; step !== NONE; step = at(this.parent, step)) path.push(step);
    return path.reverse();
  }

  /** The deepest node that lies on the way to both. */
  fork(one: number, other: number): number {
    let [a, b] = [one, other];
    while (a !== b) {
      if (a > b) a = at(this.parent, a);
      else b = at(this.parent, b);
    }
    return a;
  }
}
