import { expect, test } from "vitest";
import { AIRBORNE_ORDER, type Place, Sprite } from "./sprite";

const place = (stack: number, faceUp = true): Place => {
  return { x: 100 * stack, y: 0, stack, depth: 3, faceUp, spread: false };
};

test("a card sent elsewhere in mid-flight turns without a jump and lands at the new place", () => {
  const sprite = new Sprite(0, place(0));
  sprite.moveTo(place(5), 0, 0, 200);
  const midway = sprite.pose(80);
  expect(midway.order).toBeGreaterThan(AIRBORNE_ORDER);
  sprite.moveTo(place(1), 80, 0, 200);
  expect(sprite.pose(80).x).toBe(midway.x);
  expect(sprite.pose(280)).toMatchObject({ x: 100, order: 3, lift: 0 });
  expect([sprite.isMoving(279), sprite.isMoving(280)]).toEqual([true, false]);
});

test("being told the same place again does not restart the flight", () => {
  const sprite = new Sprite(0, place(0));
  sprite.moveTo(place(5), 0, 0, 200);
  sprite.moveTo(place(5), 150, 0, 200);
  expect(sprite.isMoving(200)).toBe(false);
});

test("a card that is let go glides back", () => {
  const sprite = new Sprite(0, place(1));
  sprite.holdAt({ x: 400, y: 50 }, 0);
  sprite.moveTo(place(1), 10, 0, 200);
  expect(sprite.pose(60).x).toBeGreaterThan(100);
  expect(sprite.pose(210)).toMatchObject({ x: 100, y: 0 });
});

test("a drawn card flips on its way, and one that is uncovered does not", () => {
  const [drawn, uncovered] = [new Sprite(0, place(0, false)), new Sprite(1, place(2, false))];
  drawn.moveTo(place(1), 0, 0, 200);
  uncovered.moveTo(place(2), 0, 0, 200);
  expect(drawn.pose(20).turn).toBeLessThan(0.5);
  expect(uncovered.pose(20).turn).toBe(1);
});
