import type { Card, Faces, Step } from "./data";

/** The cards at one step of a line. It moves either way by carrying out transfers. */
export class Cursor {
  readonly stacks: Card[][];
  step = 0;
  private line: readonly Step[] = [];

  constructor(start: Faces) {
    let id = 0;
    this.stacks = start.map((faces) => faces.map((face) => ({ id: id++, face })));
  }

  get steps(): readonly Step[] {
    return this.line;
  }

  /** Switches to another line from the same start, backing up to where the two part. */
  follow(line: readonly Step[]): Card[] {
    let shared = 0;
    while (shared < this.step && isSame(this.line[shared], line[shared])) shared++;
    const moved = this.seek(shared);
    this.line = line;
    return moved;
  }

  /** Goes to a step, and returns the cards that moved, in order. */
  seek(step: number): Card[] {
    const moved: Card[] = [];
    const goal = Math.max(0, Math.min(step, this.line.length));
    while (this.step < goal) this.forward(moved);
    while (this.step > goal) this.backward(moved);
    return moved;
  }

  private forward(moved: Card[]): void {
    const [, , transfers = [], revealed = []] = this.line[this.step++] ?? [];
    for (let at = 0; at < transfers.length; at += 2) {
      this.transfer(transfers[at], transfers[at + 1], moved);
    }
    for (const [stack, depth, face] of revealed) {
      const card = this.stacks[stack]?.[depth];
      if (card) card.face = face;
    }
  }

  private backward(moved: Card[]): void {
    const [, , transfers = []] = this.line[--this.step] ?? [];
    for (let at = transfers.length - 2; at >= 0; at -= 2) {
      this.transfer(transfers[at + 1], transfers[at], moved);
    }
  }

  private transfer(source = -1, target = -1, moved: Card[]): void {
    const card = this.stacks[source]?.pop();
    if (!card) return;
    this.stacks[target]?.push(card);
    moved.push(card);
  }
}

/** Lines from two deals of the hidden cards may make the same move, and turn up other cards. */
function isSame(one: Step | undefined, other: Step | undefined): boolean {
  return one === other || (one?.[0] === other?.[0] && `${one?.[3]}` === `${other?.[3]}`);
}
