import { describe, expect, test } from "vitest";
import type { Step } from "../board/data";
import type { ColumnData, TraceData } from "./data";
import { Exploration } from "./exploration";
import { frontierOf } from "./frontier";
import { Occupancy } from "./labels";
import { Lines } from "./lines";
import { movesTakenBack, speedFor } from "./playback";
import { records, spread, TimeAxis } from "./progress";
import { at, RecordedSearch } from "./search";

const [OPEN, EXPANDED, DEAD_END, WIN] = [0, 1, 2, 5];

/** A column at an odd address, as it may lie in a message. */
function column(values: ArrayLike<number>): ColumnData {
  const bytes = Uint8Array.from([0, ...new Uint8Array(Float64Array.from(values).buffer)]);
  return { type: "d", bytes: new DataView(bytes.buffer, 1) };
}

/** Every node is one move from its parent, and by default has a single event. */
function searchOf(
  parents: number[],
  events?: [number, number][],
  wins: number[] = [],
): RecordedSearch {
  const log = events ?? parents.map((_, node) => [node, OPEN] as const);
  const numbers = parents.map((_, node) => node);
  const data: TraceData = {
    label: "",
    facts: [],
    note: "",
    totalNodes: parents.length,
    totalSeconds: 1,
    nodes: {
      parent: column(parents),
      order: column(numbers),
      seconds: column(numbers.map(() => 0)),
      cards_home: column(numbers.map((node) => [0, 1, 3, 2, 1, 4][node] ?? 0)),
      phase: column(numbers.map((node) => (node ? Number(node > 3) : -1))),
      same_as: column(numbers.map(() => -1)),
      move_count: column(numbers.map((node) => Math.min(node, 1))),
    },
    events: {
      node: column(log.map(([node]) => node)),
      outcome: column(log.map(([, outcome]) => outcome)),
      reason: column(log.map(() => -1)),
      score: column(log.map((_, event) => event)),
      visits: column(log.map(() => -1)),
    },
    values: [["f", column(log.map(([node]) => 10 - node))]],
    isLinked: true,
    captions: [],
    texts: { reason: [], phase: [] },
    moves: column(new Uint16Array(parents.length - 1)),
    moveNames: ["draw"],
    wins,
    winningPath: [],
    steps: [],
  };
  return new RecordedSearch(data);
}

// 0 has the children 1 and 4. Under 1 lie the dead ends 2 and 3, and under 4 the win, 5.
const small = () =>
  searchOf(
    [-1, 0, 1, 1, 0, 4],
    [
      [0, EXPANDED],
      [1, OPEN],
      [1, EXPANDED],
      [2, DEAD_END],
      [3, DEAD_END],
      [4, EXPANDED],
      [5, WIN],
    ],
    [5],
  );

function explore(search: RecordedSearch): Exploration {
  const exploration = new Exploration(search, () => {});
  exploration.resize({ width: 400, height: 300 });
  return exploration;
}

describe("a search", () => {
  test("is wound both ways", () => {
    const search = small();
    expect([...search.tally()]).toEqual([0, 3, 2, 0, 0, 1]);
    search.windTo(1);
    expect([search.born, search.value("outcome", 1), search.value("score", 1)]).toEqual([
      2,
      OPEN,
      1,
    ]);
    search.windTo(3);
    expect([...search.tally()]).toEqual([0, 2, 1, 0, 0, 0]);
  });

  test("knows how far it backed up", () => {
    const search = small();
    const takenBack = [0, 1, 2, 3, 4, 5, 6].map((event) => {
      search.windTo(event);
      return movesTakenBack(search);
    });
    expect(takenBack).toEqual([0, 0, 0, 0, 1, 2, 0]);
  });

  test("plays faster the longer it is", () => {
    expect([10, 3000, 1e8].map(speedFor)).toEqual([4, 60, 50_000]);
  });
});

