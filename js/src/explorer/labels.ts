/** Writing the nodes' labels wherever they cover no mark and no other label. */
import { clamp } from "../board/geometry";
import type { Size } from "./camera";
import type { Exploration } from "./exploration";
import { at } from "./search";
import type { Wording } from "./wording";

const LEAST_FONT = 11;
const LEAST_GAP = 20;
const MOST_LABELED = 1200;
const CELL = 4;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Which parts of the view are taken, in small squares. */
export class Occupancy {
  private readonly columns: number;
  private readonly taken: Uint8Array;

  constructor(private readonly size: Size) {
    this.columns = Math.ceil(size.width / CELL) + 1;
    this.taken = new Uint8Array(this.columns * (Math.ceil(size.height / CELL) + 1));
  }

  isFree(box: Box): boolean {
    const { x, y, width, height } = box;
    const isInView =
      x >= 0 && y >= 0 && x + width <= this.size.width && y + height <= this.size.height;
    return isInView && this.rowsOf(box).every((row) => !row.includes(1));
  }

  take(box: Box): void {
    for (const row of this.rowsOf(box)) row.fill(1);
  }

  private rowsOf({ x, y, width, height }: Box): Uint8Array[] {
    const cell = (pixel: number, most: number) => Math.round(clamp(pixel, 0, most) / CELL);
    const [left, right] = [cell(x, this.size.width), cell(x + width, this.size.width)];
    const rows: Uint8Array[] = [];
    for (let row = cell(y, this.size.height); row < cell(y + height, this.size.height); row++) {
      rows.push(this.taken.subarray(row * this.columns + left, row * this.columns + right));
    }
    return rows;
  }
}

/** The forms that a node's label may take, from the fullest to the shortest; each is its lines. */
function formsOf(exploration: Exploration, node: number, wording: Wording): string[][] {
  const { layout, captions, labeledBy } = exploration;
  if (layout.folded[node]) return [[`+${wording.number(at(layout.below, node))}`]];
  const move = captions.of(node).replace(/,.*/, "…");
  const values = labeledBy.filter((each) => !Number.isNaN(each.of(node)));
  if (!values.length) return [[move]];
  const numbers = values.map((each) => wording.brief(each.of(node)));
  const named = values.map(({ name }, index) => `${name}=${numbers[index]}`).join(" ");
  return [[move, named], [`${move} ${named}`], [named], [numbers.join("/")]];
}

export function writeLabels(
  context: CanvasRenderingContext2D,
  size: Size,
  exploration: Exploration,
  wording: Wording,
  nodes: number[],
  radiusOf: (node: number) => number,
): void {
  const { camera, layout, search, selected } = exploration;
  if (camera.y.scale < LEAST_FONT || nodes.length > MOST_LABELED) return;
  const largest = clamp(size.width / 70, 13, 20);
  const font = Math.floor(
    clamp(Math.min(0.7 * camera.y.scale, camera.x.scale / 3), LEAST_FONT, largest),
  );
  context.font = `${font}px system-ui, sans-serif`;
  context.textBaseline = "middle";
  const room = new Occupancy(size);
  for (const node of nodes) {
    const [[x, y], radius] = [exploration.pixelOf(node), radiusOf(node)];
    room.take({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius });
  }
  // Where there is not room for all, the selection and the larger subtrees come first.
  const weight = (node: number) =>
    node === selected
      ? 2 * search.size
      : search.nodes.parent[node] === selected
        ? search.size
        : at(layout.below, node);
  // In a dense row, nobody could tell whose a label is.
  const standsApart = (node: number) =>
    Math.min(at(layout.roomLeft, node), at(layout.roomRight, node)) * camera.x.scale >= LEAST_GAP;
  const onPaths = new Set([...search.data.winningPath, ...search.path(selected)]);
  const labeled = nodes.filter(
    (node) => standsApart(node) || onPaths.has(node) || weight(node) === search.size,
  );
  for (const node of labeled.sort((one, other) => weight(other) - weight(one))) {
    const [[x, y], gap] = [exploration.pixelOf(node), radiusOf(node) + CELL];
    for (const lines of formsOf(exploration, node, wording)) {
      const width = Math.max(...lines.map((line) => context.measureText(line).width)) + 2 * CELL;
      const height = (font + 1) * lines.length;
      // A label must lie nearer to its own level than to the next.
      if (lines.length > 1 && height + CELL > camera.y.scale) continue;
      const fitsBelow = 2 * gap + height < camera.y.scale;
      const box = [
        { x: x + gap - CELL / 2, y: y - height / 2 },
        ...(fitsBelow ? [{ x: x - width / 2, y: y + gap }] : []),
        { x: x - gap - width, y: y - height / 2 },
      ]
        .map((corner) => ({ ...corner, width, height }))
        .find((each) => room.isFree(each));
      if (!box) continue;
      room.take(box);
      lines.forEach((line, row) => {
        const place = [box.x + CELL, box.y + (font + 1) * (row + 0.5)] as const;
        context.strokeText(line, ...place);
        context.fillText(line, ...place);
      });
      break;
    }
  }
}
