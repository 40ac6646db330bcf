import { element, setText } from "../page/dom";
import { FOLDED, lineIcon, markIcon } from "./marks";
import type { RecordedSearch } from "./search";
import type { Wording } from "./wording";

/** The marks, with how many nodes bear each at the current moment. */
export class Legend {
  readonly element: HTMLElement;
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
    );
  }

  update(search: RecordedSearch): void {
    const tally = search.tally();
    this.counts.forEach((count, outcome) => {
      setText(count, ` ${this.wording.number(tally[outcome] ?? 0)}`);
    });
  }
}
