import { button } from "../page/buttons";
import { element } from "../page/dom";
import type { Exploration } from "./exploration";
import { markIcon, verdictIcon } from "./marks";
import { nodeTable } from "./node-table";
import { at, NONE, type RecordedSearch, SEEN_BEFORE, VERDICTS } from "./search";
import type { Wording } from "./wording";

/** What is known of a node at the current moment, for the tooltip and for the panel. */
export function nodeCard(exploration: Exploration, node: number, wording: Wording): Node[] {
  const { search, layout, quantities, captions } = exploration;
  const { texts } = search.data;
  const outcome = search.value("outcome", node);
  const reason = texts.reason[search.value("reason", node)];
  const isOver = search.event === search.lastEvent;
  const facts: [string, string | number | undefined][] = [
    ...quantities.map(({ name, of }): [string, number] => [name, of(node)]),
    [wording.say("below"), isOver ? at(layout.below, node) : undefined],
    [wording.say("phase"), texts.phase[at(search.nodes.phase, node)]],
  ];
  const entries = facts.flatMap(([name, value]) => {
    if (value === undefined || Number.isNaN(value)) return [];
    const text = typeof value === "number" ? wording.number(value) : value;
    return element("span", {}, `${name} `, element("b", {}, text), " ");
  });
  const [caption, notation] = [captions.of(node), search.movesTo(node)];
  const { outcomes, meanings } = wording.labels;
  return [
    element(
      "div",
      { class: "pw-trace-node-title" },
      caption !== notation && element("b", { class: "pw-trace-caption" }, caption),
      " ",
      element("strong", {}, wording.node(node)),
      " ",
      element("code", { class: "pw-trace-node-move" }, notation),
    ),
    element(
      "div",
      { class: "pw-trace-node-outcome" },
      markIcon(outcome),
      element("b", {}, outcomes[outcome]),
      `: ${reason ?? meanings[outcome]}`,
    ),
    ...verdictOf(search, node, wording),
    element("div", { class: "pw-trace-node-facts" }, ...entries),
  ];
}

function verdictOf(search: RecordedSearch, node: number, wording: Wording): Node[] {
  const [verdict, answer] = [search.verdictOf(node), search.answerAbout(node)];
  const name = search.findings.labels && wording.say(VERDICTS[verdict] ?? "isUnknown");
  if (!answer) return name ? [element("div", {}, verdictIcon(verdict), name)] : [];
  const line = answer.line && element("code", { class: "pw-trace-line" }, answer.line);
  return [element("p", { class: "pw-trace-answer" }, answer.text, line)];
}

const MOST_CHILDREN = 60;

/** Where a node leads: to the earlier one with its position, or to its children so far. */
export function nodeLinks(
  exploration: Exploration,
  node: number,
  wording: Wording,
  select: (node: number) => void,
): Node[] {
  const { search, layout } = exploration;
  const earlier = at(search.nodes.same_as, node);
  if (earlier !== NONE) {
    return [button(wording.say("sameAs", { number: `${earlier}` }), () => select(earlier))];
  }
  if (search.outcome[node] === SEEN_BEFORE) {
    return [element("p", {}, wording.say(search.isLinked ? "noSame" : "seekingSame"))];
  }
  const children = layout.children(node).filter((child) => child < search.born);
  if (!children.length) return [];
  const listed = children.slice(0, MOST_CHILDREN);
  const count = children.length - listed.length;
  return [
    nodeTable(exploration, listed, wording, wording.say("children"), select),
    element("p", {}, count > 0 && wording.say("more", { count })),
  ];
}
