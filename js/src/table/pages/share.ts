import { button } from "../../page/buttons";
import { element, setText } from "../../page/dom";
import type { Part } from "../part";
import type { Session } from "../session";

/** More than Python accepts, so that it is Python that refuses a longer text. */
const MOST_CHARACTERS_SENT = 100_000;

/** The game as one line or link, and a field for pasting another. */
export function sharePage(session: Session, close: () => void): Part {
  const { labels } = session.wording;
  const page = playPage();
  const field = { class: "pw-field pw-shared-line", spellcheck: "false" };
  const about = page ? labels.link_about : labels.line_about;
  const line = element("input", { ...field, readonly: true, "aria-label": about });
  line.onfocus = () => line.select();
  const outcome = element("span", { role: "status" });
  const copy = button(page ? labels.copy_link : labels.copy_line, async () => {
    line.select();
    try {
      await navigator.clipboard.writeText(line.value);
      setText(outcome, labels.copied);
    } catch {
      // Plain http has no clipboard, and a host's frame may be refused it.
      setText(outcome, labels.copy_by_hand);
    }
  });

  // A textarea, since a position's text has several lines.
  const pasted = element("textarea", { ...field, rows: 3, "aria-label": labels.paste_about });
  const open = button(labels.open_pasted, () => {
    close();
    openText(session, pasted.value);
  });
  const pasting = element("div", { class: "pw-actions" }, labels.paste_about, pasted, open);
  const refresh = session.keepAsking({ type: "share" });

  return {
    element: element(
      "div",
      {},
      element("div", { class: "pw-actions" }, about, line, copy, outcome),
      !session.setup.compact && pasting,
    ),
    update() {
      const { state } = session;
      refresh();
      const text = state.shared && page ? `${page}#${state.shared}` : (state.shared ?? "");
      copy.disabled = !text;
      if (line.value === text) return;
      line.value = text;
      setText(outcome, "");
    },
  };
}

export function openText(session: Session, text: string): void {
  session.ask({ type: "paste", text: text.slice(0, MOST_CHARACTERS_SENT) });
}

/** On a course site, the address of its table. */
function playPage(): string | undefined {
  const config = JSON.parse(document.querySelector("#jupyter-config-data")?.textContent ?? "{}");
  return config.plataninaPlayUrl && new URL(config.plataninaPlayUrl, location.href).href;
}
