import type { Step } from "../board/data";
import type { NodeSteps } from "./data";
import { at, type RecordedSearch } from "./search";

/** As `MOST_ASKED` in widgets/explorer/widget.py. */
const MOST_ASKED = 2000;
const EVENTS_AHEAD = 200;

/** The lines that lead to a search's nodes. Only Python knows the rules, so it works them out. */
export class Lines {
  private readonly steps = new Map<number, Step[]>([[0, []]]);

  constructor(private readonly search: RecordedSearch) {
    this.learn(search.data.steps);
  }

  learn(steps: NodeSteps): void {
    for (const [node, own] of steps) this.steps.set(node, own);
  }

  /** The steps from the root to the node, if they are all known. */
  to(node: number): Step[] | undefined {
    if (!this.steps.has(node)) return undefined;
    return this.search.path(node).flatMap((each) => this.steps.get(each) ?? []);
  }

  /** What to ask for to show the node, and the next events too if the search is being played. */
  missing(node: number, lookAhead: boolean): number[] {
    const { nodes, events, event } = this.search;
    const { parent } = nodes;
    const coming = lookAhead ? events.node.subarray(event, event + EVENTS_AHEAD) : [];
    const missing = new Set<number>();
    for (const goal of [node, ...coming]) {
      const branch: number[] = [];
      for (let each = goal; !this.steps.has(each) && !missing.has(each); each = at(parent, each)) {
        branch.push(each);
      }
      // Ancestors first, so that the way to a known node is always known.
      for (const each of branch.reverse()) missing.add(each);
    }
    return [...missing].slice(0, MOST_ASKED);
  }
}
