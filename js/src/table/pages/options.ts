import { button, setEnabled } from "../../page/buttons";
import { element } from "../../page/dom";
import type { PageName } from "../drawer";
import { pickFile } from "../files";
import type { Part } from "../part";
import type { SimpleRequest } from "../protocol";
import type { Session } from "../session";

const SWITCHES = ["auto_play", "show_winnable", "peek", "four_color"] as const;
const LEVELS = ["easy", "medium", "hard", undefined] as const;

export function optionsPage(session: Session, close: (to?: PageName) => void): Part {
  const { labels } = session.wording;
  const switches = SWITCHES.map((name) => {
    const box = element("input", { type: "checkbox" });
    box.onchange = () => session.ask({ type: "option", name, value: box.checked });
    return { name, box, row: element("label", { class: "pw-switch" }, box, labels[name]) };
  });
  const language = element("select", { class: "pw-field" });
  language.append(new Option("English", "en"), new Option("Polski", "pl"));
  language.onchange = () => session.ask({ type: "option", name: "lang", value: language.value });

  const action = (type: SimpleRequest & keyof typeof labels): HTMLButtonElement =>
    button(labels[type], () => {
      close();
      session.ask({ type });
    });
  const open = button(labels.open, () =>
    pickFile((content) => {
      close();
      session.ask({ type: "open", content });
    }),
  );
  const takeBack = action("take_back");
  const review = button(labels.review_game, () => {
    close("review");
    session.ask({ type: "review" });
  });
  const levels = LEVELS.map((level) =>
    button(labels[level ?? "any_level"], () => {
      close();
      session.ask({ type: "deal_winnable", ...(level && { level }) });
    }),
  );
  const winnable = element(
    "div",
    { class: "pw-levels", role: "group", "aria-label": labels.deal_winnable },
    element("span", {}, labels.deal_winnable),
    ...levels,
  );
  const dealing = session.setup.compact ? [] : [review, winnable, open];

  return {
    element: element(
      "div",
      {},
      ...switches.map(({ row }) => row),
      element("label", { class: "pw-row" }, labels.language, language),
      element(
        "div",
        { class: "pw-actions" },
        takeBack,
        ...dealing,
        action("save"),
        action("export"),
      ),
    ),
    update() {
      const { options, canTakeBack } = session.state;
      setEnabled(takeBack, canTakeBack);
      if (!session.requests.idle) return;
      for (const { name, box } of switches) box.checked = options[name];
      language.value = options.lang;
    },
  };
}
