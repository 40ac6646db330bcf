/** The table in words, for a screen reader. */
import type { Card, Step } from "../board/data";
import { element, fill } from "../page/dom";
import type { Selection } from "./selection";
import type { Session } from "./session";

const MOST_SAID_AT_ONCE = 4;

function spoken({ wording }: Session, face: string | null | undefined): string {
  return wording.cards[face ?? ""]?.[1] ?? wording.labels.face_down;
}

function stackName(session: Session, stack: number | undefined): string {
  return session.setup.scene.stacks[stack ?? -1]?.name ?? "";
}

/** Names the cards that can be read, from the top down. */
export function describeStack(
  session: Session,
  stack: number,
  cards: readonly Card[],
  spread = false,
): string {
  const { labels } = session.wording;
  const { scene } = session.setup;
  const name = stackName(session, stack);
  if (!cards.length) return fill(labels.empty, { name });
  const fanned = spread || scene.wide[0].slots[stack]?.[2];
  const faceDown = scene.stacks[stack]?.faceUp === "none";
  const faces = cards.slice(fanned ? 0 : -1).map(({ face }) => (faceDown ? null : face));
  const read = faces.reverse().map((face) => spoken(session, face));
  return fill(labels.stack_of, { name, count: cards.length, cards: read.join(", ") });
}

function describeStep(session: Session, [move, card, transfers, revealed]: Step): string {
  const { labels } = session.wording;
  if (move === "recycle") return labels.move_recycle;
  if (move === "redeal") return labels.move_redeal;
  if (move === "draw") return fill(labels.move_draw, { card: spoken(session, card) });
  const [source, target] = transfers.slice(0, 2).map((stack) => stackName(session, stack));
  const made = fill(labels.move_made, {
    card: spoken(session, card),
    source: source ?? "",
    target: target ?? "",
  });
  const cards = revealed.map(([, , face]) => spoken(session, face)).join(", ");
  return cards ? `${made} ${fill(labels.now_showing, { cards })}` : made;
}

/** A live region that tells of each move, and of each card that is picked up. */
export class Narrator {
  readonly element = element("div", { class: "pw-unseen", role: "log", "aria-live": "polite" });
  private step: number;
  private picked: Selection["picked"] = null;

  constructor(
    private readonly session: Session,
    private readonly selection: Selection,
  ) {
    this.step = session.cursor.step;
  }

  update(): void {
    const { session, selection } = this;
    const { labels } = session.wording;
    const { step, steps } = session.cursor;
    const last = steps[step - 1];
    if (step !== this.step && !session.watching) {
      const place = fill(labels.step_of, { step, steps: steps.length });
      this.say(last && step === this.step + 1 ? describeStep(session, last) : place);
      this.step = step;
    }
    if (selection.picked && selection.picked !== this.picked) {
      const targets = selection.moves.map(([, , target]) => stackName(session, target)).join(", ");
      const card = spoken(session, selection.picked.card.face);
      this.say(fill(targets ? labels.picked : labels.no_targets, { card, targets }));
    }
    this.picked = selection.picked;
  }

  /** As a new node, so that the same sentence twice is heard twice. */
  private say(text: string): void {
    this.element.append(element("p", {}, text));
    if (this.element.children.length > MOST_SAID_AT_ONCE) this.element.firstChild?.remove();
  }
}
