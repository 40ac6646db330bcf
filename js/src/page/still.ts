import { element } from "./dom";

/** Hides the picture that stands in for a widget where it cannot run. See widgets/base.py. */
export function hideStill(model: { get(name: "_still"): string }): void {
  const name = model.get("_still");
  if (document.getElementById(name)) return;
  document.head.append(element("style", { id: name }, `.${name} { display: none !important; }`));
}
