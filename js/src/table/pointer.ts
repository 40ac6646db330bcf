import type { Board } from "../board/board";
import { WASTE } from "../board/data";
import { type Box, cardBox, overlap, type Point, stackBox, topBox } from "../board/geometry";
import type { Selection } from "./selection";
import type { Session } from "./session";
import { stackOf } from "./stack-buttons";

const DRAG_THRESHOLD_PX = 5;
const DOUBLE_CLICK_MS = 400;
/** Nobody sees a card uncovered and decides to play it in less time than this. */
const REACTION_MS = 250;
/** How much of a dropped card must lie over a stack for the drop to be meant for it. */
const MEANT_SHARE = 0.2;
/** A press that misses the top card's edge by no more than this still takes it. */
const GRIP_MARGIN = 2;

interface Press {
  event: PointerEvent;
  stack: number;
  /** Where on the card it is held; null until the press becomes a drag. */
  grip: Point | null;
}

/** Turns pointer events into gestures. Mouse, touch and pen all come this way. */
export class Pointer {
  private press: Press | null = null;
  /** The pointer that went down on the bare felt. */
  private onFelt: number | null = null;
  private lastClick = { stack: -1, top: -1, time: 0 };

  constructor(
    private readonly board: Board,
    private readonly session: Session,
    private readonly selection: Selection,
  ) {
    const { surface } = board;
    const own = (event: PointerEvent): Press | null =>
      this.press?.event.pointerId === event.pointerId ? this.press : null;
    surface.addEventListener("pointerdown", (event) => this.down(event));
    surface.addEventListener("pointermove", (event) => this.move(own(event), event));
    surface.addEventListener("pointerup", (event) => this.up(own(event), event));
    surface.addEventListener("contextmenu", (event) => this.rightClick(event));
    surface.addEventListener("pointercancel", (event) => own(event) && this.cancel());
    surface.addEventListener("lostpointercapture", (event) => own(event) && this.cancel());
  }

  /** Ends a press without a move; a dragged card glides back. */
  cancel(): void {
    const dragged = this.press?.grip;
    this.press = null;
    if (!dragged) return;
    this.selection.clear();
    this.board.release();
  }

  private down(event: PointerEvent): void {
    if (event.button !== 0 || this.press) return;
    const stack = stackOf(event.target);
    this.onFelt = null;
    if (stack === null) {
      this.onFelt = event.pointerId;
      return;
    }
    this.session.hold();
    this.press = { event, stack, grip: null };
    this.board.surface.setPointerCapture(event.pointerId);
  }

  private move(press: Press | null, event: PointerEvent): void {
    if (!press) return;
    press.grip ??= this.startDrag(press, event);
    const { picked } = this.selection;
    if (!press.grip || !picked) return;
    const box = this.heldBox(press.grip, event);
    this.board.hold(picked.card, box);
    const target = this.targetUnder(box, this.board.locate(event));
    this.selection.hover(target !== null && this.selection.accepts(target) ? target : null);
  }

  private up(press: Press | null, event: PointerEvent): void {
    // Drop the card only on release: a finger that scrolls sends none, and must keep the card.
    if (event.pointerId === this.onFelt) this.selection.clear();
    if (!press) return;
    this.press = null;
    if (!press.grip) {
      this.releaseEmptyHanded(press.stack, event);
      return;
    }
    const target = this.targetUnder(this.heldBox(press.grip, event), this.board.locate(event));
    this.selection.putOn(target ?? press.stack);
    this.board.release();
  }

  private releaseEmptyHanded(pressed: number, event: PointerEvent): void {
    const { layout, stacks } = this.board;
    const pointer = { ...this.board.locate(event), width: 1, height: 1 };
    const under = stacks.findIndex((cards, stack) =>
      overlap(pointer, stackBox(layout, stack, cards.length)),
    );
    const drawn = under === WASTE && this.selection.isDrawPile(pressed);
    if (under === pressed || drawn) this.click(pressed, event.timeStamp);
    else if (under >= 0 && !this.selection.cardAt(pressed))
      this.selection.tryInVain(pressed, under);
  }

  private click(stack: number, time: number): void {
    const { selection, session, lastClick: last } = this;
    const top = session.stacks[stack]?.at(-1)?.id ?? -1;
    const since = last.stack === stack ? time - last.time : Number.POSITIVE_INFINITY;
    const isDouble = since < DOUBLE_CLICK_MS;
    const hasCard = selection.cardAt(stack) !== undefined;
    const isOneClick = session.state.options.one_click && hasCard;
    // Out of habit a player clicks twice. The second click must not use up a pass, and with
    // one-click play it must neither put a picked card back nor send the next one.
    if (isDouble && selection.isDrawPile(stack) && top < 0 && last.top >= 0) return;
    if (isOneClick && (top === last.top ? isDouble : since < REACTION_MS)) return;
    this.lastClick = { stack, top, time };
    if (isOneClick && !selection.picked && selection.sendToItsPlace(stack)) return;
    if (isDouble && hasCard && top === last.top) selection.sendHome(stack);
    else selection.activate(stack);
  }

  private rightClick(event: MouseEvent): void {
    const stack = this.press?.stack ?? stackOf(event.target);
    if (stack === null) return;
    event.preventDefault();
    // A finger that rests on a card makes this event too.
    if (this.press && this.press.event.pointerType !== "mouse") return;
    this.cancel();
    this.session.hold();
    this.selection.sendHome(stack);
  }

  private startDrag({ event: start, stack }: Press, event: PointerEvent): Point | null {
    const { board, selection } = this;
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(across, down) < DRAG_THRESHOLD_PX || !selection.cardAt(stack)) return null;
    if (mayScroll(start) && Math.abs(down) > Math.abs(across)) return null;
    const top = topBox(board.layout, stack, board.stacks[stack]?.length ?? 0);
    const pressed = board.locate(start);
    if (pressed.y < top.y - GRIP_MARGIN) {
      this.press = null;
      selection.clear();
      this.session.ask({ type: "lift_covered" });
      return null;
    }
    selection.pick(stack);
    return { x: pressed.x - top.x, y: pressed.y - top.y };
  }

  private heldBox(grip: Point, event: PointerEvent): Box {
    const { x, y } = this.board.locate(event);
    return cardBox(this.board.layout, { x: x - grip.x, y: y - grip.y });
  }

  /** Of the stacks under the card: one that takes it, else the one pointed at or most covered. */
  private targetUnder(card: Box, pointer: Point): number | null {
    const { layout, stacks } = this.board;
    let best: { stack: number | null; score: number } = { stack: null, score: 0 };
    stacks.forEach((cards, stack) => {
      if (!this.session.setup.scene.stacks[stack]?.inUse) return;
      const box = stackBox(layout, stack, cards.length);
      const share = overlap(card, box) / (card.width * card.height);
      const pointedAt = overlap({ ...pointer, width: 1, height: 1 }, box) > 0;
      if (share < MEANT_SHARE && !pointedAt) return;
      const putBack = pointedAt && stack === this.selection.picked?.stack;
      const score =
        share + (pointedAt ? 1 : 0) + (this.selection.accepts(stack) || putBack ? 2 : 0);
      if (score > best.score) best = { stack, score };
    });
    return best.stack;
  }
}

function mayScroll({ pointerType, target }: PointerEvent): boolean {
  const isOnCard = target instanceof Element && getComputedStyle(target).touchAction === "none";
  return pointerType !== "mouse" && !isOnCard;
}
