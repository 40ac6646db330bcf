import { element, setText } from "../page/dom";
import type { Exploration } from "./exploration";
import { FOLDED, lineIcon, markIcon, verdictIcon } from "./marks";
import { RAMP } from "./quantities";
import { VERDICTS } from "./search";
import type { Wording } from "./wording";

/** The marks, with how many nodes bear each at the current moment. */
export class Legend {
  readonly element: HTMLElement;
  private readonly ramp = element("li", { class: "pw-trace-ramp" });
  private readonly verdicts = VERDICTS.map(() => element("li"));
  private readonly counts: HTMLElement[];
  private counted = "";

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
      ...this.verdicts,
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
    const { labels } = search.findings;
    if (labels !== this.counted) {
      this.counted = labels;
      VERDICTS.forEach((word, verdict) => {
        const count = labels.length - labels.replaceAll(`${verdict}`, "").length;
        const parts = [
          verdictIcon(verdict),
          `${this.wording.say(word)} ${this.wording.number(count)}`,
        ];
        this.verdicts[verdict]?.replaceChildren(...(labels ? parts : []));
      });
    }
    const tally = search.tally();
    this.counts.forEach((count, outcome) => {
      setText(count, ` ${this.wording.number(tally[outcome] ?? 0)}`);
    });
  }
}
