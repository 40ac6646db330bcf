import { clamp } from "../board/geometry";

export interface Size {
  width: number;
  height: number;
}

/** One direction of the view: a unit of the tree lies at `unit * scale + offset` pixels. */
export class Axis {
  scale = 1;
  offset = 0;
  private units = 0;
  private pixels = 0;

  /** `roomy` is the scale at which a node and its label have all the space that they need. */
  constructor(
    readonly roomy: number,
    private readonly margin: number,
  ) {}

  get fitScale(): number {
    return Math.min(this.roomy, Math.max(this.pixels - 2 * this.margin, 1) / this.units);
  }

  toPixel(unit: number): number {
    return unit * this.scale + this.offset;
  }

  measure(units: number, pixels: number): void {
    this.units = units;
    this.pixels = pixels;
    this.zoomTo(this.scale, pixels / 2);
  }

  /** Change the scale, leaving what lies at the pixel `fixed` in its place. */
  zoomTo(scale: number, fixed: number): void {
    const unit = (fixed - this.offset) / this.scale;
    this.scale = clamp(scale, this.fitScale, this.roomy);
    this.place(unit, fixed);
  }

  /** Put a unit at a pixel, or as near as keeps the tree in view. A tree that fits is centered. */
  place(unit: number, pixel: number): void {
    const spare = this.pixels - this.units * this.scale;
    this.offset =
      spare > 2 * this.margin - 0.5
        ? spare / 2
        : clamp(pixel - unit * this.scale, spare - this.margin, this.margin);
  }

  pan(pixels: number): void {
    this.place(0, this.offset + pixels);
  }

  keepInView(unit: number): void {
    const edge = Math.max(this.margin, this.pixels / 8);
    this.place(unit, clamp(this.toPixel(unit), edge, this.pixels - edge));
  }
}

/**
 * Search trees are far wider than deep, or far deeper than wide, so each axis has its own scale:
 * from the whole tree in view up to room for the labels.
 */
export class Camera {
  readonly x = new Axis(130, 56);
  readonly y = new Axis(64, 24);

  get showsAll(): boolean {
    return [this.x, this.y].every((axis) => axis.scale <= axis.fitScale * 1.001);
  }

  get isClosest(): boolean {
    return [this.x, this.y].every((axis) => axis.scale >= axis.roomy);
  }

  /** Take a new size of the tree or of the view. A tree that was wholly in view stays so. */
  measure(tree: Size, view: Size): void {
    const showedAll = this.showsAll;
    this.x.measure(tree.width, view.width);
    this.y.measure(tree.height, view.height);
    if (showedAll) this.fit();
  }

  fit(): void {
    this.zoom(0, 0, 0);
  }

  zoom(factor: number, x: number, y: number): void {
    // Zoom the more crowded axis first, so that a close view has natural proportions.
    const lead = (this.x.scale / this.x.roomy) * (this.y.roomy / this.y.scale);
    const [xFactor, yFactor] = [lead, 1 / lead].map((ahead) =>
      factor > 1 && ahead > 1 ? Math.max(1, factor / ahead, factor ** 0.5) : factor,
    ) as [number, number];
    this.x.zoomTo(this.x.scale * xFactor, x);
    this.y.zoomTo(this.y.scale * yFactor, y);
  }
}
