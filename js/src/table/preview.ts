import type { Card, Stacks } from "../board/data";
import type { Effect } from "./request-queue";

/** The cards as the unanswered gestures will leave them, as far as that can be told. */
export interface Preview {
  stacks: Stacks;
  /** The moves that are shown as made. */
  moves: { source: number; target: number; card: Card }[];
  /** If not, the player cannot know what a further move would be made on. */
  isKnown: boolean;
}

/** `shown` is the step that the latest jump leads to, if there is one among the effects. */
export function preview(shown: Stacks, effects: readonly Effect[]): Preview {
  const steps = [shown];
  const moves: Preview["moves"] = [];
  const known = (isKnown: boolean): Preview => ({ stacks: steps.at(-1) ?? shown, moves, isKnown });
  for (const effect of effects.slice(effects.lastIndexOf("jump") + 1)) {
    if (effect === "undo" && moves.pop()) {
      steps.pop();
      continue;
    }
    if (typeof effect === "string") return known(false);
    const { source, target, card } = effect;
    const before = steps.at(-1) ?? shown;
    const top = before[source]?.at(-1);
    if (!top || (card && card !== top)) return known(false);
    moves.push({ source, target, card: top });
    steps.push(
      before.map((cards, stack) =>
        stack === source ? cards.slice(0, -1) : stack === target ? [...cards, top] : cards,
      ),
    );
  }
  return known(true);
}
