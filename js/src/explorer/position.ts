import { Board } from "../board/board";
import { Cursor } from "../board/cursor";
import {
  type Card,
  isFoundation,
  type StackInfo,
  type Stacks,
  type Step,
  WASTE,
} from "../board/data";
import { highlightsOf } from "../board/marks";
import { element, setText } from "../page/dom";
import type { ExplorerData, NodeSteps, Request } from "./data";
import { Lines } from "./lines";
import type { RecordedSearch } from "./search";
import type { Wording } from "./wording";

const PATIENCE_MS = 600;
const ASK_AGAIN_MS = 5000;

interface Goal {
  trace: number;
  node: number;
  playing: boolean;
  glideMs: number;
}

/** The cards in sight, for a screen reader. */
function describe(infos: StackInfo[], stacks: Stacks): string {
  const described = infos.flatMap(({ name, faceUp }, stack) => {
    const isFanned = faceUp === "all" && stack !== WASTE && !isFoundation(stack);
    const cards = faceUp === "none" ? [] : (stacks[stack] ?? []).slice(isFanned ? 0 : -1);
    return cards.length ? `${name}, ${cards.map(({ face }) => face).join(" ")}` : [];
  });
  return described.join("; ");
}

/** The selected node's position. While Python has yet to send it, the last one stays. */
export class PositionView {
  readonly element: HTMLElement;
  private readonly board: Board;
  private readonly stacks: StackInfo[];
  private readonly cursor: Cursor;
  private readonly lines: Lines[];
  private readonly notice = element("p", {
    class: "pw-trace-table-notice",
    role: "status",
    hidden: true,
  });
  private goal: Goal = { trace: 0, node: 0, playing: false, glideMs: 0 };
  private asked: Goal | undefined;
  private shown = "";
  private played: Card[] = [];
  private timer = 0;

  constructor(
    { art, scene, start }: ExplorerData,
    private readonly searches: RecordedSearch[],
    private readonly wording: Wording,
    private readonly send: (request: Request) => void,
  ) {
    this.board = new Board(art, scene);
    this.stacks = scene.stacks;
    this.cursor = new Cursor(start);
    this.lines = searches.map((search) => new Lines(search));
    this.board.show(this.cursor.stacks, { duration: 0 });
    this.board.element.role = "img";
    this.element = element("div", { class: "pw-trace-table" }, this.board.element, this.notice);
  }

  show(goal: Goal): void {
    this.goal = goal;
    if (!this.lay(goal) || goal.playing) this.ask();
  }

  receive(trace: number, steps: NodeSteps): void {
    const { asked } = this;
    this.lines[trace]?.learn(steps);
    this.stopWaiting();
    // A fast playback outruns the answers, and the cards follow as closely as they can.
    if (!this.lay(this.goal) && asked?.trace === this.goal.trace) this.lay(asked);
    this.show(this.goal);
  }

  /** Python could not do what was asked. */
  refuse(text: string): void {
    clearTimeout(this.timer);
    this.asked = undefined;
    if (!this.lay(this.goal)) this.tell(text);
  }

  destroy(): void {
    clearTimeout(this.timer);
    this.board.destroy();
  }

  private lay({ trace, node, glideMs }: Goal): boolean {
    if (this.shown !== `${trace} ${node}`) {
      const line = this.lines[trace]?.to(node);
      if (!line) return false;
      this.shown = `${trace} ${node}`;
      this.glideTo(line, glideMs);
      const cards = describe(this.stacks, this.cursor.stacks);
      this.board.element.ariaLabel = this.wording.say("table", { number: `${node}`, cards });
    }
    const marks = this.searches[trace]?.answerAbout(node)?.marks ?? [];
    const highlights = highlightsOf(marks, this.cursor.stacks, this.board.layout);
    for (const { id } of this.played)
      highlights.cards.set(id, highlights.cards.get(id) ?? "selected");
    this.board.highlight(highlights);
    this.notice.hidden = true;
    return true;
  }

  private glideTo(line: Step[], duration: number): void {
    const { cursor, board } = this;
    cursor.follow(line);
    cursor.seek(line.length - 1);
    this.played = line.at(-1)?.[1] ? cursor.seek(line.length).slice(0, 1) : [];
    cursor.seek(line.length);
    board.show(cursor.stacks, { duration });
  }

  private ask(): void {
    const { trace, node, playing } = this.goal;
    const nodes = this.asked ? [] : (this.lines[trace]?.missing(node, playing) ?? []);
    if (!nodes.length) return;
    this.asked = this.goal;
    this.send({ type: "steps", trace, nodes });
    this.waitForAnswer(PATIENCE_MS);
  }

  private waitForAnswer(waited: number): void {
    this.timer = window.setTimeout(() => {
      if (!this.lay(this.goal)) this.tell(this.wording.say("waiting"));
      // The request may have been lost. The next selection then asks again.
      if (waited < ASK_AGAIN_MS) this.waitForAnswer(waited + PATIENCE_MS);
      else this.asked = undefined;
    }, PATIENCE_MS);
  }

  private stopWaiting(): void {
    clearTimeout(this.timer);
    this.asked = undefined;
  }

  private tell(text: string): void {
    setText(this.notice, text);
    this.notice.hidden = false;
  }
}
