import { isFoundation } from "../board/data";
import { element, fill, setText } from "../page/dom";
import { fullScreenButton } from "../page/full-screen";
import { TransportBar } from "../page/transport";
import { markedMoves } from "./pages/review";
import type { Part } from "./part";
import type { Session } from "./session";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

/** The bar under the table: the line's controls and, given the table's `root`, how the game stands. */
export function timeline(session: Session, root: HTMLElement | null): Part {
  const { labels, lang } = session.wording;
  const counter = element("span", { class: "pw-counter" });
  const standingNow = element("span", { class: "pw-facts" });
  const outcome = element("strong", { class: "pw-outcome" });
  const bar = new TransportBar(
    {
      label: (name) => labels[name === "slider" ? "step" : name],
      speeds: SPEEDS,
      speedLabel: (times) => `${times.toLocaleString(lang)}×`,
      seek: (step) => session.goto(step),
      stepBy: (count) => session.stepBy(count),
      togglePlayback: () => session.togglePlayback(),
      setSpeed: (value) => session.ask({ type: "option", name: "speed", value }),
    },
    counter,
  );
  if (root) {
    const facts = element("div", { class: "pw-standing" }, standingNow, outcome);
    bar.element.append(facts, fullScreenButton(root, labels));
  }

  return {
    element: bar.element,
    update() {
      const { step, steps } = session.cursor;
      const { status, watching, speed } = session;
      bar.update({ position: step, end: steps.length, playing: watching, speed });
      bar.mark(markedMoves(session).map(({ step, kind }) => [step + 1, `var(--pw-${kind})`]));
      setText(counter, `${step} / ${steps.length}`);
      setText(standingNow, standing(session));
      outcome.hidden = status === "playing";
      outcome.dataset.status = status;
      setText(outcome, status === "playing" ? "" : labels[status]);
    },
  };
}

function standing({ cursor, setup: { rounds }, wording: { labels } }: Session): string {
  const { passes, deals } = rounds;
  const [, , , , passesLeft = rounds.passesLeft, dealsLeft = rounds.dealsLeft] =
    cursor.steps[cursor.step - 1] ?? [];
  const count = cursor.stacks.filter((_, stack) => !isFoundation(stack)).flat().length;
  return [
    fill(labels.cards_left, { count }),
    passes > 1 && fill(labels.pass_of, { now: passes - passesLeft, all: passes }),
    deals > 1 && fill(labels.deal_of, { now: deals - dealsLeft, all: deals }),
  ]
    .filter(Boolean)
    .join(" · ");
}
