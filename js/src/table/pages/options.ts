import { button, setEnabled } from "../../page/buttons";
import { element, setText } from "../../page/dom";
import { SWITCHES } from "../../protocol.generated";
import { filePicker } from "../files";
import type { Part } from "../part";
import type { Session } from "../session";

export function optionsPage(session: Session, close: () => void): Part {
  const { labels } = session.wording;
  const switches = SWITCHES.map((name) => {
    const box = element("input", { type: "checkbox" });
    box.onchange = () => session.ask({ type: "option", name, value: box.checked });
    return { name, box, row: element("label", { class: "pw-switch" }, box, labels[name]) };
  });
  const idle = element("small", { class: "pw-why" });
  switches.find(({ name }) => name === "auto_play")?.row.append(idle);
  const language = element("select", { class: "pw-field" });
  language.append(new Option("English", "en"), new Option("Polski", "pl"));
  language.onchange = () => session.ask({ type: "option", name: "lang", value: language.value });

  const action = (type: "take_back" | "save" | "export"): HTMLButtonElement =>
    button(labels[type], () => {
      close();
      session.ask({ type });
    });
  const picker = filePicker((content) => {
    close();
    session.ask({ type: "open", content });
  });
  const open = button(labels.open, () => picker.click());
  const takeBack = action("take_back");
  const dealing = session.setup.compact ? [] : [open, picker];

  return {
    element: element(
      "div",
      {},
      ...switches.map(({ row }) => row),
      element("label", { class: "pw-row" }, labels.lang, language),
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
      const { options, canTakeBack, whyNoAutoPlay } = session.state;
      setText(idle, whyNoAutoPlay ?? "");
      setEnabled(takeBack, canTakeBack);
      if (!session.requests.idle) return;
      for (const { name, box } of switches) box.checked = options[name];
      language.value = options.lang;
    },
  };
}
