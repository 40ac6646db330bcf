/** The two pages that show what is kept in the player's folder. */
import { button } from "../../page/buttons";
import { type Child, element, setText } from "../../page/dom";
import type { Part } from "../part";
import type { Library } from "../protocol";
import type { Session } from "../session";

export function recentPage(session: Session, close: () => void): Part {
  const { lang, labels } = session.wording;
  const dates = new Intl.DateTimeFormat(lang, { dateStyle: "medium", timeStyle: "short" });
  return libraryPage(session, "pw-recent", ({ games }) => {
    const rows = games.map(({ name, title, standing, time }) => {
      const row = button("", () => {
        close();
        session.ask({ type: "continue", name });
      });
      const facts = `${standing} · ${dates.format(1000 * time)}`;
      row.append(element("b", {}, title), " ", element("small", {}, facts));
      return row;
    });
    return rows.length ? rows : [labels.no_games];
  });
}

export function statisticsPage(session: Session): Part {
  const { labels } = session.wording;
  return libraryPage(session, "pw-statistics", ({ statistics, note }) => {
    const [headings = [], ...games] = statistics;
    if (!games.length) return [note];
    const blocks = games.flatMap(([title, ...figures]) => [
      element("h3", {}, title),
      element(
        "dl",
        {},
        ...figures.map((figure, column) =>
          element("div", {}, element("dt", {}, headings[column + 1]), element("dd", {}, figure)),
        ),
      ),
    ]);
    const confirm = button(labels.confirm_clear, () => session.ask({ type: "clear_statistics" }));
    const clear = button(labels.clear_statistics, () => {
      confirm.hidden = !confirm.hidden;
    });
    confirm.hidden = true;
    return [
      note && element("p", {}, note),
      ...blocks,
      element("p", { class: "pw-aside" }, labels.how_counted),
      element("div", { class: "pw-actions" }, clear, confirm),
    ];
  });
}

/** Asks for the library when it opens and whenever the game has moved on, and shows it. */
function libraryPage(
  session: Session,
  name: string,
  contents: (library: Library) => Child[],
): Part {
  const page = element("div", { class: name });
  const known = session.library;
  const refresh = session.keepAsking({ type: "library" });
  let shown = "";
  return {
    element: page,
    update() {
      const { library, requests } = session;
      refresh();
      const { gone, loading } = session.wording.labels;
      if (!shown) setText(page, requests.silence === "gone" ? gone : loading);
      if (!library || library === known || JSON.stringify(library) === shown) return;
      shown = JSON.stringify(library);
      const hadFocus = page.matches(":focus-within");
      page.replaceChildren(...element("div", {}, ...contents(library)).childNodes);
      if (hadFocus) page.parentElement?.focus();
    },
  };
}
