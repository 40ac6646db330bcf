import { button } from "../page/buttons";
import { element, fill, setText } from "../page/dom";
import type { Part } from "./part";
import type { Notice } from "./protocol";
import type { Session } from "./session";

const HOST_FOOTER_PX = 40;
const SHOWN_MS = { least: 3500, perLetter: 55 };

function strip(kind: string, role: string, ...buttons: HTMLElement[]): [HTMLElement, HTMLElement] {
  const text = element("span", { role });
  return [element("div", { class: `pw-strip pw-${kind}` }, text, ...buttons), text];
}

/** Empties the strip rather than removing it: a live region must exist before it speaks. */
function showStrip([node, span]: [HTMLElement, HTMLElement], text: string | undefined): void {
  setText(span, text ?? "");
  node.classList.toggle("pw-unseen", !text);
}

/** Whatever the table has to say: a refusal, a search's progress, a silent kernel, the outcome. */
export class Notices implements Part {
  readonly element = element("div", { class: "pw-notices" });
  private dismissed: number | undefined;
  private timed: number | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly buttons;
  private readonly strips;

  constructor(
    private readonly session: Session,
    private readonly onChange: () => void,
  ) {
    const { labels } = session.wording;
    this.buttons = {
      takeBack: button(labels.take_back, () => session.ask({ type: "take_back" })),
      cancel: button(labels.cancel, () => session.ask({ type: "cancel" })),
      rewind: button(labels.rewind, () => session.ask({ type: "rewind" }), labels.sees_hidden),
      undo: button(labels.undo, () => session.undo()),
      newDeal: button(labels.new_deal, () => session.ask({ type: "deal" })),
    };
    const { takeBack, cancel, rewind, undo, newDeal } = this.buttons;
    this.strips = {
      notice: strip("notice", "alert", takeBack),
      progress: strip("search", "timer", cancel),
      ending: strip("ending", "status", undo, newDeal),
      silence: strip("silence", "alert"),
      outlook: strip("outlook", "status", rewind),
    };
    this.element.append(...Object.values(this.strips).map(([node]) => node));
    // A reload brings back the last notice, which has been read already.
    if (session.state.notice?.tone === "refusal") this.dismissed = session.state.notice.id;
  }

  get notice(): Notice | null {
    const { notice } = this.session.state;
    return notice?.id === this.dismissed ? null : notice;
  }

  dismiss(): void {
    this.dismissed = this.session.state.notice?.id;
    this.onChange();
  }

  update(): void {
    const { session, notice, strips, buttons } = this;
    const { state, requests, current, status, wording } = session;
    const { labels } = wording;
    if (notice && notice.id !== this.timed) this.startTimer(notice);
    showStrip(strips.notice, notice?.text);
    strips.notice[0].dataset.tone = notice?.tone ?? "";
    buttons.takeBack.hidden = !notice?.offersTakeBack;

    showStrip(strips.progress, state.progress ?? undefined);
    buttons.cancel.hidden = state.progress === null;
    showStrip(strips.silence, requests.silence ? labels[requests.silence] : undefined);

    const won = `${labels.won_banner}\n${fill(labels.won_in, { count: state.step })}`;
    showStrip(strips.ending, { playing: undefined, won, stuck: labels.stuck_banner }[status]);
    strips.ending[0].dataset.status = status;
    buttons.undo.hidden = status !== "stuck" || state.step === 0;
    buttons.newDeal.hidden = status === "playing" || session.setup.compact;

    const outlook = current && status !== "won" ? state.outlook : null;
    showStrip(strips.outlook, outlook?.text);
    strips.outlook[0].dataset.verdict = outlook?.verdict ?? "";
    const doubtful = outlook?.verdict === "unwinnable" || outlook?.verdict === "unknown";
    buttons.rewind.hidden = !doubtful || state.step === 0;
    this.keepInSight(Boolean(notice || state.progress || requests.silence || status === "stuck"));
  }

  destroy(): void {
    clearTimeout(this.timer);
  }

  /** On a short screen the foot of the table is scrolled away, so the strips move up. */
  private keepInSight(speaking: boolean): void {
    const felt = speaking ? this.element.parentElement?.getBoundingClientRect() : null;
    const below = felt ? felt.bottom - (innerHeight - HOST_FOOTER_PX) : 0;
    const mostRaised = (felt?.height ?? 0) - 3 * HOST_FOOTER_PX;
    this.element.style.bottom = `${Math.max(0, Math.min(below, mostRaised))}px`;
  }

  /** A notice that points at cards stays until the next move. */
  private startTimer({ id, text, marks, offersTakeBack }: Notice): void {
    this.timed = id;
    // Cleared first, so that the same refusal twice is announced twice.
    this.strips.notice[1].textContent = "";
    clearTimeout(this.timer);
    if (marks.length) return;
    const shownMs = SHOWN_MS.least + SHOWN_MS.perLetter * text.length;
    this.timer = setTimeout(() => this.dismiss(), offersTakeBack ? 2 * shownMs : shownMs);
  }
}
