import { button } from "../page/buttons";
import { element, setText } from "../page/dom";
import type { Reply, Request } from "./data";
import type { Exploration } from "./exploration";
import { UNKNOWN } from "./search";
import type { Wording } from "./wording";

/** Any message may be lost, so a poll that gets no answer is repeated. */
const ASK_AGAIN_MS = 2500;

/** The remarks on a search, and the solver's work for it: a check, or a question about one node. */
export class Checker {
  readonly element: HTMLElement;
  private readonly remarks = element("ul");
  private readonly progress = element("span", { role: "timer" });
  private readonly action: HTMLButtonElement;
  private isBusy = false;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private listed = "";

  /** `send` is missing in an exported page, which has no solver. */
  constructor(
    private readonly wording: Wording,
    private readonly send: ((request: Request) => void) | undefined,
    private readonly select: (node: number) => void,
    private readonly changed: () => void,
    active: () => number,
  ) {
    this.action = button("", ({ detail }) => {
      if (detail < 2)
        this.begin(this.isBusy ? { type: "cancel" } : { type: "check", trace: active() });
    });
    const doing = element("div", { class: "pw-group", hidden: !send }, this.progress, this.action);
    this.element = element("div", { class: "pw-trace-remarks", tabindex: 0 }, doing, this.remarks);
  }

  begin(request: Request): void {
    this.isBusy = true;
    setText(this.progress, this.wording.say("waiting"));
    this.send?.(request);
    this.pollAfter(ASK_AGAIN_MS);
    this.changed();
  }

  receive({ text, ms }: Extract<Reply, { type: "progress" }>): void {
    clearTimeout(this.timer);
    this.isBusy = ms != null;
    setText(this.progress, text ?? "");
    if (ms != null) this.pollAfter(ms);
    this.changed();
  }

  update({ search }: Exploration): void {
    const { wording } = this;
    const { remarks, labels } = search.findings;
    const idle = labels ? "checkMore" : "check";
    setText(this.action, wording.say(this.isBusy ? "cancel" : idle));
    this.action.hidden = !this.isBusy && Boolean(labels) && !labels.includes(`${UNKNOWN}`);
    if (JSON.stringify(remarks) === this.listed) return;
    this.listed = JSON.stringify(remarks);
    const items = remarks.map(([text, node]) => {
      const link = node != null && button(wording.node(node), () => this.select(node));
      if (link) link.className = "pw-trace-link";
      return element("li", {}, text, " ", link);
    });
    this.remarks.replaceChildren(...items);
  }

  destroy(): void {
    clearTimeout(this.timer);
  }

  private pollAfter(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.send?.({ type: "poll" });
      this.pollAfter(ASK_AGAIN_MS);
    }, ms);
  }
}
