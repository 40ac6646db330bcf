import { button, iconButton } from "../page/buttons";
import { element, fill, setText } from "../page/dom";
import type { Part } from "./part";
import type { Notice } from "./protocol";
import type { Session } from "./session";

/** A row of text and buttons. It is emptied, never removed: a live region must exist to speak. */
class Strip {
  readonly element: HTMLElement;
  private readonly text: HTMLElement;
  private shownId: number | undefined;

  constructor(kind: string, role: string, ...buttons: HTMLElement[]) {
    this.text = element("span", { role });
    const actions = element("div", { class: "pw-group" }, ...buttons);
    this.element = element("div", { class: `pw-strip pw-${kind}` }, this.text, actions);
  }

  /** Returns whether it has something new to say. */
  show(text: string | null | undefined, id?: number): boolean {
    const isNew = Boolean(text) && (id !== this.shownId || !this.text.textContent);
    // Cleared first, so that the same refusal twice is announced twice.
    if (isNew) this.text.textContent = "";
    this.shownId = id;
    setText(this.text, text ?? "");
    this.element.classList.toggle("pw-unseen", !text);
    for (const actions of this.element.querySelectorAll("div")) actions.hidden = !text;
    return isNew;
  }
}

/**
 * Whatever the table has to say, in a band of its own that covers nothing. The band lies under
 * the table, or above the cards if the table's foot is out of sight.
 */
export class Notices implements Part {
  readonly element = element("div", { class: "pw-notices" });
  private readonly dismissed = new Set<number | undefined>();
  private wantsLessons = true;
  private readonly buttons;
  private readonly strips;

  constructor(
    private readonly session: Session,
    private readonly root: HTMLElement,
    private readonly onChange: () => void,
    openReview: () => void,
  ) {
    const { labels } = session.wording;
    const closer = (notice: () => Notice | null | undefined) =>
      iconButton("close", labels.dismiss, () => this.dismiss(notice()));
    const resume = button(labels.continue, () =>
      session.ask({ type: "continue", name: session.state.offer?.name ?? "" }),
    );
    resume.classList.add("pw-primary");
    const playFurthest = () => button(labels.furthest, () => session.ask({ type: "furthest" }));
    const review = (): void => {
      openReview();
      session.ask({ type: "review" });
    };
    this.buttons = {
      takeBack: button(labels.take_back, () => session.ask({ type: "take_back" })),
      cancel: button(labels.cancel, () => session.ask({ type: "cancel" })),
      rewind: button(labels.rewind, () => session.ask({ type: "rewind" }), labels.sees_hidden),
      undo: button(labels.undo, () => session.undo()),
      newDeal: button(labels.new_deal, () => session.ask({ type: "deal" })),
      furthest: playFurthest(),
      furthestOfOutlook: playFurthest(),
      retry: button(labels.retry, () => session.goto(this.notice?.retryStep ?? 0)),
      review: button(labels.review, review, labels.sees_hidden),
    };
    const { takeBack, cancel, rewind, undo, newDeal, furthest, furthestOfOutlook } = this.buttons;
    const ownLine = button(labels.own_line, () => {
      openReview();
      session.ask({ type: "own_line" });
    });
    const learn = button(labels.learn, () => session.ask({ type: "puzzle" }));
    for (const each of [ownLine, learn, this.buttons.retry]) each.classList.add("pw-primary");
    this.strips = {
      notice: new Strip(
        "notice",
        "alert",
        this.buttons.retry,
        furthest,
        takeBack,
        closer(() => this.notice),
      ),
      silence: new Strip("silence", "alert"),
      dropped: new Strip(
        "dropped",
        "alert",
        iconButton("close", labels.dismiss, () => {
          session.requests.dropped = 0;
          onChange();
        }),
      ),
      progress: new Strip("search", "timer", cancel),
      ending: new Strip("ending", "status", this.buttons.review, undo, newDeal),
      outlook: new Strip("outlook", "status", furthestOfOutlook, rewind),
      sideLine: new Strip(
        "side-line",
        "status",
        ownLine,
        button(labels.keep_line, () => session.ask({ type: "keep_line" })),
      ),
      offer: new Strip(
        "offer",
        "status",
        resume,
        closer(() => session.state.offer?.notice),
      ),
      lessons: new Strip(
        "lessons",
        "status",
        learn,
        iconButton("close", labels.dismiss, () => {
          this.wantsLessons = false;
          onChange();
        }),
      ),
      warning: new Strip(
        "warning",
        "alert",
        closer(() => session.state.warning),
      ),
    };
    this.element.append(...Object.values(this.strips).map((strip) => strip.element));
    // A reload brings back the last refusal, which has been read already.
    const { notice, puzzle } = session.state;
    if (notice?.tone === "refusal" && !puzzle) this.dismissed.add(notice.id);
  }

  get notice(): Notice | null {
    return this.unread(this.session.state.notice);
  }

