import type { Motion } from "../board/board";
import { WASTE } from "../board/data";
import { highlightsOf } from "../board/marks";
import type { Highlights } from "../board/painter";
import { BoardView } from "./board-view";
import { caption } from "./caption";
import { Drawer, type Page, type PageName } from "./drawer";
import { FeltButtons } from "./felt-buttons";
import { handleKey } from "./keyboard";
import { Notices } from "./notices";
import { findPage } from "./pages/find";
import { keysPage } from "./pages/keys";
import { recentPage, statisticsPage } from "./pages/library";
import { movesPage } from "./pages/moves";
import { optionsPage } from "./pages/options";
import { puzzlesPage } from "./pages/puzzles";
import { reviewPage } from "./pages/review";
import { rulesPage } from "./pages/rules";
import { sharePage } from "./pages/share";
import type { Part } from "./part";
import { Pointer } from "./pointer";
import type { Setup } from "./protocol";
import { puzzleBar } from "./puzzle-bar";
import { Selection } from "./selection";
import type { Session } from "./session";
import { Narrator } from "./speech";
import { StackButtons } from "./stack-buttons";
import { timeline } from "./timeline";
import { toolbar } from "./toolbar";

function pagesFor({ autosaves, compact }: Setup): Partial<Record<PageName, Page>> {
  const kept = autosaves && !compact ? { recent: recentPage, statistics: statisticsPage } : {};
  return {
    rules: rulesPage,
    moves: movesPage,
    ...(compact ? {} : { review: reviewPage, puzzles: puzzlesPage }),
    find: findPage,
    options: optionsPage,
    share: sharePage,
    ...kept,
    keys: keysPage,
  };
}

/** One playable table, in one language, filling `root`. */
export class TableView {
  readonly drawer: Drawer;
  private readonly boardView: BoardView;
  private readonly selection: Selection;
  private readonly pointer: Pointer;
  private readonly stackButtons: StackButtons;
  private readonly feltButtons: FeltButtons;
  private readonly notices: Notices;
  private readonly parts: Part[];
  private shownFor = "";

  constructor(
    private readonly root: HTMLElement,
    readonly session: Session,
    openPage: PageName | null,
  ) {
    const refresh = (): void => this.refresh();
    this.boardView = new BoardView(session, refresh);
    const { board } = this.boardView;
    this.selection = new Selection(session, refresh);
    this.pointer = new Pointer(board, session, this.selection);
    this.stackButtons = new StackButtons(board, session, this.selection);
    this.feltButtons = new FeltButtons(board, session, () =>
      Boolean(this.notices.notice?.pointsAtRedeal),
    );
    this.notices = new Notices(session, root, refresh, () => this.drawer.open("review"));
    this.drawer = new Drawer(session, pagesFor(session.setup), refresh);
    const [top, bottom] = [toolbar(session, this.drawer), timeline(session, root)];
    const task = puzzleBar(session);
    const underCards = caption(session);
    const narrator = new Narrator(session, this.selection);
    this.parts = [
      top,
      task,
      this.stackButtons,
      this.feltButtons,
      this.notices,
      this.drawer,
      underCards,
      bottom,
      narrator,
    ];

    board.surface.append(this.stackButtons.element, this.feltButtons.element);
    board.element.append(this.drawer.element);
    board.surface.addEventListener("pointerdown", () => board.celebrate(false));
    root.onpointerdown = () => {
      this.stackButtons.isByKeys = false;
    };
    root.lang = session.wording.lang;
    root.replaceChildren(
      top.element,
      task.element,
      board.element,
      underCards.element,
      bottom.element,
      this.notices.element,
      narrator.element,
    );
    this.show({ duration: 0 });
    this.drawer.open(openPage);
  }

  show(motion: Motion): void {
    const { revision, edition } = this.session.state;
    const showing = `${revision} ${edition[0]}`;
    if (showing !== this.shownFor) this.feltButtons.spread(null);
    this.shownFor = showing;
    if (this.selection.forgetIfGone()) this.pointer.cancel();
    this.boardView.show(motion);
    this.refresh();
  }

  onKey(event: KeyboardEvent): void {
    const { session, selection, stackButtons, feltButtons, drawer } = this;
    const handled = handleKey(event, {
      session,
      selection,
      stackButtons,
      spreadWaste: () => feltButtons.toggleSpread(WASTE),
      showKeys: () => drawer.toggle("keys"),
      dismiss: () => {
        this.pointer.cancel();
        this.boardView.board.celebrate(false);
        this.notices.dismiss();
        feltButtons.spread(null);
        drawer.open(null);
        selection.clear();
      },
    });
    if (handled) event.preventDefault();
  }

  focusCards(): void {
    this.stackButtons.focus(undefined, { preventScroll: true });
  }

  destroy(): void {
    this.boardView.board.destroy();
    for (const part of this.parts) part.destroy?.();
  }

  private refresh(): void {
    for (const part of this.parts) part.update();
    const { element } = this.boardView.board;
    if (this.session.isWaiting) element.dataset.waiting = this.session.wording.labels.cards_wait;
    else delete element.dataset.waiting;
    element.ariaBusy = `${this.session.isWaiting}`;
    this.root.classList.toggle("pw-tile", this.session.setup.tile != null);
    this.root.toggleAttribute("data-shares-controls", this.session.state.sharesControls);
    this.root.toggleAttribute("data-settled", this.session.requests.idle && this.session.current);
    this.boardView.board.highlight(this.highlights());
  }

  private highlights(): Highlights {
    const { session, selection } = this;
    const { layout } = this.boardView.board;
    const { stacks, cards, tags } = highlightsOf(this.notices.marks, session.cursor.stacks, layout);
    if (session.requests.isLate) {
      for (const { card } of session.preview.moves) cards.set(card.id, "waiting");
    }
    for (const [, , target] of selection.moves) stacks.set(target, "target");
    if (selection.hovered !== null) stacks.set(selection.hovered, "hovered");
    if (selection.picked) cards.set(selection.picked.card.id, "selected");
    return { stacks, cards, tags };
  }
}
