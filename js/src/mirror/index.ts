import type { RenderProps } from "@anywidget/types";
import "../page/page.css";
import "./mirror.css";
import { element } from "../page/dom";
import { followTheme } from "../page/theme";

/** Markup that Python made, with its texts escaped. A click on a button sends the button's name. */
function render({ model, el }: RenderProps<{ _markup: string }>): () => void {
  const root = element("div", { class: "pw-root pw-mirror" });
  const show = (): void => {
    const focused = root.querySelector<HTMLButtonElement>("button:focus")?.name;
    root.innerHTML = model.get("_markup");
    [...root.querySelectorAll("button")].find(({ name }) => name === focused)?.focus();
  };
  root.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) model.send({ button: target.name });
  });
  model.on("change:_markup", show);
  const stopTheme = followTheme(root);
  show();
  el.append(root);
  return () => {
    model.off("change:_markup", show);
    stopTheme();
  };
}

export default { render };
