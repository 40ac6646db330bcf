/** The page that `to_html` writes: one table or several, and a timeline, with no kernel. */
import "../page/page.css";
import "../table/table.css";
import "../table/drawer.css";
import "../table/review.css";
import "../table/tile.css";
import "./replay.css";
import { button } from "../page/buttons";
import { element } from "../page/dom";
import { followTheme } from "../page/theme";
import { BoardView } from "../table/board-view";
import { caption } from "../table/caption";
import { Drawer } from "../table/drawer";
import { movesPage } from "../table/pages/moves";
import { reviewReport } from "../table/pages/review";
import { rulesPage } from "../table/pages/rules";
import { Session } from "../table/session";
import { timeline } from "../table/timeline";
import { offlineHost, type Page } from "./offline-host";

const data: { tables: Page[]; banner: string } = JSON.parse(
  document.querySelector("#data")?.textContent ?? "",
);
const sessions = data.tables.map((page) => new Session(offlineHost(page)));
const leader = sessions.reduce((one, other) =>
  other.cursor.steps.length > one.cursor.steps.length ? other : one,
);
const { labels, lang } = leader.wording;
const isAlone = sessions.length === 1;
const root = element("main", {
  class: isAlone ? "pw-root pw-table pw-page" : "pw-root pw-replay",
  lang,
});
const controls = timeline(leader, root);
followTheme(root);
document.body.append(root);

/** Fills `table` with the cards of one session. */
function mount(session: Session, table: HTMLElement): void {
  const boardView = new BoardView(session, () => {});
  const hasReview = session.state.review !== null;
  const pages = {
    rules: rulesPage,
    moves: movesPage,
    ...(hasReview && { review: () => reviewReport(session) }),
  };
  const drawer = new Drawer(session, pages, () => drawer.update());
  const header = element(
    "div",
    { class: "pw-bar pw-toolbar" },
    element("strong", { class: "pw-title" }, session.state.title ?? document.title),
    element(
      "div",
      { class: "pw-group" },
      hasReview && button(labels.review, () => drawer.toggle("review")),
      button(labels.moves, () => drawer.toggle("moves")),
      button(labels.rules, () => drawer.toggle("rules")),
    ),
  );
  const underCards = caption(session);
  boardView.board.element.append(drawer.element);
  table.append(header, boardView.board.element, underCards.element);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && drawer.open(null));
  boardView.show({ duration: 0 });
  underCards.update();
  session.subscribe((motion) => {
    boardView.show(motion);
    drawer.update();
  });
}

if (isAlone) {
  mount(leader, root);
  root.append(controls.element);
} else {
  const tables = element("div", { class: "pw-replayed" });
  root.append(element("p", { hidden: !data.banner }, data.banner), controls.element, tables);
  for (const session of sessions) {
    const table = tables.appendChild(element("div", { class: "pw-root pw-table pw-tile" }));
    followTheme(table);
    mount(session, table);
  }
}
controls.update();
leader.subscribe(() => {
  controls.update();
  // A table whose line is shorter stays at its end.
  for (const other of sessions.filter((each) => each !== leader)) {
    const step = Math.min(leader.cursor.step, other.cursor.steps.length);
    if (other.goal !== step) other.goto(step);
  }
});
