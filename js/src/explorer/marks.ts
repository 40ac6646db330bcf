import { element } from "../page/dom";
import { OUTCOMES, VERDICTS } from "./search";

/** A shape for each outcome, so that none is told by its color alone. They fit a radius of 6. */
const SHAPES = {
  open: "M4.6 0A4.6 4.6 0 1 0-4.6 0A4.6 4.6 0 1 0 4.6 0ZM3 0A3 3 0 1 1-3 0A3 3 0 1 1 3 0Z",
  expanded: "M4.4 0A4.4 4.4 0 1 0-4.4 0A4.4 4.4 0 1 0 4.4 0Z",
  dead_end: "M0-2 3.2-5.2 5.2-3.2 2 0 5.2 3.2 3.2 5.2 0 2-3.2 5.2-5.2 3.2-2 0-5.2-3.2-3.2-5.2Z",
  seen_before: "M0-5.4 5.4 0 0 5.4-5.4 0Z",
  pruned: "M-5.4-2.4H5.4V2.4H-5.4Z",
  win: "M0-9 2.5-3.4 8.6-2.8 4 1.3 5.3 7.3 0 4.2-5.3 7.3-4 1.3-8.6-2.8-2.5-3.4Z",
  folded: "M0-6 6.6 6H-6.6Z",
};

/** The outcomes by their numbers, and then the mark of a folded subtree. */
export const MARKS = [...OUTCOMES, "folded"] as const;
export const FOLDED = MARKS.indexOf("folded");
export const MARK_RADIUS = 6;
export const MARK_SHAPES = MARKS.map((name) => SHAPES[name]);

export function svg(
  tag: string,
  attributes: Record<string, string | number> = {},
  ...children: (Node | string)[]
): SVGElement {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  node.append(...children);
  return node;
}

export function markIcon(mark: number): SVGElement {
  const shape = svg("path", { d: MARK_SHAPES[mark] ?? "", fill: `var(--pw-${MARKS[mark]})` });
  return svg(
    "svg",
    { viewBox: "-9 -9 18 18", class: "pw-trace-mark", "aria-hidden": "true" },
    shape,
  );
}

/** A short piece of a line, drawn as the CSS class says. */
export function lineIcon(className: string): SVGElement {
  const line = svg("path", { d: "M2 7H26", class: className });
  return svg(
    "svg",
    { viewBox: "0 0 28 14", class: "pw-trace-swatch", "aria-hidden": "true" },
    line,
  );
}

/** How the tree shows a verdict: nothing for an unknown one, a ring for a win, hatching for a loss. */
export function verdictIcon(verdict: number): HTMLElement {
  return element("span", { class: "pw-trace-verdict", "data-verdict": VERDICTS[verdict] });
}
