import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { FakeKernel } from "./fake-kernel.test-helper";
import { PATIENCE_MS } from "./request-queue";
import { Session } from "./session";

let kernel: FakeKernel;
let session: Session;
const wasteSize = () => session.stacks[1]?.length;
const pythonStep = () => kernel.read("_state").step;

beforeEach(() => {
  vi.useFakeTimers();
  kernel = new FakeKernel();
  session = new Session(kernel);
  session.subscribe(() => {});
});

afterEach(() => {
  session.close();
  expect(vi.getTimerCount()).toBe(0);
});

test("a legal move shows at once, and gains its face with the answer", () => {
  session.turnStock();
  expect(session.stacks[1]).toEqual([{ id: 99, face: null }]);
  kernel.answerAll();
  expect(session.stacks[1]).toEqual([{ id: 99, face: "card 0" }]);
});

test("gestures faster than the kernel are all made, in order", () => {
  for (let clicks = 0; clicks < 5; clicks++) session.turnStock();
  session.stepBy(-1);
  session.turnStock();
  session.stepBy(-1);
  session.stepBy(-1);
  expect(kernel.inbox).toHaveLength(1);
  kernel.answerAll();
  expect([pythonStep(), wasteSize(), session.cursor.steps.length]).toEqual([3, 3, 5]);
});

test("gestures that a cell overtook are dropped", () => {
  session.turnStock();
  session.turnStock();
  kernel.draw(10, "brisk");
  kernel.answerAll();
  vi.runAllTimers();
  expect([pythonStep(), wasteSize()]).toEqual([10, 10]);
});

test("an unanswered move is taken off the table until Python makes it", () => {
  session.turnStock();
  session.turnStock();
  vi.advanceTimersByTime(PATIENCE_MS);
  session.turnStock();
  expect([wasteSize(), session.requests.silence]).toEqual([0, "busy"]);
  kernel.answerAll();
  expect([pythonStep(), wasteSize(), session.requests.silence]).toEqual([1, 1, null]);
});

test("a channel that throws counts as lost", () => {
  kernel.send = () => {
    throw new Error("Cannot send");
  };
  session.turnStock();
  expect([wasteSize(), session.requests.silence]).toEqual([0, "lost"]);
});

test("a line plays step by step, and pausing moves Python's cursor there", () => {
  kernel.draw(50, "watch");
  vi.advanceTimersByTime(1000);
  expect([wasteSize(), session.watching]).toEqual([3, true]);
  session.togglePlayback();
  kernel.answerAll();
  vi.runAllTimers();
  expect([pythonStep(), wasteSize()]).toEqual([3, 3]);
  session.togglePlayback();
  kernel.answerAll();
  expect([pythonStep(), wasteSize()]).toEqual([50, 4]);
  vi.runAllTimers();
  expect([wasteSize(), kernel.inbox[0]?.type]).toEqual([50, "arrived"]);
});

test("a request during a playback concerns the step on show", () => {
  kernel.draw(50, "watch");
  vi.advanceTimersByTime(1000);
  session.ask({ type: "save" });
  expect(kernel.inbox).toMatchObject([{ type: "goto", step: 3 }]);
  kernel.answerAll();
});

test("play at the end of the line starts it again", () => {
  kernel.draw(20, "jump");
  session.togglePlayback();
  kernel.answerAll();
  expect([pythonStep(), wasteSize(), session.watching]).toEqual([20, 1, true]);
});

test("a move during a playback is made on the position on show", () => {
  kernel.draw(50, "watch");
  vi.advanceTimersByTime(1000);
  session.turnStock();
  kernel.answerAll();
  vi.runAllTimers();
  expect([pythonStep(), wasteSize(), session.cursor.steps.length]).toEqual([4, 4, 4]);
});

test("a line loaded before any view waits to be seen", () => {
  kernel = new FakeKernel();
  kernel.draw(5, "watch");
  session.close();
  session = new Session(kernel);
  vi.runAllTimers();
  expect(wasteSize()).toBe(0);
  session.subscribe(() => {});
  vi.runAllTimers();
  expect(wasteSize()).toBe(5);
});

test("scrubbing shows each step at once and sends only the first and the last", () => {
  kernel.draw(90, "jump");
  const send = vi.spyOn(kernel, "send");
  for (let step = 80; step >= 30; step--) {
    session.goto(step);
    expect(wasteSize()).toBe(step);
  }
  const shown = new Set();
  session.subscribe(() => shown.add(wasteSize()));
  kernel.answerAll();
  expect([pythonStep(), send.mock.calls.length, [...shown]]).toEqual([30, 2, [30]]);
});

test("many moves from a cell are caught up with quickly", () => {
  kernel.draw(100, "brisk");
  vi.advanceTimersByTime(1000);
  expect(wasteSize()).toBeLessThan(100);
  vi.advanceTimersByTime(3000);
  expect(wasteSize()).toBe(100);
});
