import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { FakeKernel } from "./fake-kernel.test-helper";
import { PATIENCE_MS, QUIET_MS } from "./request-queue";
import { Selection } from "./selection";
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

test("gestures that a cell overtook are dropped, and counted", () => {
  session.turnStock();
  session.turnStock();
  kernel.draw(10, "brisk");
  kernel.answerAll();
  vi.runAllTimers();
  expect([pythonStep(), wasteSize(), session.requests.dropped]).toEqual([10, 10, 2]);
  session.turnStock();
  expect(session.requests.dropped).toBe(0);
});

test("moves stay on the table while they wait, and are all made", () => {
  session.turnStock();
  session.turnStock();
  vi.advanceTimersByTime(PATIENCE_MS);
  session.turnStock();
  session.undo();
  session.turnStock();
  expect([wasteSize(), session.requests.silence, session.isWaiting]).toEqual([3, "busy", false]);
  kernel.answerAll();
  expect([pythonStep(), wasteSize(), session.requests.silence]).toEqual([3, 3, null]);
});

test("a move after two undos waits its turn", () => {
  kernel.draw(5, "jump");
  session.undo();
  vi.advanceTimersByTime(PATIENCE_MS);
  session.undo();
  session.turnStock();
  expect(wasteSize()).toBe(4);
  kernel.answerAll();
  expect([pythonStep(), session.cursor.steps.length]).toEqual([4, 4]);
});

test("behind a change that cannot be shown, the cards wait at once and take no gesture", () => {
  kernel.become("running");
  const send = vi.spyOn(kernel, "send");
  session.ask({ type: "deal" });
  expect(session.isWaiting).toBe(true);
  session.ask({ type: "deal" });
  session.turnStock();
  session.undo();
  kernel.answerAll();
  expect([send.mock.calls.length, session.isWaiting]).toEqual([1, false]);
});

test("a queued move lapses, with all that follow it, if its card is not where it was", () => {
  kernel.draw(2, "jump");
  const selection = new Selection(session, () => {});
  session.ask({ type: "hint" });
  selection.pick(1);
  selection.putOn(0);
  session.turnStock();
  const { id = "" } = kernel.inbox.shift() ?? {};
  kernel.draw(1, "jump", { id, stale: false, serial: 9, file: null, library: null });
  expect([kernel.inbox, session.requests.dropped, wasteSize()]).toEqual([[], 2, 3]);
});

test("an unanswered request is sent again under its id, until it is answered", () => {
  kernel.become("ready");
  session.turnStock();
  const [lost] = kernel.inbox.splice(0);
  vi.advanceTimersByTime(4 * PATIENCE_MS);
  expect([kernel.resent, session.requests.silence]).toEqual([[lost, lost], "reconnecting"]);
  kernel.inbox.push(...kernel.resent.splice(1));
  kernel.answerAll();
  expect([wasteSize(), session.requests.silence, vi.getTimerCount()]).toEqual([1, null, 0]);
});

test("a busy kernel is not pestered, and the reason for a silence follows the connection", () => {
  session.turnStock();
  vi.advanceTimersByTime(60_000);
  expect([kernel.resent, session.requests.silence]).toEqual([[], "busy"]);
  kernel.become("reconnecting");
  expect(session.requests.silence).toBe("reconnecting");
  kernel.become("busy");
  expect([kernel.resent.length, session.requests.silence]).toEqual([1, "busy"]);
  kernel.become("gone");
  expect([wasteSize(), session.requests.silence, vi.getTimerCount()]).toEqual([0, "gone", 0]);
  expect(session.requests.dropped).toBe(1);
});

test.each([
  ["a change that no request caused", () => kernel.draw(1, "jump")],
  ["a state whose line never came", () => kernel.publish({ edition: [1, 2] }, 1)],
  ["the end of a cell", () => kernel.become("ready", true)],
])("after %s the table checks, without a word, that it missed nothing", (_, cause) => {
  cause();
  vi.advanceTimersByTime(QUIET_MS + PATIENCE_MS - 1);
  expect(kernel.resent).toMatchObject([{ type: "sync" }]);
  vi.advanceTimersByTime(1);
  expect([session.requests.silence, session.requests.idle]).toEqual([null, true]);
});

test("another page's answers set off no check, so two pages cannot keep each other busy", () => {
  const answer = { id: "other", stale: false, serial: 7, file: null, library: null };
  kernel.publish({ answer }, 0);
  expect(vi.getTimerCount()).toBe(0);
});

test("a download waits for a silent kernel, even behind a move that is dropped", () => {
  session.turnStock();
  vi.advanceTimersByTime(PATIENCE_MS);
  session.ask({ type: "save" });
  const send = vi.spyOn(kernel, "send");
  kernel.draw(1, "jump");
  kernel.answerAll();
  expect(send.mock.calls).toMatchObject([[{ type: "save" }]]);
});

test("quick undos and redos keep a move together with its automatic ones", () => {
  kernel.draw(9, "jump");
  kernel.publish({ automatic: [4, 7, 8] }, 0);
  const reached = [() => session.undo(), () => session.redo()].flatMap((press) =>
    [1, 2, 3].map(() => {
      press();
      return wasteSize();
    }),
  );
  kernel.answerAll();
  expect([reached, pythonStep()]).toEqual([[6, 5, 3, 5, 6, 9], 9]);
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

test("moves that wait are kept in the browser, and a reloaded page asks for them once", () => {
  const stored: Record<string, string> = {};
  const storage = Object.setPrototypeOf(stored, {
    getItem: (key: string) => stored[key],
    setItem: (key: string, value: string) => Object.assign(stored, { [key]: value }),
    removeItem: (key: string) => delete stored[key],
  });
  vi.stubGlobal("localStorage", storage);
  kernel.draw(1, "jump");
  for (const gesture of ["turnStock", "turnStock", "turnStock", "undo"] as const)
    session[gesture]();
  for (const _ of ["a reload", "and another, before Python has answered"]) {
    session.close();
    kernel.inbox.length = 0;
    session = new Session(kernel);
    const restore = { type: "restore", shown: ["draw", "draw", "draw"], waiting: 2 };
    expect(kernel.inbox).toMatchObject([restore]);
  }
  kernel.answerAll();
  expect(Object.keys(stored)).toEqual([]);
  vi.unstubAllGlobals();
});
