import { element } from "../../page/dom";
import { KEY_LIST } from "../keyboard";
import type { Part } from "../part";
import type { Session } from "../session";

export function keysPage({ wording: { labels } }: Session): Part {
  const rows = KEY_LIST.flatMap(([keys, label]) => [
    element("dt", {}, ...keys.split(" ").map((key) => element("kbd", {}, key))),
    element("dd", {}, labels[label]),
  ]);
  const list = element("dl", { class: "pw-keys" }, ...rows);
  return { element: element("div", {}, element("p", {}, labels.how_to_play), list), update() {} };
}
