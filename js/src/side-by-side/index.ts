/** The panel above the tables of `SideBySide`. */
import type { RenderProps } from "@anywidget/types";
import "../page/page.css";
import "./side-by-side.css";
import { button, setEnabled } from "../page/buttons";
import { type Child, element, setText } from "../page/dom";
import { fullScreenButton } from "../page/full-screen";
import { containInput } from "../page/keys";
import { surviveLateStart } from "../page/late-start";
import { hideStill } from "../page/still";
import { followTheme } from "../page/theme";
import type { Button, Content } from "../protocol.generated";
import type { Session } from "../table/session";
import { sessionOf, watchSessions } from "../table/tiles";
import { timeline } from "../table/timeline";

function render({ model, el }: RenderProps<{ content: Content; _still: string }>): () => void {
  hideStill(model);
  const buttons = element("div", { class: "pw-group pw-examples" });
  const corner = element("div");
  const status = element("span", { role: "status" });
  const crossing = element("div", { class: "pw-group" });
  const banner = element("div", { class: "pw-banner" }, status, crossing);
  const shared = element("div");
  const top = element("div", { class: "pw-bar" }, buttons, corner);
  const root = element(
    "div",
    { class: "pw-root pw-panel" },
    top,
    element("div", { class: "pw-status" }, banner, shared),
  );
  let bound: { session: Session; lang: string; stop(): void } | undefined;

  function actionButton([action, label]: Button): HTMLButtonElement {
    const made = button(label, ({ detail }) => detail < 2 && model.send({ action }));
    made.name = action;
    return made;
  }

  /** Replaces the children if `key` has changed. The focus stays, or keys reach the notebook. */
  function fillWith(parent: HTMLElement, key: unknown, children: () => Child[]): void {
    if (parent.dataset.key === JSON.stringify(key)) return;
    parent.dataset.key = JSON.stringify(key);
    const focused = parent.querySelector<HTMLButtonElement>(":focus");
    parent.replaceChildren(...element("div", {}, ...children()).childNodes);
    const named = parent.querySelector<HTMLElement>(`[name="${focused?.name}"]`);
    if (focused) (named ?? parent.querySelector("button") ?? root.querySelector("button"))?.focus();
  }

  function show(): void {
    const content = model.get("content");
    if (!content) return;
    const { heading, examples, dealing } = content;
    root.lang = content.lang;
    fillWith(buttons, [examples, dealing], () => [
      element("span", {}, heading),
      ...examples.map(actionButton),
      element("div", { class: "pw-group" }, ...dealing.map(actionButton)),
    ]);
    setText(status, content.banner);
    banner.dataset.tone = content.hasParted ? "parted" : "info";
    fillWith(crossing, content.crossing, () => [
      content.crossing && actionButton(content.crossing),
    ]);
    bind(content);
  }

  function bind({ leader, leaderRules }: Content): void {
    const session = sessionOf(leader);
    if (!session || (session === bound?.session && session.wording.lang === bound.lang)) return;
    bound?.stop();
    const { labels, lang } = session.wording;
    const line = timeline(session, null);
    const advice = (["hint", "solve"] as const).map((type) =>
      button(labels[type], () => session.ask({ type }), leaderRules),
    );
    line.element.append(...advice);
    shared.replaceChildren(line.element);
    const whole = root.closest<HTMLElement>(".pw-side-by-side");
    corner.replaceChildren(whole ? fullScreenButton(whole, labels) : "");
    const update = (): void => {
      if (session.wording.lang !== lang) show();
      line.update();
      for (const each of advice) setEnabled(each, session.status !== "won");
      const isHidden = !session.state.sharesControls;
      if (isHidden && shared.matches(":focus-within")) root.querySelector("button")?.focus();
      shared.hidden = isHidden;
    };
    bound = { session, lang, stop: session.subscribe(update) };
    update();
  }

  // A host may put the view on the page only after it is rendered.
  const placed = new ResizeObserver(() => {
    bound?.stop();
    bound = undefined;
    if (root.isConnected) placed.disconnect();
    show();
  });
  placed.observe(root);
  const stops = [followTheme(root), watchSessions(show)];
  model.on("change:content", show);
  containInput(root);
  el.classList.add("pw-host");
  el.append(root);
  show();
  return () => {
    model.off("change:content", show);
    placed.disconnect();
    for (const stop of [...stops, bound?.stop]) stop?.();
    root.remove();
  };
}

export default { initialize: ({ model }: RenderProps) => surviveLateStart(model), render };
