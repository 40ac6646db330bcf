/** Building elements. Text only ever enters as text, so a user's label cannot become markup. */

type Attributes = Record<string, string | number | boolean | undefined>;
export type Child = Node | string | false | null | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) node.setAttribute(name, `${value}`);
  }
  node.append(...children.filter((child): child is Node | string => Boolean(child)));
  return node;
}

/** Writes only a changed text: a screen reader would repeat an unchanged one. */
export function setText(node: HTMLElement, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Fills the `{name}` placeholders of a template from Python. */
export function fill(template: string, values: Record<string, string | number>): string {
  return template.replace(/\{(\w+)\}/g, (_, name: string) => `${values[name]}`);
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Where a pointer is, in the node's own pixels. A slide scales them, and the event does not. */
export function pointIn(
  node: HTMLElement,
  event: { clientX: number; clientY: number },
): [x: number, y: number] {
  const { left, top, width } = node.getBoundingClientRect();
  const scale = node.offsetWidth / width;
  return [(event.clientX - left) * scale, (event.clientY - top) * scale];
}
