import { button } from "../page/buttons";
import { element } from "../page/dom";
import type { Exploration } from "./exploration";
import { markIcon } from "./marks";
import { at } from "./search";
import type { Wording } from "./wording";

/** A row for each node, with its values at the current moment. The one expanded next is marked. */
export function nodeTable(
  exploration: Exploration,
  nodes: number[],
  wording: Wording,
  heading: string,
  select: (node: number) => void,
): HTMLElement {
  const { search, captions, quantities, sortedBy, selected, next } = exploration;
  const recorded = quantities.filter((each) => each.isRecorded || each === sortedBy);
  const columns = recorded.length ? recorded : quantities;
  const rows = nodes.map((node) => {
    const link = button(captions.of(node), () => select(node), wording.node(node));
    link.className = "pw-trace-link";
    link.prepend(markIcon(at(search.outcome, node)));
    const tag = node === next && element("em", {}, wording.say("next"));
    const cells = columns.map(({ of }) =>
      element("td", {}, Number.isNaN(of(node)) ? "" : wording.brief(of(node))),
    );
    return element(
      "tr",
      { "data-node": node, "data-next": node === next, "data-selected": node === selected },
      element("th", { scope: "row" }, link, tag),
      ...cells,
    );
  });
  const heads = [heading, ...columns.map(({ name }) => name)];
  return element(
    "table",
    { class: "pw-trace-nodes" },
    element(
      "thead",
      {},
      element("tr", {}, ...heads.map((head) => element("th", { scope: "col" }, head))),
    ),
    element("tbody", {}, ...rows),
  );
}
