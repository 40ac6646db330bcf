import type { Art, Shape } from "./data";

/** The width of a card in the artwork's own units; it is 1.4 times as high. */
export const ART_WIDTH = 100;
const ART_HEIGHT = 140;
export const CORNER = 0.08;

export interface Look {
  /** The suits that have an ink of their own. */
  inks: Record<string, string>;
  hasLabels: boolean;
  dark: boolean;
}

export function paintShapes(
  context: CanvasRenderingContext2D,
  art: Art,
  shapes: readonly Shape[],
  colors = art.colors,
  suit = "",
): void {
  context.lineCap = "round";
  context.lineJoin = "round";
  for (const [data, fill, stroke, width, x, y, scaleX, scaleY] of shapes) {
    const path = new Path2D(data === "pip" ? art.pips[suit] : data);
    context.save();
    context.transform(scaleX, 0, 0, scaleY, x, y);
    if (fill) {
      context.fillStyle = colors[fill] ?? "";
      context.fill(path);
    }
    if (stroke) {
      context.strokeStyle = colors[stroke] ?? "";
      context.lineWidth = width;
      context.stroke(path);
    }
    context.restore();
  }
}

/** Cards painted once at the screen's own resolution, so that a frame only copies pixels. */
export class Images {
  /** Room around each image for its shadow, in device pixels. */
  readonly padding: number;
  readonly width: number;
  readonly height: number;
  private readonly cache = new Map<unknown, HTMLCanvasElement>();

  constructor(
    private readonly art: Art,
    private readonly look: Look,
    cardWidth: number,
  ) {
    this.width = Math.round(cardWidth);
    this.height = Math.round((cardWidth * ART_HEIGHT) / ART_WIDTH);
    this.padding = Math.ceil(cardWidth * 0.06);
  }

  /** A card's face, or the back for null. */
  card(face: string | null, covered: boolean): HTMLCanvasElement {
    const faces = covered ? this.art.coveredFaces : this.art.faces;
    return this.cached(`${face} ${covered}`, this.padding, (context) => {
      const [rank = "", suit = ""] = face ?? "";
      const colors = { ...this.art.colors, ...this.art.suitColors[suit] };
      const ink = this.look.inks[suit];
      if (ink) colors.ink = ink;
      if (this.look.dark) colors.paper = "#eeeadf";
      this.paintShadow(context, this.padding * 0.8, 0.4);
      paintShapes(context, this.art, faces[rank] ?? this.art.back, colors, suit);
    });
  }

  mark(shapes: readonly Shape[]): HTMLCanvasElement {
    return this.cached(shapes, this.padding, (context) => paintShapes(context, this.art, shapes));
  }

  /** The wide shadow under a lifted card. */
  shadow(): HTMLCanvasElement {
    return this.cached("shadow", this.padding * 4, (context) =>
      this.paintShadow(context, this.padding * 3, 0.6),
    );
  }

  private paintShadow(context: CanvasRenderingContext2D, blur: number, alpha: number): void {
    const away = 10 * this.width;
    context.save();
    context.shadowColor = `rgba(0,0,0,${alpha})`;
    context.shadowBlur = blur;
    // The shape itself is drawn far off the image, and only its shadow is cast back.
    context.shadowOffsetX = away;
    context.beginPath();
    context.roundRect(1 - 10 * ART_WIDTH, 1, ART_WIDTH - 2, ART_HEIGHT - 1, CORNER * ART_WIDTH);
    context.fill();
    context.restore();
  }

  private cached(
    key: unknown,
    padding: number,
    paint: (context: CanvasRenderingContext2D) => void,
  ): HTMLCanvasElement {
    let image = this.cache.get(key);
    if (image) return image;
    image = document.createElement("canvas");
    image.width = this.width + 2 * padding;
    image.height = this.height + 2 * padding;
    const context = image.getContext("2d");
    if (context) {
      context.transform(this.width / ART_WIDTH, 0, 0, this.height / ART_HEIGHT, padding, padding);
      paint(context);
    }
    this.cache.set(key, image);
    return image;
  }
}
