import { clamp } from "../board/geometry";
import type { Size } from "./camera";
import type { Exploration } from "./exploration";
import { writeLabels } from "./labels";
import { FOLDED, MARK_RADIUS, MARK_SHAPES, MARKS } from "./marks";
import { RAMP, shadeOf } from "./quantities";
import { at, LOST, NONE, WIN, WINNABLE } from "./search";
import type { Wording } from "./wording";

const INKS = [
  ...MARKS,
  "edge",
  "unborn",
  "path",
  "text",
  "muted",
  "raised",
  "found",
  "lost",
  "hatch",
] as const;
export type Inks = Record<(typeof INKS)[number], string>;

export function readInks(node: HTMLElement): Inks {
  const style = getComputedStyle(node);
  return Object.fromEntries(
    INKS.map((ink) => [ink, style.getPropertyValue(`--pw-${ink}`)]),
  ) as Inks;
}

/** Of the nodes in a square this many pixels wide only one is drawn, which bounds a frame's work. */
const CELL = 2;
/** A square shows its earliest node, unless a later one has this share of the tree under it. */
const TRUNK = 0.01;
/** Nodes just outside the view still reach into it with their marks and labels. */
const OVERSCAN = 80;
const LEAST_RADIUS_FOR_SHAPES = 2.6;
const MANY_EDGES = 500;
const WIDEST_EDGE = 12;

