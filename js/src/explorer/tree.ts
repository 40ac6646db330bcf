import { maxIndex } from "d3-array";
import { button, setEnabled } from "../page/buttons";
import { element } from "../page/dom";
import type { Size } from "./camera";
import { nodeCard } from "./card";
import type { Word } from "./data";
import { listenToKeys, listenToPointers, type TreeHost, ZOOM_STEP } from "./gestures";
import { readInks, TreePainter } from "./painter";
import type { Wording } from "./wording";

const TOOLTIP_GAP = 14;

/** The tree's canvas, with its buttons and its tooltip. */
export class TreeView {
  readonly element: HTMLElement;
  readonly surface: HTMLElement;
  private readonly canvas = element("canvas", { "aria-hidden": "true" });
  private readonly tooltip = element("div", { class: "pw-trace-tooltip", hidden: true });
  private readonly buttons: Record<
    "in" | "out" | "fit" | "fold" | "win" | "best",
    HTMLButtonElement
  >;
  private hovered: number | undefined;

  constructor(
    private readonly host: Omit<TreeHost, "hover">,
    private readonly wording: Wording,
    changed: () => void,
    fullScreen: HTMLElement,
  ) {
    const { exploration } = host;
    const signed = (sign: string, word: Word, action: () => void) => {
      const node = button(sign, action, wording.say(word));
      node.classList.add("pw-icon-button");
      node.ariaLabel = node.title;
      return node;
    };
    this.buttons = {
      fold: button(wording.say("foldFailures"), () =>
        exploration().foldFailures(!exploration().layout.foldsFailures),
      ),
      win: button(wording.say("showWin"), () =>
        host.select(exploration().search.data.winningPath.at(-1) ?? 0),
      ),
      best: button(
        wording.say("mostHome"),
        () => host.select(maxIndex(exploration().search.nodes.cards_home)),
        wording.say("mostHomeMeaning"),
      ),
      out: signed("−", "zoomOut", () => exploration().zoom(1 / ZOOM_STEP)),
      in: signed("+", "zoomIn", () => exploration().zoom(ZOOM_STEP)),
      fit: button(wording.say("fit"), () => exploration().fit()),
    };
    this.surface = element(
      "div",
      {
        class: "pw-trace-tree",
        tabindex: 0,
        role: "application",
        "aria-label": `${wording.say("tree")}. ${wording.say("help")}`,
      },
      this.canvas,
      this.tooltip,
    );
    this.element = element(
      "div",
      { class: "pw-trace-tree-pane" },
      element("div", { class: "pw-bar" }, ...Object.values(this.buttons), fullScreen),
      this.surface,
    );
    const hover = (node: number | undefined) => {
      if (node !== this.hovered) changed();
      this.hovered = node;
    };
    listenToPointers(this.surface, { ...host, hover });
    listenToKeys(this.surface, { ...host, hover });
  }

  update(): void {
    const exploration = this.host.exploration();
    const { camera, layout, search } = exploration;
    const size = { width: this.surface.clientWidth, height: this.surface.clientHeight };
    const context = this.canvas.getContext("2d");
    if (!size.width || !context) return;
    exploration.resize(size);
    if (this.hovered !== undefined && this.hovered >= search.born) this.hovered = undefined;

    const [width, height] = [size.width, size.height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    const painter = new TreePainter(context, size, readInks(this.surface), exploration);
    painter.paint(this.hovered, this.wording);
    this.placeTooltip(size);

    setEnabled(this.buttons.in, !camera.isClosest);
    setEnabled(this.buttons.out, !camera.showsAll);
    setEnabled(this.buttons.fit, !camera.showsAll);
    // A win has the most cards home, so one of the two is enough.
    this.buttons.win.hidden = !search.data.wins.length;
    this.buttons.best.hidden = !this.buttons.win.hidden;
    this.buttons.fold.setAttribute("aria-pressed", `${layout.foldsFailures}`);
    this.surface.toggleAttribute("data-zoomed", !camera.showsAll);
  }

  private placeTooltip({ width, height }: Size): void {
    const { tooltip, hovered } = this;
    tooltip.hidden = hovered === undefined;
    this.surface.toggleAttribute("data-pointing", !tooltip.hidden);
    if (hovered === undefined) return;
    const exploration = this.host.exploration();
    tooltip.replaceChildren(...nodeCard(exploration, hovered, this.wording));
    const [x, y] = exploration.pixelOf(hovered);
    const left = Math.min(x + TOOLTIP_GAP, width - tooltip.offsetWidth - 4);
    const fitsBelow = y + TOOLTIP_GAP + tooltip.offsetHeight < height;
    const top = fitsBelow ? y + TOOLTIP_GAP : y - TOOLTIP_GAP - tooltip.offsetHeight;
    tooltip.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
  }
}
