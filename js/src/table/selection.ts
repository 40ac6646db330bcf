import { type Card, isFoundation, STOCK } from "../board/data";
import type { LegalMove } from "./protocol";
import type { Session } from "./session";

/** The card that the player has picked, and what becomes of it. Pointer and keys both use it. */
export class Selection {
  picked: { stack: number; card: Card } | null = null;
  /** The stack that a dragged card would land on. */
  hovered: number | null = null;

  constructor(
    private readonly session: Session,
    private readonly onChange: () => void,
  ) {}

  /** The moves that the picked card can make. */
  get moves(): LegalMove[] {
    return this.session.legal.filter((move) => isCardMove(move, this.picked?.stack));
  }

  /** The stack's playable card, if it has one. */
  cardAt(stack: number): Card | undefined {
    const gives = this.session.setup.scene.stacks[stack]?.givesCards;
    return gives ? this.session.stacks[stack]?.at(-1) : undefined;
  }

  /** Any foundation of the right kind counts, since a move never names a slot. */
  accepts(target: number): boolean {
    return this.moves.some(([, , stack]) => this.place(stack) === this.place(target));
  }

  pick(stack: number): void {
    const card = this.cardAt(stack);
    this.picked = card ? { stack, card } : null;
    this.onChange();
  }

  hover(stack: number | null): void {
    if (stack === this.hovered) return;
    this.hovered = stack;
    this.onChange();
  }

  clear(): void {
    this.picked = this.hovered = null;
    this.onChange();
  }

  /** Lets go of a card that has moved away from where it was picked. Returns whether it had. */
  forgetIfGone(): boolean {
    const gone = this.picked !== null && this.cardAt(this.picked.stack) !== this.picked.card;
    if (gone) this.picked = this.hovered = null;
    return gone;
  }

  /** What a click or Enter on a stack does. */
  activate(stack: number): void {
    if (this.isDrawPile(stack)) {
      this.clear();
      this.session.turnStock();
    } else if (!this.picked) {
      this.pick(stack);
    } else {
      const changedMind =
        stack !== this.picked.stack && !this.accepts(stack) && this.canMove(stack);
      this.putOn(stack);
      if (changedMind) this.pick(stack);
    }
  }

  /** An illegal move is sent too: only Python can say which rule it breaks. */
  putOn(target: number): void {
    const { picked } = this;
    if (picked && picked.stack !== target) {
      this.play(picked.stack, () => `${this.place(picked.stack)}-${this.place(target)}`);
    }
    this.clear();
  }

  /** Has Python say why a drag from a stack that gives no cards comes to nothing. */
  tryInVain(source: number, target: number): void {
    this.session.play(() => `${this.place(source)}-${this.place(target)}`);
  }

  sendHome(stack: number): void {
    this.play(stack, (legal) => {
      const home = legal.find((move) => isCardMove(move, stack) && isFoundation(move[2]));
      return home?.[0] ?? `${this.place(stack)}-f`;
    });
    this.clear();
  }

  isDrawPile(stack: number): boolean {
    return stack === STOCK && !this.session.setup.scene.stacks[STOCK]?.givesCards;
  }

  /** The move lapses if, by its turn, another card lies on top of the stack. */
  private play(stack: number, choose: (legal: readonly LegalMove[]) => string): void {
    const card = this.cardAt(stack);
    if (!card) return;
    this.session.play((legal) => (this.cardAt(stack) === card ? choose(legal) : undefined));
  }

  private canMove(stack: number): boolean {
    return this.session.legal.some((move) => isCardMove(move, stack));
  }

  private place(stack: number): string | undefined {
    return this.session.setup.scene.stacks[stack]?.place;
  }
}

function isCardMove([move, source]: LegalMove, from: number | undefined): boolean {
  return source === from && move.includes("-");
}