/** Draws one frame of the tree. */
export class TreePainter {
  private readonly shapes = MARK_SHAPES.map((shape) => new Path2D(shape));

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly size: Size,
    private readonly inks: Inks,
    private readonly exploration: Exploration,
  ) {}

  paint(hovered: number | undefined, wording: Wording): void {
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
    this.hatch(born.filter((node) => search.verdictOf(node) === LOST));
    // The tree of the future would give a quiz's answer away.
    const unborn = this.exploration.isQuiz ? [] : linked.filter((node) => !isBorn(node));
    this.edges(unborn, inks.unborn);
    // An edge any shorter would lie under the nodes that it joins.
    this.edges(linked.filter(isBorn), inks.edge, 4 * CELL);
    this.visitedEdges(linked.filter(isBorn));
    this.halos(born);
    this.specks(born.filter((node) => !hasShape(node)));
    if (hasWon) {
      this.trail(winning, inks.path, Math.max(8, 2.2 * this.radiusOf(0)));
      this.trail(winning, inks.win, 2);
      if (camera.y.scale > 4 * CELL) this.specks(winning.filter((node) => !hasShape(node)));
    }
    this.encircle(born.filter((node) => search.verdictOf(node) === WINNABLE));
    this.trail(search.path(at(layout.shownAs, selected)), inks.text, 1.5);
    for (const node of shaped) this.mark(node, this.radiusOf(node));
    for (const win of search.data.wins) {
      if (isBorn(win) && layout.isShown(win)) this.mark(win, Math.max(this.radiusOf(win), 6));
    }
    for (const node of [selected, hovered]) if (node !== undefined) this.link(node);
    Object.assign(context, { fillStyle: inks.text, strokeStyle: inks.raised, lineWidth: 3 });
    writeLabels(context, this.size, this.exploration, wording, born, (node) => this.extentOf(node));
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

  /** The more visits a node has had, the wider the edge to it. */
  private visitedEdges(nodes: number[]): void {
    const visits = this.exploration.quantity("visits");
    if (!visits) return;
    const byWidth = Array.from({ length: WIDEST_EDGE + 1 }, (): number[] => []);
    for (const node of nodes) {
      byWidth[Math.round(WIDEST_EDGE * Math.sqrt(visits.of(node) / visits.range[1]))]?.push(node);
    }
    byWidth.forEach((group, width) => {
      if (width > 1) this.edges(group, this.inks.edge, 0, width);
    });
  }

  /** Lost nodes stand on a hatched ground, which runs together where they are dense. */
  private hatch(nodes: number[]): void {
    const { context, exploration, size } = this;
    if (!nodes.length) return;
    context.fillStyle = this.inks.lost;
    for (const node of nodes) {
      const [[x, y], reach] = [exploration.pixelOf(node), this.radiusOf(node) + 5];
      context.fillRect(x - reach, y - reach, 2 * reach, 2 * reach);
    }
    // Nothing else is on the canvas yet, so these lines show only on that ground.
    context.globalCompositeOperation = "source-atop";
    context.beginPath();
    for (let x = 0; x < size.width + size.height; x += 6) {
      context.moveTo(x, 0);
      context.lineTo(x - size.height, size.height);
    }
    Object.assign(context, { strokeStyle: this.inks.hatch, lineWidth: 1 }).stroke();
    context.globalCompositeOperation = "source-over";
  }

  private encircle(nodes: number[]): void {
    const { context, exploration } = this;
    context.beginPath();
    for (const node of nodes) {
      const [[x, y], radius] = [exploration.pixelOf(node), Math.max(this.radiusOf(node), 1) + 2];
      context.moveTo(x + radius, y);
      context.arc(x, y, radius, 0, 2 * Math.PI);
    }
    Object.assign(context, { strokeStyle: this.inks.win, lineWidth: 1.5 }).stroke();
  }

  private halos(nodes: number[]): void {
    const { context, exploration } = this;
    if (!exploration.sought) return;
    context.fillStyle = this.inks.found;
    for (const node of nodes.filter(exploration.sought.matches)) {
      const [[x, y], reach] = [exploration.pixelOf(node), this.radiusOf(node) + 4];
      context.fillRect(x - reach, y - reach, 2 * reach, 2 * reach);
    }
  }

  /** From a node that was seen before to the earlier one. */
  private link(node: number): void {
    const { context, exploration, inks } = this;
    const earlier = at(exploration.search.nodes.same_as, node);
    if (earlier === NONE || !exploration.layout.isInPhase(earlier)) return;
    const [[x, y], [toX, toY]] = [exploration.pixelOf(node), exploration.pixelOf(earlier)];
    context.beginPath();
    context.moveTo(x, y);
    context.quadraticCurveTo((x + toX) / 2 + 24, Math.max(y, toY) + 36, toX, toY);
    context.setLineDash([6, 4]);
    Object.assign(context, { strokeStyle: inks.seen_before, lineWidth: 2 }).stroke();
    context.setLineDash([]);
    this.ring(earlier, inks.seen_before);
  }

  private edges(nodes: number[], ink: string, shortest = 0, width = 0): void {
    const { context, exploration } = this;
    context.strokeStyle = ink;
    // Lines thinner than a pixel are drawn many times faster.
    context.lineWidth = width || (nodes.length > MANY_EDGES ? 0.9 / devicePixelRatio : 1);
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
    const byInk = new Map<string, number[]>();
    for (const node of nodes) {
      const ink = this.inkOf(node);
      if (!byInk.get(ink)?.push(node)) byInk.set(ink, [node]);
    }
    byInk.forEach((group, ink) => {
      context.fillStyle = ink;
      for (const node of group) {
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
    context.fillStyle = this.inkOf(node);
    context.fill(this.shapes[mark] as Path2D);
    context.restore();
  }

  private inkOf(node: number): string {
    const { coloredBy } = this.exploration;
    if (coloredBy) return RAMP[shadeOf(coloredBy, node)] ?? this.inks.edge;
    return this.inks[MARKS[this.markOf(node)] ?? "open"];
  }

  /** The radius with a star's points and the selection's ring. */
  private extentOf(node: number): number {
    const radius = this.markOf(node) === WIN ? 11 : this.radiusOf(node);
    return radius + (node === this.exploration.selected ? 3 : 0);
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
    // In a crowded tree a lone node stays small, or it would seem to matter more.
    const width = Math.min(room * camera.x.scale, Math.max(camera.x.scale, 8));
    return Math.min(0.45 * Math.min(width, camera.y.scale), Math.max(7.5, this.size.width / 130));
  }

  private markOf(node: number): number {
    const { search, layout } = this.exploration;
    const outcome = at(search.outcome, node);
    return layout.folded[node] && MARKS[outcome] !== "open" ? FOLDED : outcome;
  }
}
