import { iconButton, setEnabled } from "../page/buttons";
import { element, setText } from "../page/dom";
import { Choice } from "./choice";
import type { Exploration } from "./exploration";
import { NONE } from "./search";
import type { Wording } from "./wording";

const ALL = "all";
// Values may have come in single precision.
const isClose = (value: number, sought: number) =>
  Math.abs(value - sought) <= 1e-7 * Math.abs(sought);
const COMPARISONS: Record<string, (value: number, sought: number) => boolean> = {
  "=": isClose,
  "≤": (value, sought) => value < sought || isClose(value, sought),
  "≥": (value, sought) => value > sought || isClose(value, sought),
};

/** What labels and colors the nodes, which phase is shown, and which nodes are sought. */
export class OptionsBar {
  readonly element: HTMLElement;
  private readonly labels: Choice;
  private readonly colors: Choice;
  private readonly phases: Choice;
  private readonly phaseField: HTMLElement;
  private readonly sought: Choice;
  private readonly comparison: Choice;
  private readonly value: HTMLInputElement;
  private readonly count = element("span", { role: "status" });
  private readonly steps: HTMLButtonElement[];
  private readonly results: HTMLElement;

  constructor(
    private readonly exploration: () => Exploration,
    private readonly wording: Wording,
    private readonly select: (node: number) => void,
  ) {
    this.labels = new Choice(wording.say("labelBy"), (id) => {
      const { quantities } = exploration();
      const labeledBy = quantities.filter((each) =>
        id === ALL ? each.isRecorded : each.id === id,
      );
      exploration().adjust({ labeledBy });
    });
    this.colors = new Choice(wording.say("colorBy"), (id) =>
      exploration().adjust({ coloredBy: exploration().quantity(id) }),
    );
    this.phases = new Choice(wording.say("showPhase"), (id) => exploration().showPhase(Number(id)));
    this.phaseField = this.phases.withLabel();
    const find = () => this.find();
    this.sought = new Choice(wording.say("find"), find);
    this.comparison = new Choice(wording.say("comparison"), find);
    this.comparison.show(
      Object.keys(COMPARISONS).map((id) => ({ id, name: id })),
      "=",
    );
    this.value = element("input", { type: "number", step: "any", class: "pw-field" });
    this.value.ariaLabel = wording.say("sought");
    this.value.oninput = find;
    this.steps = [
      iconButton("back", wording.say("previousFound"), () => this.step(-1)),
      iconButton("forward", wording.say("nextFound"), () => this.step(1)),
    ];
    this.results = element("div", { class: "pw-group" }, ...this.steps, this.count);
    this.element = element(
      "div",
      { class: "pw-bar pw-trace-options" },
      this.labels.withLabel(),
      this.colors.withLabel(),
      this.phaseField,
      element(
        "div",
        { class: "pw-group" },
        this.sought.withLabel(),
        this.comparison.field,
        this.value,
      ),
      this.results,
    );
  }

  update(): void {
    const { wording } = this;
    const exploration = this.exploration();
    const { quantities, labeledBy, coloredBy, layout, search, sought } = exploration;
    const hasSeveral = quantities.filter((each) => each.isRecorded).length > 1;
    const all = hasSeveral ? [{ id: ALL, name: wording.say("allValues") }] : [];
    const labeled = labeledBy.length > 1 ? ALL : labeledBy[0]?.id;
    this.labels.show([{ id: "", name: wording.say("moveOnly") }, ...quantities, ...all], labeled);
    this.colors.show([{ id: "", name: wording.say("outcome") }, ...quantities], coloredBy?.id);
    const phases = search.data.texts.phase.map((name, phase) => ({ id: `${phase}`, name }));
    this.phases.show(
      [{ id: `${NONE}`, name: wording.say("allPhases") }, ...phases],
      `${layout.phase}`,
    );
    this.phaseField.hidden = phases.length < 2;
    const outcomes = wording.labels.outcomes.map((name, outcome) => ({ id: `${outcome}`, name }));
    this.sought.show(
      [{ id: "", name: wording.say("nothing") }, ...outcomes, ...quantities],
      sought?.id,
    );
    this.comparison.field.hidden = this.value.hidden = !exploration.quantity(sought?.id ?? "");
    this.results.hidden = !sought;
    const count = exploration.found().length;
    setText(this.count, wording.say("found", { count }));
    for (const each of this.steps) setEnabled(each, count > 0);
  }

  private find(): void {
    const exploration = this.exploration();
    const id = this.sought.field.value;
    const quantity = exploration.quantity(id);
    const holds = COMPARISONS[this.comparison.field.value] ?? isClose;
    const value = this.value.valueAsNumber;
    const matches = quantity
      ? (node: number) => holds(quantity.of(node), value)
      : (node: number) => exploration.search.outcome[node] === Number(id);
    exploration.adjust({ sought: id ? { id, matches } : undefined });
  }

  private step(direction: number): void {
    const exploration = this.exploration();
    const found = direction > 0 ? exploration.found() : exploration.found().reverse();
    const node = found.find((each) => (each - exploration.selected) * direction > 0) ?? found[0];
    if (node !== undefined) this.select(node);
  }
}
