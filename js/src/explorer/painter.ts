import { clamp } from "../board/geometry";
import type { Size } from "./camera";
import type { Exploration } from "./exploration";
import { FOLDED, MARK_RADIUS, MARK_SHAPES, MARKS } from "./marks";
import { at, NONE, WIN } from "./search";

const INKS = [...MARKS, "edge", "unborn", "path", "text", "muted", "raised"] as const;
export type Inks = Record<(typeof INKS)[number], string>;

export function readInks(node: HTMLElement): Inks {
  const style = getComputedStyle(node);
  return Object.fromEntries(
    INKS.map((ink) => [ink, style.getPropertyValue(`--pw-${ink}`)]),
  ) as Inks;
}

/** Of the nodes in a square this many pixels wide only one is drawn, which bounds a frame's work. */
const CELL = 2;
/** It is the earliest, unless a later one has this share of the tree under it. */
const TRUNK = 0.01;
/** Nodes just outside the view still reach into it with their marks and labels. */
const OVERSCAN = 80;
const LEAST_RADIUS_FOR_SHAPES = 2.6;
const MANY_EDGES = 500;
const CAPTION_HEIGHT = 11;
const LETTER_WIDTH = 5.2;
const [LEAST_LETTERS, MOST_LETTERS] = [5, 18];

