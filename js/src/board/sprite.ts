import { between, clamp, type Point } from "./geometry";

/** Where a card belongs. */
export interface Place extends Point {
  stack: number;
  depth: number;
  faceUp: boolean;
  spread: boolean;
}

/** How a card looks in one frame. */
export interface Pose extends Point {
  id: number;
  face: string | null;
  /** 0 shows the back, 1 the face, and 0.5 is edge on. */
  turn: number;
  /** 0 on the table, 1 in the hand. */
  lift: number;
  angle: number;
  /** Higher is drawn later. */
  order: number;
}

export const SPREAD_ORDER = 1000;
export const AIRBORNE_ORDER = 2000;

/** A number on its way somewhere. Sent elsewhere midway, it carries on from where it is. */
class Tween {
  private from: number;
  private start = 0;
  private end = 0;

  constructor(private to: number) {
    this.from = to;
  }

  aim(to: number, now: number, delay: number, duration: number): void {
    if (to === this.to && duration > 0) return;
    this.from = this.at(now);
    this.to = to;
    this.start = now + delay;
    this.end = this.start + duration;
  }

  share(now: number): number {
    return now >= this.end ? 1 : clamp((now - this.start) / (this.end - this.start), 0, 1);
  }

  at(now: number): number {
    // Measured from the end, so that a card at rest lies exactly in its place.
    return between(this.to, this.from, (1 - this.share(now)) ** 3);
  }
}

/** One card, always heading for its latest place, so no order of events can strand it. */
export class Sprite {
  face: string | null = null;
  private readonly x: Tween;
  private readonly y: Tween;
  private readonly turn: Tween;
  private readonly flight = new Tween(1);
  private flights = 1;
  private left: Place;
  private held = false;

  constructor(
    readonly id: number,
    public place: Place,
  ) {
    this.left = place;
    this.x = new Tween(place.x);
    this.y = new Tween(place.y);
    this.turn = new Tween(Number(place.faceUp));
  }

  moveTo(place: Place, now: number, delay: number, duration: number): void {
    const { stack, spread } = this.place;
    if (this.held || place.stack !== stack || place.spread !== spread || !duration) {
      this.left = this.place;
      this.flight.aim(++this.flights, now, delay, duration);
    }
    this.held = false;
    this.place = place;
    this.x.aim(place.x, now, delay, duration);
    this.y.aim(place.y, now, delay, duration);
    // A card uncovered in its own stack turns up at once; only a travelling one flips.
    const travelling = this.flight.share(now) < 1;
    this.turn.aim(Number(place.faceUp), now, delay, travelling ? duration : 0);
  }

  holdAt(point: Point, now: number): void {
    this.held = true;
    this.x.aim(point.x, now, 0, 0);
    this.y.aim(point.y, now, 0, 0);
  }

  isMoving(now: number): boolean {
    return [this.x, this.y, this.turn, this.flight].some((tween) => tween.share(now) < 1);
  }

  pose(now: number): Pose {
    const flown = this.flight.share(now);
    const airborne = this.held || (flown > 0 && flown < 1);
    // Cards that travel together swap their order midway, as a packet does when turned over.
    const { depth, spread } = flown < 0.25 ? this.left : this.place;
    return {
      id: this.id,
      face: this.face,
      x: this.x.at(now),
      y: this.y.at(now),
      turn: this.turn.at(now),
      lift: this.held ? 1 : airborne ? 1 - flown : 0,
      angle: 0,
      order: this.held
        ? 2 * AIRBORNE_ORDER
        : depth + (airborne ? AIRBORNE_ORDER : spread ? SPREAD_ORDER : 0),
    };
  }
}
