import { button, iconButton } from "../page/buttons";
import { element } from "../page/dom";
import type { Session } from "./session";

const LEVELS = ["easy", "medium", "hard", undefined] as const;

/** The button beside New deal, which drops down the levels of a winnable deal. */
export function winnableMenu(session: Session): HTMLElement {
  const { labels } = session.wording;
  const show = (isOpen: boolean): void => {
    if (!isOpen && menu.matches(":focus-within")) opener.focus();
    menu.hidden = !isOpen;
    opener.setAttribute("aria-expanded", `${isOpen}`);
  };
  const opener = iconButton("down", labels.deal_winnable, () => show(Boolean(menu.hidden)));
  const levels = LEVELS.map((level) =>
    button(labels[level ?? "any_level"], () => {
      show(false);
      session.ask({ type: "deal_winnable", ...(level && { level }) });
    }),
  );
  // Safari's buttons take no focus, so the menu does. Otherwise a click in it would close it.
  const menu = element(
    "div",
    { class: "pw-levels", tabindex: -1 },
    labels.deal_winnable,
    ...levels,
  );
  const root = element("div", { class: "pw-menu pw-seldom" }, opener, menu);
  root.addEventListener("focusout", ({ relatedTarget }) => {
    if (!root.contains(relatedTarget as Node | null)) show(false);
  });
  root.addEventListener("keydown", ({ key }) => key === "Escape" && show(false));
  show(false);
  return root;
}
