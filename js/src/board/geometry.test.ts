import { expect, test } from "vitest";
import type { Layout } from "./data";
import { cardPoint, spreadPoint, stackBox } from "./geometry";

const layout: Layout = {
  width: 400,
  height: 440,
  cardWidth: 60,
  cardHeight: 84,
  strip: 21,
  slots: [[10, 100, 210]],
  tools: [0, 0, 0, 0],
  backdrop: [],
};

test("a fan is roomy until it must close up to stay within its reach", () => {
  expect(cardPoint(layout, 0, 2, 3).y).toBe(142);
  expect(cardPoint(layout, 0, 1, 16).y).toBe(114);
  expect(stackBox(layout, 0, 16)).toEqual({ x: 10, y: 100, width: 60, height: 294 });
  expect(stackBox(layout, 0, 0).height).toBe(84);
});

test.each([1, 9, 68, 103])("a spread of %i cards stays on the table and readable", (count) => {
  const points = Array.from({ length: count }, (_, depth) => spreadPoint(layout, depth, count));
  points.forEach(({ x, y }, depth) => {
    expect([x >= 0, x + 60 <= 400, y >= 0, y + 84 <= 440]).toEqual([true, true, true, true]);
    const next = points[depth + 1];
    if (next) expect(next.x - x >= 30 || next.y - y >= 14).toBe(true);
  });
});
