import { element } from "../page/dom";
import type { Word } from "./data";
import type { Exploration } from "./exploration";
import { markIcon } from "./marks";
import { at, NONE } from "./search";
import type { Wording } from "./wording";

/** What is known of a node at the current moment, for the tooltip and for the panel. */
export function nodeCard({ search, layout }: Exploration, node: number, wording: Wording): Node[] {
  const { texts } = search.data;
  const outcome = search.value("outcome", node);
  const reason = texts.reason[search.value("reason", node)];
  const score = search.value("score", node);
  const visits = search.value("visits", node);
  const facts: [Word, string | number | false | undefined][] = [
    ["score", !Number.isNaN(score) && score],
    ["visits", visits !== NONE && visits],
    ["cardsHome", at(search.nodes.cards_home, node)],
    ["depth", at(search.depth, node)],
    ["below", search.event === search.lastEvent && at(layout.below, node)],
    ["phase", texts.phase[at(search.nodes.phase, node)]],
  ];
  const entries = facts.flatMap(([word, value]) => {
    if (value === false || value === undefined) return [];
    const text = typeof value === "number" ? wording.number(value) : value;
    return element("span", {}, `${wording.say(word)} `, element("b", {}, text), " ");
  });
  const { outcomes, meanings } = wording.labels;
  return [
    element(
      "div",
      { class: "pw-trace-node-title" },
      element("strong", {}, wording.say("node", { number: `${node}` })),
      " ",
      element(
        "span",
        { class: "pw-trace-node-move" },
        search.movesTo(node) || wording.say("start"),
      ),
    ),
    element(
      "div",
      { class: "pw-trace-node-outcome" },
      markIcon(outcome),
      element("b", {}, outcomes[outcome]),
      `: ${reason ?? meanings[outcome]}`,
    ),
    element("div", { class: "pw-trace-node-facts" }, ...entries),
  ];
}
