/** What platanina_widget/scene/wire.py sends, and the board's own view of the cards. */

export type Shape = [
  path: string,
  fill: string,
  stroke: string,
  width: number,
  x: number,
  y: number,
  scaleX: number,
  scaleY: number,
];

export interface Art {
  /** By rank. The path "pip" and the colors of `suitColors` depend on the card's suit. */
  faces: Record<string, Shape[]>;
  coveredFaces: Record<string, Shape[]>;
  back: Shape[];
  pips: Record<string, string>;
  colors: Record<string, string>;
  suitColors: Record<string, Record<string, string>>;
}

export interface StackInfo {
  /** How a move names the stack: "t3", "w", "f". */
  place: string;
  name: string;
  inUse: boolean;
  givesCards: boolean;
  faceUp: "all" | "top" | "none";
  counted: boolean;
  /** What lies under the cards, and what lies over them. */
  mark: Shape[];
  badge: Shape[];
}

export type Area = [x: number, y: number, width: number, height: number];

export interface Layout {
  width: number;
  height: number;
  cardWidth: number;
  cardHeight: number;
  /** The most that a covered card shows. A stack fans down by at most its `reach`. */
  strip: number;
  /** How many covered cards can be read in a fan. */
  readable: number;
  slots: [x: number, y: number, reach: number][];
  tools: Area;
  /** For Redeal and Finish, if `tools` has no room for them. */
  otherTools: Area | null;
  backdrop: Shape[];
}

export interface Scene {
  stacks: StackInfo[];
  fourColorInks: Record<string, string>;
  /** Both lists run from the tallest layout to the shortest. */
  wide: [Layout, ...Layout[]];
  narrow: [Layout, ...Layout[]];
  /** For a table that stands beside others: in place of those two, whichever fits its room best. */
  tiles: Layout[];
}

/** Each stack from bottom to top: "9H", or null for an unknown card. */
export type Faces = (string | null)[][];

export type Step = [
  move: string,
  card: string | null,
  /** Source, target, source, target...: each pair moves one top card. */
  transfers: number[],
  revealed: [stack: number, depth: number, face: string][],
  passesLeft: number,
  dealsLeft: number,
  /** The move by its cards. Only a table's line has it. */
  words?: string,
];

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