/** Draws one frame of the tree. */
export class TreePainter {
  private readonly shapes = MARK_SHAPES.map((shape) => new Path2D(shape));

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly size: Size,
    private readonly inks: Inks,
    private readonly exploration: Exploration,
  ) {}

  paint(hovered: number | undefined, countBelow: (node: number) => string): void {
    const { context, inks } = this;
    const { search, layout, camera, selected } = this.exploration;
    context.clearRect(0, 0, this.size.width, this.size.height);
    context.lineJoin = "round";

    const { drawn, crossing } = this.sample();
    const linked = [...drawn, ...crossing];
    const isBorn = (node: number) => node < search.born;
    const born = drawn.filter(isBorn);
    const hasShape = (node: number) => this.radiusOf(node) >= LEAST_RADIUS_FOR_SHAPES;
    const shaped = born.filter(hasShape);
    const winning = search.data.winningPath.filter((node) => isBorn(node) && layout.isShown(node));
    const hasWon = isBorn(search.data.winningPath.at(-1) ?? Infinity);
    this.edges(
      linked.filter((node) => !isBorn(node)),
      inks.unborn,
    );
    // An edge any shorter would lie under the nodes that it joins.
    this.edges(linked.filter(isBorn), inks.edge, 4 * CELL);
    this.specks(born.filter((node) => !hasShape(node)));
    if (hasWon) {
      this.trail(winning, inks.path, Math.max(8, 2.2 * this.radiusOf(0)));
      this.trail(winning, inks.win, 2);
      if (camera.y.scale > 4 * CELL) this.specks(winning.filter((node) => !hasShape(node)));
    }
    this.trail(search.path(at(layout.shownAs, selected)), inks.text, 1.5);
    for (const node of shaped) this.mark(node, this.radiusOf(node));
    for (const win of search.data.wins) {
      if (isBorn(win) && layout.isShown(win)) this.mark(win, Math.max(this.radiusOf(win), 6));
    }
    this.captions(shaped, countBelow);
    if (hovered !== undefined) this.ring(hovered, inks.muted);
    this.ring(selected, inks.text);
  }

  /** One node for each cell in view, and the nodes outside whose edges may run through it. */
  private sample(): { drawn: number[]; crossing: number[] } {
    const { search, layout, camera } = this.exploration;
    const { x: across, y: down } = camera;
    const { width, height } = this.size;
    const columns = Math.ceil((width + 2 * OVERSCAN) / CELL) + 2;
    const rows = Math.ceil((height + 2 * OVERSCAN) / CELL) + 2;
    const taken = new Int32Array(columns * rows).fill(NONE);
    // Cells are fixed to the tree, so that the same nodes are drawn while it is panned.
    const firstColumn = Math.floor((-OVERSCAN - across.offset) / CELL);
    const firstRow = Math.floor((-OVERSCAN - down.offset) / CELL);
    const isTrunk = (node: number) =>
      node < search.born && at(layout.below, node) > TRUNK * search.size;
    const drawn: number[] = [];
    const crossing: number[] = [];
    for (let node = 0; node < search.size; node++) {
      if (!layout.isShown(node)) continue;
      const row = Math.floor((at(layout.level, node) * down.scale) / CELL) - firstRow;
      if (row < 0 || row >= rows) continue;
      const column = Math.floor((at(layout.x, node) * across.scale) / CELL) - firstColumn;
      if (column >= 0 && column < columns) {
        const holder = at(taken, row * columns + column);
        if (holder === NONE) taken[row * columns + column] = drawn.push(node) - 1;
        else if (isTrunk(node) && !isTrunk(at(drawn, holder))) drawn[holder] = node;
      } else if (node > 0) {
        const parentX = across.toPixel(at(layout.x, at(search.nodes.parent, node)));
        if (column < 0 ? parentX > 0 : parentX < width) crossing.push(node);
      }
    }
    return { drawn, crossing };
  }

  private edges(nodes: number[], ink: string, shortest = 0): void {
    const { context, exploration } = this;
    context.strokeStyle = ink;
    // Lines thinner than a pixel are drawn many times faster.
    context.lineWidth = nodes.length > MANY_EDGES ? 0.9 / devicePixelRatio : 1;
    context.beginPath();
    for (const node of nodes) {
      if (node === 0) continue;
      const [fromX, fromY] = exploration.pixelOf(at(exploration.search.nodes.parent, node));
      const [x, y] = exploration.pixelOf(node);
      if (Math.abs(x - fromX) + y - fromY < shortest) continue;
      context.moveTo(fromX, fromY);
      context.lineTo(x, y);
    }
    context.stroke();
  }

  /** A line along a path, through only as many of its nodes as can be told apart. */
  private trail(path: number[], ink: string, lineWidth: number): void {
    const { context } = this;
    let lastY = -Infinity;
    context.beginPath();
    for (const node of path) {
      const [x, y] = this.exploration.pixelOf(node);
      if (y < -OVERSCAN || (y - lastY < CELL && node !== path.at(-1))) continue;
      if (y > this.size.height + OVERSCAN) break;
      context.lineTo(x, y);
      lastY = y;
    }
    Object.assign(context, { strokeStyle: ink, lineWidth, lineCap: "round" }).stroke();
    context.lineCap = "butt";
  }

  /** Nodes too close together for their shapes. */
  private specks(nodes: number[]): void {
    const { context, exploration } = this;
    const { x: across, y: down } = exploration.camera;
    const width = Math.round(clamp(0.7 * across.scale, CELL, 5));
    const height = Math.round(clamp(0.5 * down.scale, CELL, 8));
    const byMark = MARKS.map((): number[] => []);
    for (const node of nodes) byMark[this.markOf(node)]?.push(node);
    MARKS.forEach((name, mark) => {
      context.fillStyle = this.inks[name];
      for (const node of byMark[mark] ?? []) {
        const [x, y] = exploration.pixelOf(node);
        // In its own cell, or the marks drawn last would cover the others.
        const middle = x - ((x - across.offset) % CELL) + CELL / 2;
        // On whole pixels, which are filled without blending.
        context.fillRect(Math.round(middle - width / 2), Math.round(y - height / 2), width, height);
      }
    });
  }

  private mark(node: number, radius: number): void {
    const { context, inks } = this;
    const mark = this.markOf(node);
    const [x, y] = this.exploration.pixelOf(node);
    context.save();
    context.translate(x, y);
    context.scale(radius / MARK_RADIUS, radius / MARK_RADIUS);
    if (MARKS[mark] === "open") {
      // Its hole must not show the edge that ends there.
      context.fillStyle = inks.raised;
      context.fillRect(-2.9, -2.9, 5.8, 5.8);
    }
    context.fillStyle = inks[MARKS[mark] ?? "open"];
    context.fill(this.shapes[mark] as Path2D);
    context.restore();
  }

  /** Each node's move, or each fold's size, wherever there is room before the next node. */
  private captions(nodes: number[], countBelow: (node: number) => string): void {
    const { context, inks, exploration } = this;
    const { search, layout, camera } = exploration;
    if (camera.y.scale < CAPTION_HEIGHT) return;
    context.font = "10px system-ui, sans-serif";
    Object.assign(context, { fillStyle: inks.muted, strokeStyle: inks.raised, lineWidth: 2 });
    for (const node of nodes) {
      const radius = this.radiusOf(node);
      const gap = radius + (this.markOf(node) === WIN ? 7 : 4);
      const room = at(layout.roomRight, node) * camera.x.scale - gap - radius;
      const letters = Math.min(Math.floor(room / LETTER_WIDTH), MOST_LETTERS);
      if (letters < LEAST_LETTERS) continue;
      const text = layout.folded[node] ? `+${countBelow(node)}` : search.movesTo(node);
      const caption = text.length > letters ? `${text.slice(0, letters - 1)}…` : text;
      const [x, y] = exploration.pixelOf(node);
      context.strokeText(caption, x + gap, y + 3.5);
      context.fillText(caption, x + gap, y + 3.5);
    }
  }

  private ring(node: number, ink: string): void {
    const { context } = this;
    const shown = at(this.exploration.layout.shownAs, node);
    const radius = this.markOf(shown) === WIN ? 9 : this.radiusOf(shown);
    context.beginPath();
    context.arc(...this.exploration.pixelOf(node), Math.max(radius, 3) + 2.5, 0, 2 * Math.PI);
    Object.assign(context, { strokeStyle: ink, lineWidth: 2 }).stroke();
  }

  /** As large as the node's nearest neighbors allow. */
  private radiusOf(node: number): number {
    const { layout, camera } = this.exploration;
    const room = Math.min(at(layout.roomLeft, node), at(layout.roomRight, node));
    // In a crowded tree a lone node stays small, lest it seem to matter more.
    const width = Math.min(room * camera.x.scale, Math.max(camera.x.scale, 8));
    return Math.min(0.45 * Math.min(width, camera.y.scale), 7.5);
  }

  private markOf(node: number): number {
    const { search, layout } = this.exploration;
    const outcome = at(search.outcome, node);
    return layout.folded[node] && MARKS[outcome] !== "open" ? FOLDED : outcome;
  }
}
