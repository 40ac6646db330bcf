import { isFoundation } from "../board/data";
import { button, iconButton, setEnabled } from "../page/buttons";
import { element, setText } from "../page/dom";
import type { Drawer } from "./drawer";
import type { Part } from "./part";
import type { Session } from "./session";
import { winnableMenu } from "./winnable-menu";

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
  /** The revision on which a number was typed; it waits in the field until the game moves on. */
  let typedOn: number | null = null;
  let dealtTyped = false;
  const takeTyped = (): { seed: string } | null => {
    const typed = typedOn !== null && seed.value.trim();
    typedOn = null;
    return typed ? { seed: typed } : null;
  };
  // The same deck under other rules is what shows how the games differ.
  game.onchange = () =>
    session.ask({ type: "deal", game: game.value, ...(takeTyped() ?? { sameSeed: true }) });
  const deal = (clicks = 1): void => {
    // The second half of a double click must not deal a random game over the one asked for.
    if (clicks > 1 && dealtTyped) return;
    const typed = takeTyped();
    dealtTyped = typed !== null;
    session.ask({ type: "deal", ...typed });
  };
  seed.oninput = () => {
    typedOn = session.state.revision;
  };
  seed.onkeydown = ({ key }) => {
    if (key === "Enter" && typedOn !== null) deal();
  };
  seed.onfocus = () => seed.select();

  const newDeal = button(labels.new_deal, ({ detail }) => deal(detail));
  const restart = iconButton("restart", labels.restart, () => session.ask({ type: "restart" }));
  const undo = iconButton("undo", labels.undo, () => session.undo());
  const redo = iconButton("redo", labels.redo, () => session.redo());
  const allHome = iconButton("home", labels.all_home, () => session.ask({ type: "all_home" }));
  const hint = button(labels.hint, () => session.ask({ type: "hint" }));
  const solve = button(labels.solve, () => session.ask({ type: "solve" }), labels.sees_hidden);
  const rules = button(labels.rules, () => drawer.toggle("rules"));
  const more = iconButton("menu", labels.more, () => drawer.toggle("options"));
  for (const each of [restart, undo, redo, allHome, rules]) each.classList.add("pw-roomy");
  for (const each of [hint, solve]) each.classList.add("pw-shared");
  for (const each of [seed, restart, redo, solve]) each.classList.add("pw-seldom");
  newDeal.classList.add("pw-new-deal");
  more.classList.add("pw-more");
  const title = element("strong", { class: "pw-title" });
  const dealing = session.setup.compact
    ? [title]
    : [
        game,
        element("div", { class: "pw-group pw-dealing" }, seed, newDeal, winnableMenu(session)),
      ];
  const groups = [dealing, [restart, undo, redo, allHome], [hint, solve, rules, more]];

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
        const [eight = [], ...others] = setup.games.map((group) =>
          group.map(([id, name]) => new Option(name, id)),
        );
        const headed = others.map((options, index) =>
          element("optgroup", { label: index ? labels.own_games : labels.relatives }, ...options),
        );
        game.replaceChildren(...eight, ...headed.filter((group) => group.children.length));
        title.title = game.title = setup.rules.title;
      }
      setText(title, session.state.title ?? setup.rules.title);
      // Also takes back an entry that Python refused.
      if (requests.idle) game.value = setup.game;
      if (typedOn !== session.state.revision) typedOn = null;
      if (requests.idle && typedOn === null) seed.value = setup.seed ?? "";
      const won = session.status === "won";
      setEnabled(restart, cursor.steps.length > 0);
      setEnabled(undo, cursor.step > 0 || !requests.idle);
      setEnabled(redo, cursor.step < cursor.steps.length);
      const goesHome = session.legal.some(([, , target]) => isFoundation(target));
      setEnabled(allHome, goesHome || !requests.idle);
      setEnabled(hint, !won);
      setEnabled(solve, !won);
      solve.hidden = session.state.puzzle?.isOver === false;
      rules.ariaExpanded = `${drawer.page === "rules"}`;
      more.ariaExpanded = `${drawer.page !== null && drawer.page !== "rules"}`;
    },
  };
}
