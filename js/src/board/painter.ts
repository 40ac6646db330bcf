import { type Art, FIRST_PILE, type Layout, type Scene, type Stacks } from "./data";
import { type Box, cardBox, type Point, stackBox, topBox } from "./geometry";
import { CORNER, Images, type Look, paintShapes } from "./images";
import { AIRBORNE_ORDER, type Pose, SPREAD_ORDER } from "./sprite";

const GLOWS = {
  selected: "#ffd84d",
  target: "#8dffb9",
  hovered: "#ffffff",
  pointed: "#5cc8ff",
  blamed: "#ff5c5c",
  waiting: "#ffb347",
};
export type Glow = keyof typeof GLOWS;

/** Names a card that is out of sight in its stack. A glow there would seem to mean the top card. */
export interface Tag {
  face: string;
  glow: Glow;
}

const TAG = { width: 29, height: 16, gap: 3, columns: 2 };

/** Glows for whole stacks by number, and for single cards by id. */
export interface Highlights {
  stacks: ReadonlyMap<number, Glow>;
  cards: ReadonlyMap<number, Glow>;
  tags?: ReadonlyMap<number, Tag>;
}

export interface Frame {
  stacks: Stacks;
  poses: Pose[];
  highlights: Highlights;
  dimmed: boolean;
}

