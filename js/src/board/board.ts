import { element, prefersStillness } from "../page/dom";
import "./board.css";
import { CELEBRATION_MS, dancing } from "./celebration";
import {
  type Art,
  type Card,
  FIRST_PILE,
  type Layout,
  type Scene,
  STOCK,
  type Stacks,
} from "./data";
import { bestFit, cardPoint, clamp, type Point, spreadPoint, stretched } from "./geometry";
import { type Highlights, Painter } from "./painter";
import { type Place, type Pose, Sprite } from "./sprite";

const MOST_NARROW_ZOOM = 1.25;
/** Below this a covered card cannot be read, so the page scrolls instead, if it can. */
const LEAST_NARROW_ZOOM = 0.55;
const MOST_STRETCH = 2;
/** Piles soon grow this long. Leaving room for them from the start keeps the cards' size. */
const USUAL_COVERED = 6;
export const GLIDE_MS = 240;

export interface Motion {
  /** 0 puts the cards in place at once. */
  duration: number;
  /** Cards that set off one after another, in this order. */
  sequence?: readonly Card[];
}

/**
 * The felt and the cards. It sizes itself to its container, animates from whatever it shows to
 * whatever it is given, and draws only while something changes.
 */
export class Board {
  readonly element = element("div", { class: "pw-felt" });
  /** Exactly as large as the layout; children can be placed on it in percentages. */
  readonly surface = element("div", { class: "pw-surface" });
  /** Below this width the board turns to the narrow layout, which has the larger cards. */
  narrowBelow = 600;
  layout: Layout;
  stacks: Stacks = [];

  /** As large as the room for the cards. */
  private readonly ruler = element("div", { class: "pw-ruler" });
  /** As high as the felt is in any case, however low the layout. */
  private readonly least = element("div", { class: "pw-least" });
  private readonly ground = element("canvas", { "aria-hidden": "true" });
  private readonly canvas = element("canvas", { "aria-hidden": "true", class: "pw-cards" });
  private readonly observer = new ResizeObserver(() => this.fit());
  private readonly sprites = new Map<number, Sprite>();
  private painter: Painter | null = null;
  private room = { felt: 0, width: 0, height: 0, least: 0 };
  private paintedFor = "";
  /** The most covered cards in a pile so far. It never falls, so the cards seldom change size. */
  private mostCovered = 0;
  private highlights: Highlights = { stacks: new Map(), cards: new Map() };
  private spreadStack: number | null = null;
  private heldId: number | null = null;
  private choices = { fourColor: false, hasLabels: true };
  private celebrationStart: number | null = null;
  private frame = 0;
  private readonly onThemeChange = new MutationObserver(() => this.fit());
  private density: MediaQueryList | null = null;

  /** `onFit` hears of each new size or layout. */
  constructor(
    private readonly art: Art,
    private scene: Scene,
    private readonly onFit: () => void = () => {},
  ) {
    this.layout = scene.wide[0];
    this.surface.append(this.ground, this.canvas);
    // Fitting changes the felt's height, which an observer of the felt itself would report again.
    this.element.append(element("div", { class: "pw-room" }, this.ruler, this.least, this.surface));
    this.observer.observe(this.ruler);
    this.observer.observe(this.least);
  }

  /** Starts another game. Its cards are dealt from the stock if the next `show` is animated. */
  setScene(scene: Scene): void {
    this.scene = scene;
    this.stacks = [];
    this.sprites.clear();
    this.heldId = this.spreadStack = this.celebrationStart = null;
    this.mostCovered = 0;
    this.paintedFor = "";
    this.fit();
  }

  show(stacks: Stacks, motion: Motion = { duration: GLIDE_MS }): void {
    this.stacks = stacks.map((cards) => [...cards]);
    const covered = stacks.slice(FIRST_PILE).map((cards) => cards.length - 1);
    this.mostCovered = Math.max(this.mostCovered, ...covered);
    this.fit();
    this.arrange(motion);
  }

  /** Takes effect with the next `show`. */
  setLook(choices: Board["choices"]): void {
    this.choices = choices;
  }

  highlight(highlights: Highlights): void {
    this.highlights = highlights;
    this.redraw();
  }

  /** Lays one stack out over the table, or gathers it again for null. */
  spread(stack: number | null): void {
    this.spreadStack = stack;
    this.arrange({ duration: GLIDE_MS });
  }

  /** Keeps a card under the pointer until `release`. */
  hold(card: Card, at: Point): void {
    this.heldId = card.id;
    this.sprites.get(card.id)?.holdAt(at, performance.now());
    this.redraw();
  }

  release(): void {
    this.heldId = null;
    this.arrange({ duration: GLIDE_MS });
  }

  celebrate(on: boolean): void {
    this.celebrationStart = on && !prefersStillness() ? performance.now() + GLIDE_MS : null;
    this.redraw();
  }

  /** A pointer's place in layout units. */
  locate(event: { clientX: number; clientY: number }): Point {
    const { left, top, width } = this.surface.getBoundingClientRect();
    const scale = this.layout.width / width;
    return { x: (event.clientX - left) * scale, y: (event.clientY - top) * scale };
  }

  destroy(): void {
    this.observer.disconnect();
    this.onThemeChange.disconnect();
    if (this.density) this.density.onchange = null;
    cancelAnimationFrame(this.frame);
    this.painter = null;
  }

