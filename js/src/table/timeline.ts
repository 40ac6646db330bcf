import { isFoundation } from "../board/data";
import { iconButton, setEnabled, setIcon } from "../page/buttons";
import { element, fill, setText } from "../page/dom";
import type { Part } from "./part";
import type { Session } from "./session";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

/** The bar under the table: the line's controls, and how the game stands. */
export function timeline(session: Session): Part {
  const { labels } = session.wording;
  const first = iconButton("first", labels.first, () => session.goto(0));
  const back = iconButton("back", labels.back, () => session.stepBy(-1));
  const play = iconButton("play", labels.play, () => session.togglePlayback());
  const forward = iconButton("forward", labels.forward, () => session.stepBy(1));
  const last = iconButton("last", labels.last, () => session.goto(session.cursor.steps.length));
  const slider = element("input", { type: "range", min: 0, "aria-label": labels.step });
  const counter = element("span", { class: "pw-counter" });
  const speed = element("select", { class: "pw-field", "aria-label": labels.speed });
  const facts = element("span", { class: "pw-facts" });
  const outcome = element("strong", { class: "pw-outcome" });
  slider.oninput = () => session.goto(slider.valueAsNumber);
  speed.onchange = () => session.ask({ type: "option", name: "speed", value: Number(speed.value) });
  speed.title = labels.speed;

  let shownSpeed = 0;
  return {
    element: element(
      "div",
      { class: "pw-bar pw-timeline" },
      element("div", { class: "pw-group" }, first, back, play, forward, last),
      slider,
      counter,
      speed,
      element("div", { class: "pw-standing" }, facts, outcome),
    ),
    update() {
      const { step, steps } = session.cursor;
      const { status } = session;
      const { options } = session.state;
      for (const each of [first, back]) setEnabled(each, step > 0);
      for (const each of [forward, last]) setEnabled(each, step < steps.length);
      setEnabled(play, steps.length > 0);
      const action = session.watching ? "pause" : "play";
      setIcon(play, action, labels[action]);
      slider.max = `${steps.length}`;
      slider.value = `${step}`;
      setText(counter, `${step} / ${steps.length}`);
      if (options.speed !== shownSpeed) {
        shownSpeed = options.speed;
        const offered = [...new Set([...SPEEDS, shownSpeed])].sort((one, other) => one - other);
        speed.replaceChildren(...offered.map((times) => new Option(`${times}×`, `${times}`)));
        speed.value = `${shownSpeed}`;
      }
      setText(facts, standing(session));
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
    fill(labels.pass_of, { now: passes - passesLeft, all: passes }),
    fill(labels.deal_of, { now: deals - dealsLeft, all: deals }),
  ].join(" · ");
}
