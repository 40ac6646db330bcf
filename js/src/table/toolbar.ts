import { button, iconButton, setEnabled } from "../page/buttons";
import { element } from "../page/dom";
import type { Drawer } from "./drawer";
import type { Part } from "./part";
import type { Session } from "./session";

export function toolbar(session: Session, drawer: Drawer): Part {
  const { labels } = session.wording;
  const game = element("select", { class: "pw-field pw-game", "aria-label": labels.game });
  const seed = element("input", {
    class: "pw-field pw-seed",
    inputmode: "numeric",
    autocomplete: "off",
    "aria-label": labels.deal_number,
    title: labels.deal_number,
    placeholder: "#",
  });
  // The same deck under other rules is what shows how the games differ.
  game.onchange = () => session.ask({ type: "deal", game: game.value, sameSeed: true });
  /** The revision on which a number was typed; it waits in the field until the game moves on. */
  let typedOn: number | null = null;
  const deal = (): void => {
    const typed = typedOn !== null && seed.value.trim();
    typedOn = null;
    session.ask(typed ? { type: "deal", seed: typed } : { type: "deal" });
  };
  seed.oninput = () => {
    typedOn = session.state.revision;
  };
  seed.onkeydown = ({ key }) => {
    if (key === "Enter" && typedOn !== null) deal();
  };
  seed.onfocus = () => seed.select();

  const newDeal = button(labels.new_deal, deal);
  const restart = iconButton("restart", labels.restart, () => session.ask({ type: "restart" }));
  const undo = iconButton("undo", labels.undo, () => session.undo());
  const redo = iconButton("redo", labels.redo, () => session.stepBy(1));
  const hint = button(labels.hint, () => session.ask({ type: "hint" }));
  const solve = button(labels.solve, () => session.ask({ type: "solve" }), labels.sees_hidden);
  const rules = button(labels.rules, () => drawer.toggle("rules"));
  const more = iconButton("menu", labels.more, () => drawer.toggle("options"));
  const title = element("strong", { class: "pw-title" });
  const dealing = session.setup.compact ? [title] : [game, seed, newDeal];
  const groups = [dealing, [restart, undo, redo], [hint, solve, rules, more]];

  let shown: unknown;
  return {
    element: element(
      "div",
      { class: "pw-bar pw-toolbar" },
      ...groups.map((group) => element("div", { class: "pw-group" }, ...group)),
    ),
    update() {
      const { setup, cursor, requests } = session;
      if (setup !== shown) {
        shown = setup;
        game.replaceChildren(...setup.games.map(([id, name]) => new Option(name, id)));
        title.textContent = title.title = game.title = setup.rules.title;
      }
      // Also takes back an entry that Python refused.
      if (requests.idle) game.value = setup.game;
      if (typedOn !== session.state.revision) typedOn = null;
      if (requests.idle && typedOn === null) seed.value = setup.seed ?? "";
      const won = session.status === "won";
      setEnabled(restart, cursor.steps.length > 0);
      setEnabled(undo, cursor.step > 0 || !requests.idle);
      setEnabled(redo, cursor.step < cursor.steps.length);
      setEnabled(hint, !won);
      setEnabled(solve, !won);
      rules.ariaExpanded = `${drawer.page === "rules"}`;
      more.ariaExpanded = `${drawer.page !== null && drawer.page !== "rules"}`;
    },
  };
}
