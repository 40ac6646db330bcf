import { button } from "../../page/buttons";
import { type Child, element } from "../../page/dom";
import type { Part } from "../part";
import type { RulesPanel, Value } from "../protocol";
import type { Session } from "../session";

/** The rules in prose, with what differs from Plątanina marked, and the means to change them. */
export function rulesPage(session: Session): Part {
  const page = element("div", { class: "pw-rules" });
  const editor = element("details");
  let shown: RulesPanel | undefined;
  let selects: [RulesPanel["fields"][number], HTMLSelectElement][] = [];
  const change = (changes: Record<string, Value>): void => session.ask({ type: "rules", changes });

  function rebuild(panel: RulesPanel): void {
    const { labels } = session.wording;
    const focused = page.querySelector<HTMLElement>(":focus")?.dataset.key;
    const editable = !session.setup.compact;
    selects = panel.fields.map((field) => [field, fieldSelect(field, change)]);
    editor.replaceChildren(
      element("summary", {}, labels.fields),
      ...selects.map(([{ label, differs }, select]) =>
        element("label", { class: "pw-row" }, marked(label, differs), select),
      ),
    );
    const anyDiffers = panel.fields.some(({ differs }) => differs);
    const parts: Child[] = [
      element("h2", {}, panel.title),
      anyDiffers && element("p", { class: "pw-aside" }, marked(labels.differs, true)),
      ...panel.sections.map(({ heading, sentences }) =>
        element(
          "p",
          {},
          element("strong", {}, `${heading}.`),
          ...sentences.flatMap(([text, differs]) => [" ", marked(text, differs)]),
        ),
      ),
      editable && editor,
      panel.clauses.length > 0 && element("h3", {}, labels.open_clauses),
      ...panel.clauses.map((clause) => clauseBlock(clause, editable ? change : null)),
    ];
    page.replaceChildren(element("div", {}, ...parts));
    page.querySelector<HTMLElement>(`[data-key="${CSS.escape(focused ?? "")}"]`)?.focus();
  }

  return {
    element: page,
    update() {
      if (shown !== session.setup.rules) rebuild(session.setup.rules);
      shown = session.setup.rules;
      if (!session.requests.idle) return;
      // Also takes back a choice that Python refused.
      for (const [{ options, value }, select] of selects) {
        select.selectedIndex = options.findIndex(([option]) => option === value);
      }
    },
  };
}

type Change = (changes: Record<string, Value>) => void;

function marked(text: string, differs: boolean): HTMLElement {
  return element(differs ? "mark" : "span", {}, text);
}

function fieldSelect(
  { name, options }: RulesPanel["fields"][number],
  change: Change,
): HTMLSelectElement {
  const select = element("select", { class: "pw-field", "data-key": name });
  select.append(...options.map(([value, label]) => new Option(label, `${value}`)));
  select.onchange = () => change({ [name]: options[select.selectedIndex]?.[0] ?? "" });
  return select;
}

function clauseBlock(clause: RulesPanel["clauses"][number], change: Change | null): HTMLElement {
  const readings = clause.readings.map(({ label, changes, chosen }) => {
    const choice = button(label, () => chosen || change?.(changes));
    choice.ariaPressed = `${chosen}`;
    choice.dataset.key = label;
    choice.hidden = !change && !chosen;
    return choice;
  });
  return element(
    "div",
    { class: "pw-clause" },
    element("p", {}, element("strong", {}, clause.title), " ", clause.text),
    element("div", { class: "pw-choices" }, ...readings),
  );
}