  private fit(): void {
    // Hosts render into detached elements, and hide a table that scrolls away or changes theme.
    const { clientWidth, clientHeight: height } = this.ruler;
    const [felt, least] = [this.element.clientWidth, this.least.clientHeight];
    if (clientWidth) this.room = { felt, width: clientWidth, height, least };
    const { room } = this;
    if (!room.width) return;
    const root = this.element.closest<HTMLElement>(".pw-root");
    const { fourColor, hasLabels } = this.choices;
    const inks = fourColor ? this.scene.fourColorInks : {};
    const look = { inks, hasLabels, dark: root?.dataset.theme === "dark" };
    const [chosen = this.layout, width = 0] = this.choose() ?? [];
    const spare = (room.least * chosen.width) / (width * chosen.height) || 1;
    const stretch = clamp(spare, 1, MOST_STRETCH);
    const layout = stretch > 1 ? stretched(chosen, stretch) : chosen;
    const wanted = JSON.stringify([width, layout.height, layout.slots, devicePixelRatio, look]);
    if (wanted === this.paintedFor) return;
    this.paintedFor = wanted;
    this.watchSurroundings(root);
    if (!width) return;
    const pixels = (width * devicePixelRatio) / layout.width;
    const [ground, cards] = [this.ground, this.canvas].map((canvas) => {
      canvas.width = Math.round(layout.width * pixels);
      canvas.height = Math.round(layout.height * pixels);
      return canvas.getContext("2d");
    });
    if (!ground || !cards) return;
    this.surface.style.width = `${this.canvas.width / devicePixelRatio}px`;
    this.surface.style.aspectRatio = `${this.canvas.width} / ${this.canvas.height}`;
    const { wide, narrow } = this.scene;
    this.element.dataset.layout = wide.includes(chosen)
      ? "wide"
      : narrow.includes(chosen)
        ? "narrow"
        : "tile";
    this.painter = new Painter(cards, this.art, this.scene, layout, pixels, look);
    this.painter.paintGround(ground, stretch);
    if (layout !== this.layout) {
      this.layout = layout;
      this.arrange({ duration: 0 });
    }
    this.draw();
    this.onFit();
  }

  private choose(): [Layout, width: number] | undefined {
    const { room, scene, mostCovered } = this;
    if (scene.tiles.length) return bestFit(scene.tiles, room, mostCovered);
    const covered = Math.max(mostCovered, USUAL_COVERED);
    // Choose by the whole felt's width, so that opening a panel never rearranges the cards.
    if (room.felt >= this.narrowBelow) return bestFit(scene.wide, room, covered);
    const width = Math.min(room.width, scene.narrow[0].width * MOST_NARROW_ZOOM);
    const fit = bestFit(scene.narrow, { ...room, width }, covered);
    if (!fit || room.least) return fit;
    return [fit[0], clamp(fit[0].width * LEAST_NARROW_ZOOM, fit[1], width)];
  }

  /** Neither a new theme nor a move to a sharper screen changes the element's size. */
  private watchSurroundings(root: HTMLElement | null): void {
    if (root) this.onThemeChange.observe(root, { attributeFilter: ["data-theme"] });
    if (this.density) this.density.onchange = null;
    this.density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    this.density.onchange = () => this.fit();
  }

  private arrange({ duration: asked, sequence = [] }: Motion): void {
    const now = performance.now();
    const duration = this.painter && !prefersStillness() ? asked : 0;
    const turns = new Map([...new Set(sequence)].map((card, turn) => [card.id, turn]));
    const stagger = Math.min(duration * 0.35, (2.5 * duration) / (turns.size || 1));
    this.stacks.forEach((cards, stack) => {
      cards.forEach((card, depth) => {
        const place = this.placeOf(card, stack, depth);
        const sprite = this.sprites.get(card.id) ?? this.spriteInStock(card);
        sprite.face = card.face;
        if (card.id === this.heldId) return;
        sprite.moveTo(place, now, stagger * (turns.get(card.id) ?? 0), duration);
      });
    });
    this.redraw();
  }

  private spriteInStock(card: Card): Sprite {
    const point = cardPoint(this.layout, STOCK, 0, 1);
    const place = { ...point, stack: STOCK, depth: 0, faceUp: false, spread: false };
    const sprite = new Sprite(card.id, place);
    this.sprites.set(card.id, sprite);
    return sprite;
  }

  private placeOf(card: Card, stack: number, depth: number): Place {
    const count = this.stacks[stack]?.length ?? 0;
    const shown = this.scene.stacks[stack]?.faceUp;
    const faceUp = shown === "all" || (shown === "top" && depth === count - 1);
    const spread = stack === this.spreadStack;
    // The stock reads from its next card, the waste from its oldest.
    const point = spread
      ? spreadPoint(this.layout, stack === STOCK ? count - 1 - depth : depth, count)
      : cardPoint(this.layout, stack, depth, count);
    const order = spread && stack === STOCK ? count - 1 - depth : depth;
    return { ...point, stack, depth: order, faceUp: faceUp && card.face != null, spread };
  }

  private redraw(): void {
    if (this.painter && !this.frame) this.frame = requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    const now = performance.now();
    if (now > (this.celebrationStart ?? now) + CELEBRATION_MS) this.celebrationStart = null;
    const sprites = [...this.sprites.values()];
    const { stacks, highlights } = this;
    const poses = sprites.map((sprite) => this.poseOf(sprite, now));
    this.painter?.paint({ stacks, poses, highlights, dimmed: this.spreadStack !== null });
    const moving = this.celebrationStart !== null || sprites.some((each) => each.isMoving(now));
    this.element.toggleAttribute("data-moving", moving);
    if (moving) this.redraw();
  }

  private poseOf(sprite: Sprite, now: number): Pose {
    const pose = sprite.pose(now);
    if (this.celebrationStart === null) return pose;
    const { stack, depth } = sprite.place;
    const seat = (stack - 2 + depth / (this.stacks[stack]?.length ?? 1)) / 8;
    return dancing(pose, seat, now - this.celebrationStart, this.layout);
  }
}
