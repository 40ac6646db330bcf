/** The page that `to_html` writes: a line and its timeline, with no kernel behind them. */
import "../page/page.css";
import "../table/table.css";
import "../table/drawer.css";
import "../table/review.css";
import { button } from "../page/buttons";
import { element } from "../page/dom";
import { followTheme } from "../page/theme";
import { BoardView } from "../table/board-view";
import { Drawer } from "../table/drawer";
import { movesPage } from "../table/pages/moves";
import { reviewReport } from "../table/pages/review";
import { rulesPage } from "../table/pages/rules";
import { Session } from "../table/session";
import { timeline } from "../table/timeline";
import { offlineHost } from "./offline-host";

const session = new Session(
  offlineHost(JSON.parse(document.querySelector("#data")?.textContent ?? "")),
);
const { labels, lang } = session.wording;
const boardView = new BoardView(session, () => {});
const hasReview = session.state.review !== null;
const pages = {
  rules: rulesPage,
  moves: movesPage,
  ...(hasReview && { review: () => reviewReport(session) }),
};
const drawer = new Drawer(session, pages, () => drawer.update());
const root = element("main", { class: "pw-root pw-table pw-page", lang });
const controls = timeline(session, root);
const header = element(
  "div",
  { class: "pw-bar pw-toolbar" },
  element("strong", { class: "pw-title" }, document.title),
  element(
    "div",
    { class: "pw-group" },
    hasReview && button(labels.review, () => drawer.toggle("review")),
    button(labels.moves, () => drawer.toggle("moves")),
    button(labels.rules, () => drawer.toggle("rules")),
  ),
);
boardView.board.element.append(drawer.element);
root.append(header, boardView.board.element, controls.element);
followTheme(root);
document.body.append(root);
document.addEventListener("keydown", ({ key }) => key === "Escape" && drawer.open(null));

boardView.show({ duration: 0 });
controls.update();
session.subscribe((motion) => {
  boardView.show(motion);
  controls.update();
  drawer.update();
});
