import { button, iconButton } from "../page/buttons";
import { element } from "../page/dom";
import type { Part } from "./part";
import type { Session } from "./session";

export type PageName =
  | "rules"
  | "moves"
  | "review"
  | "puzzles"
  | "find"
  | "options"
  | "share"
  | "recent"
  | "statistics"
  | "keys";
export type Page = (session: Session, close: () => void) => Part;

/** The panel beside the cards or, where there is no room, over them. Only the open page exists. */
export class Drawer implements Part {
  readonly element = element("section", { class: "pw-drawer", hidden: true });
  page: PageName | null = null;
  private content: Part | null = null;
  private opener: Element | null = null;
  private readonly body = element("div", { class: "pw-drawer-body", tabindex: 0 });
  private readonly tabs: Map<PageName, HTMLButtonElement>;

  constructor(
    private readonly session: Session,
    private readonly pages: Partial<Record<PageName, Page>>,
    private readonly onChange: () => void,
  ) {
    const { labels } = session.wording;
    // Only a table among others lacks the Rules button, and needs the tab.
    const names = (Object.keys(pages) as PageName[]).filter(
      (name) => name !== "rules" || session.setup.tile,
    );
    this.tabs = new Map(names.map((name) => [name, button(labels[name], () => this.open(name))]));
    const close = iconButton("close", labels.close, () => this.open(null));
    const tabs = element("div", { class: "pw-tabs" }, ...this.tabs.values());
    const header = element("div", { class: "pw-bar" }, tabs, close);
    this.element.append(header, this.body);
  }

  toggle(page: PageName): void {
    this.open(this.page === page ? null : page);
  }

  open(page: PageName | null): void {
    if (page === this.page) return;
    const hadFocus = this.element.matches(":focus-within");
    const active = (this.element.getRootNode() as Document | ShadowRoot).activeElement;
    if (!hadFocus) this.opener = active;
    this.page = page;
    this.content = (page && this.pages[page]?.(this.session, () => this.open(null))) ?? null;
    this.body.replaceChildren(this.content?.element ?? "");
    this.body.scrollTop = 0;
    this.element.hidden = page === null;
    for (const [name, tab] of this.tabs) tab.ariaPressed = `${name === page}`;
    if (page) (this.tabs.get(page) ?? this.body).focus({ preventScroll: true });
    else if (hadFocus && this.opener instanceof HTMLElement) this.opener.focus();
    this.onChange();
  }

  update(): void {
    // A puzzle answers each move as it is made, and so has no review.
    const hasPuzzle = Boolean(this.session.state.puzzle);
    this.tabs.get("review")?.toggleAttribute("hidden", hasPuzzle);
    if (hasPuzzle && this.page === "review") this.open(null);
    this.content?.update();
  }
}
