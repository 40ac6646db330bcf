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
  const change = (changes: Record<string, Value>, isReading = false): void =>
    session.ask({ type: "rules", changes, isReading });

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
      editable && session.setup.autosaves && keeping(session),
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

type Change = (changes: Record<string, Value>, isReading?: boolean) => void;

/** The way to name a changed game and keep it, or to remove one that was kept. */
function keeping(session: Session): HTMLElement | null {
  const { labels } = session.wording;
  if (!session.setup.keeping) return null;
  const name = element("input", { class: "pw-field", placeholder: labels.game_name });
  name.ariaLabel = labels.game_name;
  const keep = (): void => session.ask({ type: "keep_game", name: name.value });
  name.onkeydown = ({ key }) => {
    if (key === "Enter") keep();
  };
  const parts =
    session.setup.keeping === "kept"
      ? [button(labels.remove_game, () => session.ask({ type: "remove_game" }))]
      : [name, button(labels.keep_game, keep)];
  return element("div", { class: "pw-keeping" }, ...parts);
}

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
    const choice = button(label, () => chosen || change?.(changes, true));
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
