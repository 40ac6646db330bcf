import type { MarkData } from "../protocol.generated";
import type { Layout, Stacks } from "./data";
import type { Glow, Tag } from "./painter";

/** The glows for Python's marks. A card that is out of sight in its stack gets a tag. */
export function highlightsOf(marks: readonly MarkData[], lying: Stacks, layout: Layout) {
  const stacks = new Map<number, Glow>();
  const cards = new Map<number, Glow>();
  const tags = new Map<number, Tag>();
  for (const [stack, depth, glow, face] of marks) {
    const card = depth == null ? undefined : lying[stack]?.[depth];
    if (depth == null) stacks.set(stack, glow);
    if (!card) continue;
    cards.set(card.id, glow);
    const isFanned = Boolean(layout.slots[stack]?.[2]);
    const isInSight = card.face && (isFanned || card === lying[stack]?.at(-1));
    if (face && !isInSight) tags.set(card.id, { face, glow });
  }
  return { stacks, cards, tags };
}