  /** The cards to light up. */
  get marks(): Notice["marks"] {
    const { current, state } = this.session;
    const reviewed = state.review?.loss;
    const isAtLoss = !state.onSideLine && reviewed?.step === state.step;
    const sources = [isAtLoss ? reviewed : null, state.outlook?.loss, this.notice];
    return current ? sources.flatMap((source) => source?.marks ?? []) : [];
  }

  dismiss(notice: Notice | null | undefined = this.notice): void {
    this.dismissed.add(notice?.id);
    this.onChange();
  }

  update(): void {
    const { session, notice, strips, buttons } = this;
    const { state, current, status } = session;
    const { silence, dropped } = session.requests;
    const { labels } = session.wording;
    // Once the kernel is out of reach, hide whatever needs it to go on.
    const isLive = silence === null || silence === "busy" || silence === "running";
    const outlook = current && isLive && status !== "won" ? state.outlook : null;
    const offer = silence === "gone" ? null : this.unread(state.offer?.notice);
    const warning = silence === "gone" ? null : this.unread(state.warning);
    const news = [
      strips.notice.show(notice?.text, notice?.id),
      strips.silence.show(this.silenceText()),
      strips.dropped.show(dropped ? fill(labels.dropped, { count: dropped }) : null),
      strips.progress.show(isLive ? state.progress : null),
      strips.ending.show(this.endingText()),
      strips.warning.show(warning?.text, warning?.id),
    ];
    // A notice may be giving the same reason already.
    const loss = outlook?.loss && !notice?.text.includes(outlook.loss.text) ? outlook.loss : null;
    strips.outlook.show(loss ? `${outlook?.text}. ${loss.text}` : outlook?.text);
    strips.sideLine.show(state.onSideLine && isLive && !state.puzzle ? labels.side_line : null);
    strips.lessons.show(
      state.offersLessons && isLive && this.wantsLessons && !notice ? labels.newcomer : null,
    );
    strips.offer.show(offer?.text);

    strips.notice.element.dataset.tone = notice?.tone ?? "";
    strips.ending.element.dataset.status = status;
    strips.outlook.element.dataset.verdict = outlook?.verdict ?? "";
    const doubtful = outlook?.verdict === "unwinnable" || outlook?.verdict === "unknown";
    buttons.takeBack.hidden = !notice?.offersTakeBack || silence === "gone";
    buttons.undo.hidden = status !== "stuck" || state.step === 0;
    buttons.newDeal.hidden = session.setup.compact;
    buttons.review.hidden = session.setup.compact || state.onSideLine;
    buttons.retry.hidden = notice?.retryStep == null;
    buttons.furthest.hidden = !notice?.offersFurthest;
    buttons.furthestOfOutlook.hidden = !loss?.offersFurthest;
    buttons.rewind.hidden = !doubtful || state.step === 0;
    if (news.includes(true)) this.keepInSight();
  }

  private unread(notice: Notice | null | undefined): Notice | null {
    return notice && !this.dismissed.has(notice.id) ? notice : null;
  }

  private silenceText(): string | null {
    const { requests, state, wording, wantsDownload } = this.session;
    const { labels } = wording;
    const { silence } = requests;
    if (!silence) return null;
    const isGone = silence === "gone";
    const canContinue = isGone && state.saved && state.status !== "won";
    const download = wantsDownload ? labels[isGone ? "download_lost" : "download_waits"] : "";
    const count = this.session.preview.moves.length;
    const moves = count > 0 ? fill(labels.moves_wait, { count }) : "";
    const isWindow = (isGone || silence === "reconnecting") && this.session.setup.fillsWindow;
    const why = labels[isWindow ? "gone_window" : canContinue ? "gone_saved" : silence];
    return [why, moves, download].filter(Boolean).join(" ");
  }

  private endingText(): string | null {
    const { state, status, wording } = this.session;
    const { won_banner, won_in, stuck_banner } = wording.labels;
    if (state.puzzle) return null;
    if (status !== "won") return status === "stuck" ? stuck_banner : null;
    return `${won_banner} ${fill(won_in, { count: state.step })}\n${state.statistics ?? ""}`.trim();
  }

  /** A table that is out of sight, or that the player is not using, is left alone. */
  private keepInSight(): void {
    const { root, element } = this;
    const { dataset } = root;
    if (!root.matches(":focus-within, :hover") || isInSight(element)) return;
    const before = dataset.notices;
    // Tables side by side must stay level with each other.
    if (!this.session.setup.tile) dataset.notices = before === "top" ? "bottom" : "top";
    if (isInSight(element)) return;
    if (before) dataset.notices = before;
    else delete dataset.notices;
    element.scrollIntoView({ block: "nearest" });
  }
}

/** Tests which element is really at its edges, since a notebook's bars hide parts of the window. */
function isInSight(node: HTMLElement): boolean {
  const { left, top, bottom } = node.getBoundingClientRect();
  const page = node.getRootNode() as Document | ShadowRoot;
  return [top + 2, bottom - 2].every((y) => node.contains(page.elementFromPoint(left + 20, y)));
}
