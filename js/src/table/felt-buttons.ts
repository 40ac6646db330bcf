import type { Board } from "../board/board";
import { type Area, STOCK, WASTE } from "../board/data";
import { button, setEnabled } from "../page/buttons";
import { element } from "../page/dom";
import type { Part } from "./part";
import type { Session } from "./session";
import { describeStack } from "./speech";
import { placeOver } from "./stack-buttons";

/** The buttons that lie on the felt beside the stock. */
export class FeltButtons implements Part {
  readonly element = element("div");
  private spreadStack: number | null = null;
  private readonly box = element("div", { class: "pw-tools" });
  private readonly otherBox = element("div", { class: "pw-tools" });
  private readonly spreaders: [stack: number, button: HTMLButtonElement][];
  private readonly redeal: HTMLButtonElement;
  private readonly finish: HTMLButtonElement;
  private readonly gather: HTMLButtonElement;
  private readonly description = element("span", { class: "pw-unseen" });

  constructor(
    private readonly board: Board,
    private readonly session: Session,
    private readonly isRedealPointedAt: () => boolean,
  ) {
    const { labels } = session.wording;
    this.spreaders = [
      [WASTE, button(labels.spread_waste, () => this.toggleSpread(WASTE))],
      [STOCK, button(labels.spread_stock, () => this.toggleSpread(STOCK))],
    ];
    this.redeal = button(labels.redeal, () => session.play(() => "redeal"));
    this.finish = button(labels.finish, () => session.ask({ type: "finish" }));
    this.gather = button("", () => this.spread(null));
    this.gather.className = "pw-gather";
    this.gather.append(element("span", {}, labels.gather), this.description);
    this.box.append(...this.spreaders.map(([, each]) => each));
    this.element.append(this.box, this.otherBox, this.gather);
  }

  toggleSpread(stack: number): void {
    this.spread(this.spreadStack === stack || !this.board.stacks[stack]?.length ? null : stack);
  }

  spread(stack: number | null): void {
    if (stack === this.spreadStack) return;
    const hadFocus = this.gather.matches(":focus");
    this.spreadStack = stack;
    this.board.spread(stack);
    this.gather.hidden = stack === null;
    if (stack !== null) {
      const cards = this.board.stacks[stack] ?? [];
      this.description.textContent = describeStack(this.session, stack, cards, true);
      this.gather.focus({ preventScroll: true });
    } else if (hadFocus) {
      this.board.surface.querySelector<HTMLElement>('.pw-stack[tabindex="0"]')?.focus();
    }
  }

  update(): void {
    const { session, board } = this;
    const { tools, otherTools } = board.layout;
    const place = (box: HTMLElement, [x, y, width, height]: Area): void => {
      placeOver(box, board.layout, { x, y, width, height });
      box.hidden = session.status === "won";
    };
    place(this.box, tools);
    place(this.otherBox, otherTools ?? [0, 0, 0, 0]);
    const home = otherTools ? this.otherBox : this.box;
    if (this.redeal.parentNode !== home) home.append(this.redeal, this.finish);
    this.gather.hidden = this.spreadStack === null;
    for (const [stack, each] of this.spreaders) {
      const info = session.setup.scene.stacks[stack];
      each.hidden = !info?.inUse || info.faceUp !== "all";
      setEnabled(each, Boolean(board.stacks[stack]?.length));
    }
    this.finish.hidden = !(session.current && session.state.canFinish);
    this.finish.dataset.ready = "";
    this.redeal.hidden = session.setup.rounds.deals === 1 || !this.finish.hidden;
    // Never disabled: pressed too early, it says what has to happen first.
    const ready = session.legal.some(([move]) => move === "redeal");
    this.redeal.toggleAttribute("data-ready", ready);
    this.redeal.toggleAttribute("data-pointed", this.isRedealPointedAt());
  }
}
