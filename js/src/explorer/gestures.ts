import { pointIn } from "../page/dom";
import type { Exploration } from "./exploration";
import { at, NONE } from "./search";

export const ZOOM_STEP = 1.8;
const LEAST_DRAG = 4;
const PAN_STEP = 80;
const ARROWS: Record<string, [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface TreeHost {
  exploration(): Exploration;
  select(node: number): void;
  hover(node: number | undefined): void;
  togglePlay(): void;
  stepByExpansion(direction: number): void;
}

type Pixel = [x: number, y: number];

/** Mouse, pen and fingers alike: drag to pan, pinch or scroll to zoom, click to select. */
export function listenToPointers(surface: HTMLElement, host: TreeHost): void {
  const pressed = new Map<number, Pixel>();
  let travelled = 0;

  const pixelOf = (event: MouseEvent): Pixel => pointIn(surface, event);
  const nodeUnder = (event: MouseEvent) => host.exploration().nodeNear(...pixelOf(event), 16);
  const distance = (a: Pixel, b: Pixel) => Math.hypot(a[0] - b[0], a[1] - b[1]);

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (!pressed.size) travelled = 0;
    pressed.set(event.pointerId, pixelOf(event));
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), pixelOf(event)];
    host.hover(from ? undefined : nodeUnder(event));
    if (!from) return;
    const [, other] = [...pressed].find(([id]) => id !== event.pointerId) ?? [];
    pressed.set(event.pointerId, to);
    travelled += distance(from, to);
    if (other) host.exploration().zoom(distance(to, other) / (distance(from, other) || 1), other);
    else host.exploration().pan(to[0] - from[0], to[1] - from[1]);
  });
  surface.addEventListener("lostpointercapture", (event) => pressed.delete(event.pointerId));
  surface.addEventListener("pointerleave", () => host.hover(undefined));
  surface.addEventListener("click", (event) => {
    const node = nodeUnder(event);
    if (node !== undefined && travelled < LEAST_DRAG) host.select(node);
  });
  surface.addEventListener("dblclick", (event) => {
    const node = nodeUnder(event);
    if (node === undefined) host.exploration().zoom(ZOOM_STEP, pixelOf(event));
    else host.exploration().toggleFold(node);
  });
  const onWheel = (event: WheelEvent) => {
    // Until the tree is clicked, the wheel scrolls the notebook. A touchpad's pinch sets ctrlKey.
    if (!event.ctrlKey && !event.metaKey && !surface.matches(":focus")) return;
    event.preventDefault();
    const pixels =
      event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 40 * event.deltaY;
    const turn = Math.max(-1, Math.min(pixels / (event.ctrlKey ? 50 : 150), 1));
    host.exploration().zoom(ZOOM_STEP ** -turn, pixelOf(event));
    host.hover(undefined);
  };
  surface.addEventListener("wheel", onWheel, { passive: false });
}

export function listenToKeys(surface: HTMLElement, host: TreeHost): void {
  surface.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = actionOf(event, host);
    if (!action) return;
    event.preventDefault();
    host.hover(undefined);
    action();
  });
}

function actionOf({ key, shiftKey }: KeyboardEvent, host: TreeHost): (() => void) | undefined {
  const exploration = host.exploration();
  const { search, layout } = exploration;
  const shown = at(layout.shownAs, exploration.selected);
  const go = (node: number | undefined) => node !== undefined && node !== NONE && host.select(node);
  const [across, down] = ARROWS[key] ?? [0, 0];
  if (shiftKey && key in ARROWS) return () => exploration.pan(-across * PAN_STEP, -down * PAN_STEP);
  if (shiftKey && key === "Enter") return undefined;
  if (across) return () => go(layout.beside(shown, across));
  const actions: Record<string, () => void> = {
    ArrowUp: () => go(search.nodes.parent[shown]),
    ArrowDown: () => go(layout.mainChild(shown)),
    Home: () => go(0),
    End: () => go(search.data.winningPath.at(-1)),
    Enter: () => exploration.toggleFold(shown),
    " ": () => host.togglePlay(),
    PageDown: () => host.stepByExpansion(1),
    PageUp: () => host.stepByExpansion(-1),
    "+": () => exploration.zoom(ZOOM_STEP),
    "=": () => exploration.zoom(ZOOM_STEP),
    "-": () => exploration.zoom(1 / ZOOM_STEP),
    "0": () => exploration.fit(),
  };
  return actions[key];
}
