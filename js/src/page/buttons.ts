import { element } from "./dom";

/** Strokes on a 16 by 16 grid. */
const ICONS = {
  first: "M3.5 3.5v9M12.5 3.5 6.5 8l6 4.5z",
  back: "M10 3.5 5.5 8l4.5 4.5",
  down: "M3.5 6 8 10.5 12.5 6",
  play: "M4.5 2.8 13 8l-8.5 5.2z",
  pause: "M5.2 3v10M10.8 3v10",
  forward: "M6 3.5 10.5 8 6 12.5",
  last: "M12.5 3.5v9M3.5 3.5l6 4.5-6 4.5z",
  undo: "M5.5 3 2.5 6l3 3M2.5 6h7.2a3.6 3.6 0 0 1 0 7.2H6",
  redo: "m10.5 3 3 3-3 3M13.5 6H6.3a3.6 3.6 0 0 0 0 7.2H10",
  home: "M2.5 2.8h11M4.5 9 8 5.5 11.5 9M4.5 13.2 8 9.7l3.5 3.5",
  restart: "M2.8 2.5V6h3.5M3 6a5.3 5.3 0 1 1-.1 3.6",
  recycle: "M13.2 2.5V6H9.7M13 6a5.3 5.3 0 1 0 .1 3.6",
  menu: "M2.5 4h11M2.5 8h11M2.5 12h11",
  expand: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  shrink: "M6 2.5V6H2.5M13.5 6H10V2.5M10 13.5V10h3.5M2.5 10H6v3.5",
  close: "m4 4 8 8M12 4l-8 8",
};
export type Icon = keyof typeof ICONS;

export function icon(name: Icon): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("pw-icon");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", ICONS[name]);
  return svg;
}

type Action = (event: MouseEvent) => void;

let last: { node: HTMLElement; label: string | null } | undefined;

export function button(label: string, action: Action, title?: string): HTMLButtonElement {
  const node = element("button", { type: "button", class: "pw-button", title }, label);
  node.addEventListener("click", (event) => {
    // The first click of two may have put another button, or another label, under the pointer.
    const isStray = event.detail > 1 && (last?.node !== node || last.label !== node.textContent);
    if (event.detail <= 1) last = { node, label: node.textContent };
    if (!isStray && node.getAttribute("aria-disabled") !== "true") action(event);
  });
  return node;
}

export function iconButton(name: Icon, label: string, action: () => void): HTMLButtonElement {
  const node = button("", action);
  node.classList.add("pw-icon-button");
  setIcon(node, name, label);
  return node;
}

export function setIcon(node: HTMLButtonElement, name: Icon, label: string): void {
  if (node.title === label) return;
  node.title = label;
  node.setAttribute("aria-label", label);
  node.replaceChildren(icon(name));
}

/** A button that is really `disabled` drops the focus, and the next key would reach the notebook. */
export function setEnabled(node: HTMLButtonElement, enabled: boolean): void {
  node.setAttribute("aria-disabled", `${!enabled}`);
}
