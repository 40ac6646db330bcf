import { expect, test } from "vitest";
import { Cursor } from "./cursor";
import type { Step } from "./data";

const START = [[null, null], [], ["AH"], []];
const DRAW: Step = ["draw", "2C", [0, 1], [[1, 0, "2C"]], 0, 0];
const HOME_AND_REFILL: Step = ["t1-f", "AH", [2, 3, 0, 2], [[2, 0, "9S"]], 0, 0];
const WASTE_HOME: Step = ["w-f", "2C", [1, 3], [], 0, 0];

const ids = (cursor: Cursor) => cursor.stacks.map((cards) => cards.map(({ id }) => id));

test("steps run forwards and backwards, and cards keep their ids", () => {
  const cursor = new Cursor(START);
  cursor.follow([DRAW, HOME_AND_REFILL]);
  expect(cursor.seek(2).map(({ face }) => face)).toEqual(["2C", "AH", "9S"]);
  expect(ids(cursor)).toEqual([[], [1], [0], [2]]);
  cursor.seek(-5);
  expect([cursor.step, ids(cursor)]).toEqual([0, ids(new Cursor(START))]);
});

test("following another line backs up only to where the two part", () => {
  const cursor = new Cursor(START);
  cursor.follow([DRAW, HOME_AND_REFILL]);
  cursor.seek(2);
  cursor.follow([DRAW, WASTE_HOME]);
  expect(cursor.step).toBe(1);
  cursor.seek(99);
  expect(ids(cursor)).toEqual([[0], [], [2], [1]]);
});
