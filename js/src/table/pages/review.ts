import { button } from "../../page/buttons";
import { element, fill, setText } from "../../page/dom";
import type { Part } from "../part";
import type { Moment, Ratings, Request, Review } from "../protocol";
import type { Session } from "../session";

/** The moves to mark on the slider and in the list. */
export function markedMoves(session: Session): Moment[] {
  return session.moments.filter(({ kind }) => kind !== "last_winnable");
}

/** The review with all that needs a kernel: making it, trying again, and rating the moves. */
export function reviewPage(session: Session, close: () => void): Part {
  const { labels } = session.wording;
  const onCards = (label: string, request: Request): HTMLElement =>
    button(label, () => {
      const drawer = report.element.closest(".pw-drawer");
      const coversCards = drawer && getComputedStyle(drawer).position === "absolute";
      if (coversCards) close();
      session.ask(request);
    });
  const report = reviewReport(session, {
    ofMoment: ({ step, kind }) => [
      onCards(labels.try_again, { type: "try_again", step, kind }),
      onCards(labels[kind === "mistake" ? "show_better" : "show_win"], {
        type: "show_better",
        step,
        kind,
      }),
    ],
    ofLoss: ({ step, marks, offersFurthest }) => [
      ...(marks.length ? [onCards(labels.show_cards, { type: "own_line", step })] : []),
      ...(offersFurthest ? [onCards(labels.furthest, { type: "show_furthest" })] : []),
    ],
  });
  const asPuzzle = onCards(labels.as_puzzle, { type: "puzzle_of_review" });
  const about = element("p", {}, labels.review_about);
  const progress = element("span", { role: "timer" });
  // One button for both, so that the focus has somewhere to stay.
  const action = button("", () =>
    session.ask({ type: session.state.reviewProgress ? "cancel_review" : "review" }),
  );
  const rate = button(labels.rate_moves, () => session.ask({ type: "rate_moves" }));
  rate.title = labels.sees_hidden;
  const ratings = element("div", { "aria-live": "polite" });
  const showRatings = onChange((data: Ratings | null) => {
    ratings.replaceChildren(...(data ? ratingsTable(session, data) : []));
    // `scrollIntoView` would scroll the notebook too.
    if (data) rate.closest(".pw-drawer-body")?.scrollTo({ top: rate.offsetTop - 8 });
  });
  const doing = element("div", { class: "pw-doing" }, progress, action);

  return {
    element: element(
      "div",
      {},
      about,
      doing,
      report.element,
      element("div", { class: "pw-actions" }, asPuzzle, rate),
      ratings,
    ),
    update() {
      const { review, reviewProgress, onSideLine } = session.state;
      about.hidden = review != null;
      setText(progress, reviewProgress ?? "");
      const idle = review ? labels.review_more : labels.review_game;
      setText(action, reviewProgress ? labels.cancel : idle);
      const isOfWholeLine = review?.readouts.length === session.cursor.steps.length + 1;
      doing.hidden = !reviewProgress && (onSideLine || (isOfWholeLine && review.isSettled));
      asPuzzle.hidden = !review?.offersPuzzle;
      rate.hidden = session.status === "won";
      report.update();
      showRatings(session.current ? session.state.ratings : null);
    },
  };
}

interface Actions {
  ofMoment(moment: Moment): HTMLElement[];
  ofLoss(loss: NonNullable<Review["loss"]>): HTMLElement[];
}

/** The graph and the sentences. Without `actions`, each moment unfolds its answer. */
export function reviewReport(session: Session, actions?: Actions): Part {
  const { labels } = session.wording;
  const picture = element("img", { alt: "" });
  const slider = element("input", { type: "range", min: 0, "aria-label": labels.review_graph });
  const goto = (step: number): void => {
    if (session.state.onSideLine) session.ask({ type: "own_line", step });
    else session.goto(step);
  };
  slider.oninput = () => goto(slider.valueAsNumber);
  const readout = element("p", { class: "pw-readout", "aria-hidden": "true" });
  const summary = element("p", { role: "status" });
  const list = element("ul", { class: "pw-moments" });
  const whyLost = element("div", { class: "pw-why-lost" });
  const method = element("p", { class: "pw-aside" });
  const graph = element("div", { class: "pw-graph" }, picture, slider);
  const root = element("div", {}, graph, readout, summary, list, whyLost, method);

  function item(moment: Moment): HTMLElement {
    const remark = button(moment.remark, () => goto(moment.step), labels.look);
    const answer = actions
      ? element("div", { class: "pw-choices" }, ...actions.ofMoment(moment))
      : element("details", {}, element("summary", {}, labels.answer), moment.advice);
    return element("li", { "data-kind": moment.kind }, remark, answer);
  }

  // The proofs add to the list while it is in use, so an item that stays is not made again.
  let items = new Map<string, HTMLElement>();
  const showMoments = onChange((moments: Moment[]) => {
    items = new Map(
      moments.map((each) => [JSON.stringify(each), items.get(JSON.stringify(each)) ?? item(each)]),
    );
    const wanted = [...items.values()];
    for (const old of [...list.children]) if (!wanted.some((each) => each === old)) old.remove();
    wanted.forEach((each, index) => {
      if (!each.parentNode) list.insertBefore(each, list.children[index] ?? null);
    });
  });
  const showLoss = onChange((loss: Review["loss"]) => {
    const choices = element(
      "div",
      { class: "pw-choices" },
      ...((loss && actions?.ofLoss(loss)) ?? []),
    );
    whyLost.replaceChildren(...(loss ? [element("p", {}, loss.reason), choices] : []));
  });
  const showGraph = onChange((svg: string) => {
    picture.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  });

  return {
    element: root,
    update() {
      const { review, onSideLine } = session.state;
      root.hidden = review == null;
      if (!review) return;
      showGraph(review.graph);
      showMoments(review.moments);
      setText(summary, review.summary);
      showLoss(review.loss);
      setText(method, review.method);
      const { step } = session.cursor;
      const facts = onSideLine ? undefined : review.readouts[step];
      slider.max = `${review.readouts.length - 1}`;
      slider.value = `${step}`;
      slider.toggleAttribute("data-elsewhere", !facts);
      slider.ariaValueText = facts ? fill(labels.review_step, { step, facts }) : null;
      setText(readout, slider.ariaValueText ?? "");
    },
  };
}

function ratingsTable(session: Session, { columns, rows, method }: Ratings): HTMLElement[] {
  const head = element("tr", {}, ...columns.map((column) => element("th", {}, column)));
  const body = rows.map(([move, verdict, [words = "", ...facts]]) =>
    element(
      "tr",
      { "data-verdict": verdict },
      element(
        "td",
        {},
        button(words, () => session.play(() => move)),
      ),
      ...facts.map((fact) => element("td", {}, fact)),
    ),
  );
  return [
    element("table", { class: "pw-ratings" }, head, ...body),
    element("p", { class: "pw-aside" }, method),
  ];
}

/** Each state brings new objects, mostly with the same content. */
function onChange<T>(show: (value: T) => void): (value: T) => void {
  let shown: string | undefined;
  return (value) => {
    const text = JSON.stringify(value);
    if (text !== shown) show(value);
    shown = text;
  };
}
