/** The numbers that a node carries, by which it can be labeled, colored, sorted and found. */
import { at, NONE, type RecordedSearch } from "./search";
import type { Wording } from "./wording";

export interface Quantity {
  /** Equal for the same quantity in two searches. A solver's name cannot pass for one of ours. */
  id: string;
  name: string;
  /** Whether the solver recorded it, or it follows from the tree. */
  isRecorded: boolean;
  /** The value of an event's node from that event on; NaN if it has none. */
  atEvent(event: number): number;
  /** As of the current event. */
  of(node: number): number;
  /** Of its finite values over the whole search. */
  range: [low: number, high: number];
}

export function quantitiesOf(search: RecordedSearch, wording: Wording): Quantity[] {
  const { events, nodes, depth } = search;
  const quantity = (id: string, name: string, atEvent: Quantity["atEvent"], isRecorded = true) => {
    const range: Quantity["range"] = [Infinity, -Infinity];
    for (let event = 0; event <= search.lastEvent; event++) {
      const value = atEvent(event);
      if (!Number.isFinite(value)) continue;
      range[0] = Math.min(range[0], value);
      range[1] = Math.max(range[1], value);
    }
    const of = (node: number) => atEvent(search.eventOf(node));
    return { id, name, isRecorded, atEvent, of, range };
  };
  const visits = (event: number) =>
    events.visits[event] === NONE ? NaN : at(events.visits, event);
  const ofNode = (column: ArrayLike<number>) => (event: number) =>
    at(column, at(events.node, event));
  return [
    quantity("score", wording.say("score"), (event) => at(events.score, event)),
    quantity("visits", wording.say("visits"), visits),
    ...search.values.map(([name, column]) => quantity(`:${name}`, name, (e) => at(column, e))),
    quantity("cardsHome", wording.say("cardsHome"), ofNode(nodes.cards_home), false),
    quantity("depth", wording.say("depth"), ofNode(depth), false),
  ].filter(({ id, range }) => id.startsWith(":") || range[0] <= range[1]);
}

/** From dark blue to yellow, in steps of lightness, so that the color-blind can read it too. */
export const RAMP = ["#3b2f80", "#39558c", "#2e768e", "#23958b", "#2fb47c", "#6ccd5a", "#c2df23"];

/** The value's place in `RAMP`, or NONE if the node has none. */
export function shadeOf({ of, range: [low, high] }: Quantity, node: number): number {
  const value = of(node);
  if (Number.isNaN(value)) return NONE;
  const share = high > low ? (value - low) / (high - low) : 0;
  return Math.round(Math.max(0, Math.min(share, 1)) * (RAMP.length - 1));
}