/** Draws frames at one size. `pixels` is the number of device pixels in a layout unit. */
export class Painter {
  private readonly images: Images;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly art: Art,
    private readonly scene: Scene,
    private readonly layout: Layout,
    private readonly pixels: number,
    private readonly look: Look,
  ) {
    this.images = new Images(art, look, layout.cardWidth * pixels);
  }

  /** The scenery, which has a canvas of its own because it never moves. */
  paintGround(ground: CanvasRenderingContext2D, stretch: number): void {
    ground.save();
    ground.scale(this.pixels, this.pixels * stretch);
    paintShapes(ground, this.art, this.layout.backdrop);
    ground.restore();
    this.layout.slots.forEach(([x, y], stack) => {
      const image = this.images.mark(this.scene.stacks[stack]?.mark ?? []);
      this.copy(ground, image, { x, y });
    });
  }

  paint({ stacks, poses, highlights, dimmed }: Frame): void {
    const { context, layout } = this;
    const { width, height } = context.canvas;
    const visible = withoutBuried(poses);
    const covered = coveredInFans(stacks, poses, layout.strip);
    const paintLayer = (low: number, high: number): void => {
      for (const pose of visible) {
        if (pose.order < low || pose.order >= high) continue;
        const isTagged = pose.order < SPREAD_ORDER && highlights.tags?.has(pose.id);
        this.card(pose, covered.has(pose.id), isTagged ? undefined : highlights.cards.get(pose.id));
      }
    };
    context.clearRect(0, 0, width, height);
    if (this.look.hasLabels) this.pileLabels(stacks);
    paintLayer(0, SPREAD_ORDER);
    for (const [stack, glow] of highlights.stacks) {
      this.glow(topBox(layout, stack, stacks[stack]?.length ?? 0), glow);
    }
    stacks.forEach((cards, stack) => {
      const { counted, badge = [] } = this.scene.stacks[stack] ?? {};
      const tags = cards.flatMap(({ id }) => highlights.tags?.get(id) ?? []).reverse();
      if (tags.length) this.tags(topBox(layout, stack, cards.length), tags);
      else if (cards.length && counted) this.count(stack, cards.length);
      if (badge.length)
        this.copy(context, this.images.mark(badge), topBox(layout, stack, cards.length));
    });
    if (dimmed) {
      context.fillStyle = "#06140fc4";
      context.fillRect(0, 0, width, height);
    }
    paintLayer(SPREAD_ORDER, AIRBORNE_ORDER);
    paintLayer(AIRBORNE_ORDER, Number.POSITIVE_INFINITY);
  }

  private card(pose: Pose, covered: boolean, glow: Glow | undefined): void {
    const { context, images, pixels } = this;
    const image = images.card(pose.turn > 0.5 ? pose.face : null, covered);
    const narrowing = Math.abs(2 * pose.turn - 1);
    if (pose.lift > 0 && narrowing === 1) {
      context.globalAlpha = pose.lift;
      this.copy(context, images.shadow(), { x: pose.x + 2, y: pose.y + 6 * pose.lift });
      context.globalAlpha = 1;
    }
    if (narrowing === 1 && !pose.angle) {
      this.copy(context, image, pose);
    } else {
      context.save();
      context.translate(pose.x * pixels + images.width / 2, pose.y * pixels + images.height / 2);
      context.rotate(pose.angle);
      context.scale(Math.max(narrowing, 0.02), 1);
      context.drawImage(image, -image.width / 2, -image.height / 2);
      context.restore();
    }
    if (glow) this.glow(cardBox(this.layout, pose), glow);
  }

  /** On whole pixels, which keeps the card sharp. */
  private copy(context: CanvasRenderingContext2D, image: HTMLCanvasElement, at: Point): void {
    const padding = (image.width - this.images.width) / 2;
    const [x, y] = [Math.round(at.x * this.pixels), Math.round(at.y * this.pixels)];
    context.drawImage(image, x - padding, y - padding);
  }

  private glow({ x, y, width, height }: Box, glow: Glow): void {
    this.inLayoutUnits((context) => {
      context.beginPath();
      context.roundRect(x - 1, y - 1, width + 2, height + 2, width * CORNER + 1);
      context.fillStyle = glow === "waiting" ? "#3a4a4270" : `${GLOWS[glow]}30`;
      context.fill();
      if (glow === "waiting") context.setLineDash([6, 5]);
      for (const [lineWidth, alpha] of [
        [8, "48"],
        [3, "ff"],
      ] as const) {
        context.strokeStyle = GLOWS[glow] + alpha;
        context.lineWidth = lineWidth;
        context.stroke();
      }
    });
  }

  /** In rows below the top card's corner, which must stay readable. The nearest card is first. */
  private tags(top: Box, tags: Tag[]): void {
    const { width, height, gap, columns } = TAG;
    this.inLayoutUnits((context) => {
      context.font = "700 12px system-ui, sans-serif";
      context.textAlign = "center";
      context.lineWidth = 2.5;
      tags.forEach(({ face: [rank = "", suit = ""], glow }, index) => {
        const x = top.x + top.width - width + 4 - (index % columns) * (width + gap);
        const y = top.y + top.height * 0.36 + Math.floor(index / columns) * (height + gap);
        context.beginPath();
        context.roundRect(x, y, width, height, 4);
        context.fillStyle = this.art.colors.paper ?? "";
        context.fill();
        context.strokeStyle = GLOWS[glow];
        context.stroke();
        context.fillStyle = this.look.inks[suit] ?? this.art.suitColors[suit]?.ink ?? "";
        const name = (rank === "T" ? "10" : rank) + "♣♦♥♠"["CDHS".indexOf(suit)];
        context.fillText(name, x + width / 2, y + height - 3.7, width - 3);
      });
    });
  }

  /** Under each pile, what a move calls it. */
  private pileLabels(stacks: Stacks): void {
    this.inLayoutUnits((context) => {
      context.fillStyle = "#ffffffa8";
      context.font = "10px system-ui, sans-serif";
      context.textAlign = "center";
      for (let pile = FIRST_PILE; pile < stacks.length; pile++) {
        const { x, y, width, height } = stackBox(this.layout, pile, stacks[pile]?.length ?? 0);
        context.fillText(this.scene.stacks[pile]?.place ?? "", x + width / 2, y + height + 10.5);
      }
    });
  }

  private count(stack: number, count: number): void {
    const [x = 0, y = 0] = this.layout.slots[stack] ?? [];
    const middle = y + this.layout.cardHeight - 6;
    this.inLayoutUnits((context) => {
      context.beginPath();
      context.roundRect(x - 3, middle - 9, 28, 18, 9);
      context.fillStyle = "#10261c";
      context.fill();
      context.fillStyle = "#fff";
      context.font = "600 12px system-ui, sans-serif";
      context.textAlign = "center";
      context.fillText(`${count}`, x + 11, middle + 4.3);
    });
  }

  private inLayoutUnits(paint: (context: CanvasRenderingContext2D) => void): void {
    this.context.save();
    this.context.scale(this.pixels, this.pixels);
    paint(this.context);
    this.context.restore();
  }
}

/** The poses in drawing order, less those that another card covers exactly. */
function withoutBuried(poses: Pose[]): Pose[] {
  const uppermost = new Map<string, Pose>();
  for (const pose of poses.sort((one, other) => one.order - other.order)) {
    const spot = `${pose.x} ${pose.y} ${pose.angle} ${pose.turn % 1}`;
    uppermost.delete(spot);
    uppermost.set(spot, pose);
  }
  return [...uppermost.values()];
}

/** The ids of the cards of which only a strip shows in this frame. */
function coveredInFans(stacks: Stacks, poses: Pose[], strip: number): Set<number> {
  const poseOf = new Map<number | undefined, Pose>(poses.map((pose) => [pose.id, pose]));
  const covered = new Set<number>();
  for (const cards of stacks) {
    cards.forEach(({ id }, depth) => {
      const [below, above] = [poseOf.get(id), poseOf.get(cards[depth + 1]?.id)];
      const shown = below && above?.x === below.x ? above.y - below.y : 0;
      if (shown > 0 && shown < strip + 1) covered.add(id);
    });
  }
  return covered;
}
