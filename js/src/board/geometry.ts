/** Where cards lie, in a layout's own units. */
import type { Area, Layout } from "./data";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

const EDGE = 1.2;
const SPREAD_MARGIN = 16;
/** Enough of a card's width to read "10" and a suit. */
const SPREAD_SHOWN = 0.56;

export function cardPoint(layout: Layout, stack: number, depth: number, count: number): Point {
  const [x = 0, y = 0, reach = 0] = layout.slots[stack] ?? [];
  if (reach) return { x, y: y + depth * Math.min(layout.strip, reach / Math.max(count - 1, 1)) };
  // A squared stack shows its thickness.
  return { x, y: y - EDGE * (Math.min(depth, 2) + Math.floor(depth / 20)) };
}

/** A card of a stack that is laid out in rows over the whole table. */
export function spreadPoint(layout: Layout, depth: number, count: number): Point {
  const pitchX = layout.cardWidth * SPREAD_SHOWN;
  const room = layout.width - 2 * SPREAD_MARGIN - layout.cardWidth;
  const columns = Math.min(count, Math.floor(room / pitchX) + 1);
  const rowsBelow = Math.ceil(count / columns) - 1;
  const roomBelow = layout.height - 4 * SPREAD_MARGIN - layout.cardHeight;
  const pitchY = Math.min(layout.cardHeight + 10, roomBelow / Math.max(rowsBelow, 1));
  return {
    x: (layout.width - layout.cardWidth + (2 * (depth % columns) - columns + 1) * pitchX) / 2,
    y: SPREAD_MARGIN + Math.floor(depth / columns) * pitchY,
  };
}

/**
 * The layout that has the largest cards in this room, and its width there. It must leave `covered`
 * cards of a pile readable. A tie goes to the taller layout.
 */
export function bestFit(
  layouts: readonly Layout[],
  room: { width: number; height: number },
  covered: number,
): [Layout, number] | undefined {
  const scale = (each: Layout) => Math.min(room.width / each.width, room.height / each.height);
  const card = (each: Layout) => Math.round(each.cardWidth * scale(each));
  const lack = (each: Layout) => Math.max(covered - each.readable, 0);
  const [best] = [...layouts].sort(
    (a, b) => lack(a) - lack(b) || card(b) - card(a) || b.height - a.height,
  );
  return best && [best, Math.floor(best.width * scale(best))];
}

/** The layout drawn out to a greater height. The cards keep their size, and the fans open wider. */
export function stretched(layout: Layout, factor: number): Layout {
  const centered = (y: number, height: number): number => (y + height / 2) * factor - height / 2;
  const area = ([x, y, width, height]: Area): Area => [x, centered(y, height), width, height];
  return {
    ...layout,
    height: layout.height * factor,
    strip: layout.strip * factor,
    slots: layout.slots.map(([x, y, reach]) => [x, centered(y, layout.cardHeight), reach * factor]),
    tools: area(layout.tools),
    otherTools: layout.otherTools && area(layout.otherTools),
  };
}

export function cardBox(layout: Layout, point: Point): Box {
  return { x: point.x, y: point.y, width: layout.cardWidth, height: layout.cardHeight };
}

/** The stack's top card, or its empty place. */
export function topBox(layout: Layout, stack: number, count: number): Box {
  return cardBox(layout, cardPoint(layout, stack, Math.max(count - 1, 0), count));
}

/** All that the stack covers. */
export function stackBox(layout: Layout, stack: number, count: number): Box {
  const bottom = cardPoint(layout, stack, 0, count);
  const top = topBox(layout, stack, count);
  const height = Math.abs(top.y - bottom.y) + top.height;
  return { ...top, y: Math.min(top.y, bottom.y), height };
}

export function overlap(one: Box, other: Box): number {
  const width = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const height = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return Math.max(width, 0) * Math.max(height, 0);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

export function between(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}
