import { clamp } from "../board/geometry";
import { element } from "../page/dom";

const [LEAST, MOST, KEY_STEP] = [25, 70, 3];
const KEYS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * A border between panes that the reader can drag, or move with the arrow keys. Its place, in
 * percent of `panes`, is the CSS variable `--pw-split-x` or `--pw-split-y`.
 */
export function splitter(
  panes: HTMLElement,
  axis: "x" | "y",
  label: string,
  start: number,
): HTMLElement {
  const border = element("div", {
    class: `pw-trace-split-${axis}`,
    role: "separator",
    tabindex: 0,
    title: label,
    "aria-label": label,
    "aria-orientation": axis === "x" ? "vertical" : "horizontal",
  });
  let place = start;
  const moveTo = (percent: number): void => {
    place = clamp(percent, LEAST, MOST);
    panes.style.setProperty(`--pw-split-${axis}`, `${place}%`);
    border.setAttribute("aria-valuenow", `${Math.round(place)}`);
  };
  border.onpointerdown = ({ pointerId }) => border.setPointerCapture(pointerId);
  border.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!border.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = panes.getBoundingClientRect();
    moveTo(100 * (axis === "x" ? (clientX - left) / width : (clientY - top) / height));
  };
  border.ondblclick = () => moveTo(start);
  border.onkeydown = (event) => {
    const direction = KEYS[event.key];
    if (!direction) return;
    event.preventDefault();
    moveTo(place + direction * KEY_STEP);
  };
  moveTo(start);
  return border;
}
