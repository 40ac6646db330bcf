import { element } from "../page/dom";
import type { Part } from "./part";
import type { Session } from "./session";

/** Under a table that stands beside others: its form of the rule in question. */
export function caption(session: Session): Part {
  const root = element("div", { class: "pw-caption", "aria-live": "polite" });
  return {
    element: root,
    update() {
      const { rule = "", account = "", tone = "" } = session.state.caption ?? {};
      root.dataset.tone = tone;
      const text = rule && `${rule} ${account}`;
      if (root.textContent === text) return;
      root.replaceChildren(...(text ? [`${rule} `, element("em", {}, account)] : []));
    },
  };
}
