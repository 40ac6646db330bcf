import { element, setText } from "../page/dom";
import type { Exploration } from "./exploration";
import { FOLDED, lineIcon, markIcon } from "./marks";
import { RAMP } from "./quantities";
import type { Wording } from "./wording";

/** The marks, with how many nodes bear each at the current moment. */
export class Legend {
  readonly element: HTMLElement;
  private readonly ramp = element("li", { class: "pw-trace-ramp" });
  private readonly counts: HTMLElement[];

  constructor(private readonly wording: Wording) {
    const { outcomes, meanings } = wording.labels;
    this.counts = outcomes.map(() => element("span", { class: "pw-trace-count" }));
    this.element = element(
      "ul",
      { class: "pw-trace-legend" },
      ...outcomes.map((name, outcome) =>
        element("li", { title: meanings[outcome] }, markIcon(outcome), name, this.counts[outcome]),
      ),
      element(
        "li",
        { title: wording.say("foldedMeaning") },
        markIcon(FOLDED),
        wording.say("folded"),
      ),
      element("li", {}, lineIcon("pw-trace-winning"), wording.say("winningPath")),
      this.ramp,
    );
  }

  update({ search, coloredBy }: Exploration): void {
    this.element.toggleAttribute("data-by-value", Boolean(coloredBy));
    const [low, high] = coloredBy?.range.map((end) => this.wording.brief(end)) ?? [];
    const shades = element("span", { style: `background: linear-gradient(90deg, ${RAMP})` });
    this.ramp.replaceChildren(
      ...(coloredBy ? [`${coloredBy.name}: ${low}`, shades, `${high}`] : []),
    );
    const tally = search.tally();
    this.counts.forEach((count, outcome) => {
      setText(count, ` ${this.wording.number(tally[outcome] ?? 0)}`);
    });
  }
}
