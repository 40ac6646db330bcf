import { type Card, FIRST_PILE, isFoundation, STOCK, type Stacks } from "../board/data";
import type { LegalMove } from "./protocol";
import type { Effect } from "./request-queue";
import type { Session } from "./session";

type Legal = readonly LegalMove[];
/** A stack; whichever foundation takes the card; or null for a place that is yet to be chosen. */
type Target = number | typeof HOME | null;

const HOME = "home";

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
    const { setup, stacks, isWaiting, requests } = this.session;
    const card = setup.scene.stacks[stack]?.givesCards ? stacks[stack]?.at(-1) : undefined;
    // A card that a waiting move has uncovered shows no face yet, so it would be played blindly.
    return isWaiting || (requests.isLate && !card?.face) ? undefined : card;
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
      const move = `${this.place(picked.stack)}-${this.place(target)}`;
      this.play(picked.stack, target, () => move);
    }
    this.clear();
  }

  /** Sends a drag from a stack that gives no cards, so that Python can name the rule. */
  tryInVain(source: number, target: number): void {
    if (!this.session.requests.idle) return;
    this.session.play(() => `${this.place(source)}-${this.place(target)}`, null);
  }

  sendHome(stack: number): void {
    this.play(stack, HOME, (legal) => homeMove(legal, stack)?.[0] ?? `${this.place(stack)}-f`);
    this.clear();
  }

  /**
   * Plays the card to its one sensible place: a foundation, else a card, else a space.
   * Returns false if it has none, or several that differ, so that the player must choose.
   */
  sendToItsPlace(stack: number): boolean {
    const { legal, requests } = this.session;
    if (requests.effects.length) {
      // Only Python knows what will be legal, so the place is chosen when the move's turn comes.
      this.play(stack, null, (later) => this.onlySensibleMove(later, stack)?.[0] ?? "lapsed");
      return true;
    }
    const move = this.onlySensibleMove(legal, stack);
    if (move) this.play(stack, move[2], () => move[0]);
    return move !== undefined;
  }

  isDrawPile(stack: number): boolean {
    return stack === STOCK && !this.session.setup.scene.stacks[STOCK]?.givesCards;
  }

  /**
   * The move lapses if, by its turn, another card lies on top of the source or of the pile that
   * it was dropped on.
   */
  private play(source: number, target: Target, choose: (legal: Legal) => string): void {
    const { session } = this;
    const card = this.cardAt(source);
    if (!card) return;
    const isToPile = typeof target === "number" && !isFoundation(target);
    const under = isToPile ? session.stacks[target]?.at(-1) : undefined;
    const chooseIfUnchanged = (legal: Legal): string | null => {
      const { stacks } = session.cursor;
      const lies = stacks.findIndex((cards) => cards.includes(card));
      if (!isToPile && isFoundation(lies) && lies !== source) return null; // Auto-play was first.
      const isSame =
        stacks[source]?.at(-1) === card && (!isToPile || stacks[target]?.at(-1) === under);
      return isSame ? choose(legal) : "lapsed";
    };
    session.play(chooseIfUnchanged, this.effectOf(source, target, card, choose));
  }

  /** Null for a move that is known to be refused, so that its card glides back at once. */
  private effectOf(
    source: number,
    target: Target,
    card: Card,
    choose: (legal: Legal) => string,
  ): Effect | null {
    const { state, cursor, stacks, current, requests } = this.session;
    const isAsPythonSaw = current && cursor.stacks[source]?.at(-1) === card;
    const chosen = isAsPythonSaw ? choose(state.legal) : null;
    const listed = state.legal.find(([move]) => move === chosen);
    if (current && !requests.effects.length)
      return listed ? { source, target: listed[2], card } : null;
    // Two aces of one suit are both listed for the same empty foundation.
    const isFree = listed && stacks[listed[2]]?.length === cursor.stacks[listed[2]]?.length;
    const place = isFree ? listed[2] : target === HOME ? likelyFoundation(stacks, card) : target;
    return place === null ? "unknown" : { source, target: place, card };
  }

  private onlySensibleMove(legal: Legal, stack: number): LegalMove | undefined {
    const { stacks } = this.session.cursor;
    const topOf = ([, , target]: LegalMove) => stacks[target]?.at(-1)?.face;
    const moves = legal.filter((move) => isCardMove(move, stack));
    const isAlone = stack >= FIRST_PILE && stacks[stack]?.length === 1;
    const best = [
      moves.filter(([, , target]) => isFoundation(target)),
      moves.filter(topOf),
      isAlone ? [] : moves,
    ].find((each) => each.length);
    const [first] = best ?? [];
    const isLikeFirst = (move: LegalMove) =>
      move === first || (first && !isFoundation(move[2]) && topOf(move) === topOf(first));
    return best?.every(isLikeFirst) ? first : undefined;
  }

  private canMove(stack: number): boolean {
    return this.session.legal.some((move) => isCardMove(move, stack));
  }

  private place(stack: number): string | undefined {
    return this.session.setup.scene.stacks[stack]?.place;
  }
}

function homeMove(legal: Legal, from: number): LegalMove | undefined {
  return legal.find((move) => isCardMove(move, from) && isFoundation(move[2]));
}

/** Where to draw a card while it waits to go home. Only Python knows which foundation takes it. */
function likelyFoundation(stacks: Stacks, { face }: Card): number {
  const rank = (of?: string | null): number => "A23456789TJQK".indexOf(of?.[0] ?? "?");
  const misfit = (stack: number): number => {
    const top = stacks[stack]?.at(-1)?.face;
    return Math.abs(Math.abs(rank(face) - rank(top)) - 1) + (top?.[1] === face?.[1] ? 0 : 0.5);
  };
  return [...stacks.keys()]
    .filter(isFoundation)
    .reduce((best, stack) => (misfit(stack) < misfit(best) ? stack : best));
}

function isCardMove([move, source]: LegalMove, from: number | undefined): boolean {
  return source === from && move.includes("-");
}
