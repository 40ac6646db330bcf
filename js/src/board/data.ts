/** What platanina_widget/scene/wire.py sends, and the board's own view of the cards. */
export type {
  Area,
  Art,
  Faces,
  LayoutData as Layout,
  Scene,
  Shape,
  StackInfo,
  Step,
} from "../protocol.generated";

/** A card keeps its `id` for a whole game, and gains its face when that becomes known. */
export interface Card {
  readonly id: number;
  face: string | null;
}

export type Stacks = readonly (readonly Card[])[];

export const STOCK = 0;
export const WASTE = 1;
export const FIRST_PILE = 10;

export function isFoundation(stack: number): boolean {
  return stack > WASTE && stack < FIRST_PILE;
}