describe("the tree", () => {
  test("is walked sideways across subtrees, and down towards the win", () => {
    const { layout } = explore(small());
    expect([layout.beside(3, 1), layout.beside(3, -1), layout.beside(5, 1)]).toEqual([
      5,
      2,
      undefined,
    ]);
    expect([layout.mainChild(0), layout.mainChild(5)]).toEqual([4, undefined]);
  });

  test("folds what holds no win, and unfolds for a selection", () => {
    const exploration = explore(small());
    exploration.foldFailures(true);
    expect([...exploration.layout.shownAs]).toEqual([0, 1, 1, 1, 4, 5]);
    exploration.windTo(4);
    expect(exploration.pixelOf(exploration.selected)).toEqual(exploration.pixelOf(1));
    exploration.select(2);
    expect([...exploration.layout.shownAs]).toEqual([0, 1, 2, 3, 4, 5]);
  });

  test("offers no node before its birth, unless it is asked for by number", () => {
    const exploration = explore(small());
    const [x, y] = exploration.pixelOf(5);
    expect(exploration.nodeNear(x, y, 5)).toBe(5);
    exploration.windTo(1);
    expect(exploration.nodeNear(x, y, 5)).toBeUndefined();
    exploration.select(5);
    expect(exploration.search.born).toBe(6);
  });

  const wide = [-1, ...Array<number>(5000).fill(0)];
  const deep = Array.from({ length: 50_000 }, (_, node) => node - 1);
  test.each([
    ["a root alone", [-1]],
    ["a wide one", wide],
    ["a deep one", deep],
  ])("keeps the selection in view at any zoom: %s", (_, parents) => {
    const exploration = explore(searchOf(parents));
    for (const factor of [1, 1e9, 1e9, 1e-9]) {
      exploration.zoom(factor);
      for (const node of [parents.length - 1, 0]) {
        exploration.select(node);
        expect(exploration.pixelOf(node).map((pixel) => pixel > 0 && pixel < 400)).toEqual([
          true,
          true,
        ]);
      }
    }
    expect(exploration.camera.showsAll).toBe(true);
  });

  test("zooms about the pointer", () => {
    const exploration = explore(searchOf(wide));
    const before = exploration.pixelOf(1234);
    exploration.zoom(20, before);
    expect(exploration.pixelOf(1234)[0]).toBeCloseTo(before[0]);
    expect(exploration.camera.showsAll).toBe(false);
  });
});

test("only the unknown part of a line is asked for, from the top down", () => {
  const search = small();
  const lines = new Lines(search);
  const step = (move: string): Step => [move, null, [], [], 0, 0];
  expect([lines.to(3), lines.missing(3, false)]).toEqual([undefined, [1, 3]]);
  lines.learn([
    [1, [step("draw"), step("w-f")]],
    [3, [step("t1-f")]],
  ]);
  expect(lines.to(3)?.map(([move]) => move)).toEqual(["draw", "w-f", "t1-f"]);
  search.windTo(2);
  expect(lines.missing(3, true)).toEqual([2, 4, 5]);
});

describe("the chart", () => {
  test("finds the records and the spread", () => {
    expect(records(small())).toEqual([0, 1, 2, 5]);
    const search = small();
    const cardsHome = (event: number) => at(search.nodes.cards_home, at(search.events.node, event));
    expect(spread(search, new TimeAxis("nodes", false, 7, 0, 1), search.birth, cardsHome)).toEqual([
      [0, 0, 3],
      [1, 1, 4],
    ]);
  });

  test("has a logarithmic axis", () => {
    const axis = new TimeAxis("nodes", true, 1000, 0, 300);
    expect(axis.ticks()).toEqual([1, 10, 100, 1000]);
    expect(axis.toPixel(10)).toBeCloseTo(100);
    expect(axis.nodeNearest(small(), 48)).toBe(2);
  });
});

describe("the frontier", () => {
  // The root has the children 1 to 3, and then 2 is expanded.
  const wide = () =>
    searchOf(
      [-1, 0, 0, 0, 2],
      [
        [0, OPEN],
        [0, EXPANDED],
        [1, OPEN],
        [2, OPEN],
        [3, OPEN],
        [2, EXPANDED],
        [4, OPEN],
      ],
    );

  test("is stepped through from one expansion to the next, both ways", () => {
    const exploration = explore(wide());
    const moments = [-1, -1, -1, 1, 1].map((direction) => {
      exploration.stepByExpansion(direction);
      return [exploration.search.event, exploration.selected];
    });
    expect(moments).toEqual([
      [4, 2],
      [0, 0],
      [0, 0],
      [4, 2],
      [6, 4],
    ]);
    expect([...exploration.search.frontierSize]).toEqual([1, 0, 1, 2, 3, 2, 3]);
  });

  test("lists the next node even when it is not among the first", () => {
    const exploration = explore(wide());
    exploration.windTo(4);
    exploration.adjust({ isDescending: true });
    expect(frontierOf(exploration, 1)).toEqual([[3, 2], 3]);
  });
});

test("one phase is shown as it ended, and selecting a node of another goes there", () => {
  const exploration = explore(small());
  const shown = () => [0, 1, 2, 3, 4, 5].filter((node) => exploration.layout.isShown(node));
  exploration.showPhase(0);
  expect([shown(), exploration.search.born]).toEqual([[0, 1, 2, 3], 4]);
  exploration.select(5);
  expect(shown()).toEqual([0, 4, 5]);
});

test("a label may not overlap another, or leave the view", () => {
  const room = new Occupancy({ width: 100, height: 100 });
  room.take({ x: 20, y: 20, width: 40, height: 12 });
  const isFree = ([x, y]: [number, number]) => room.isFree({ x, y, width: 20, height: 12 });
  expect([isFree([50, 28]), isFree([60, 20]), isFree([20, 32]), isFree([90, 0])]).toEqual([
    false,
    true,
    true,
    false,
  ]);
});
