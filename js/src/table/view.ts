import type { Motion } from "../board/board";
import { WASTE } from "../board/data";
import type { Glow, Highlights } from "../board/painter";
import { Drawer, type PageName } from "./drawer";
import { Hand } from "./hand";
import { handleKey } from "./keyboard";
import { Notices } from "./notices";
import { findPage } from "./pages/find";
import { keysPage } from "./pages/keys";
import { movesPage } from "./pages/moves";
import { optionsPage } from "./pages/options";
import { rulesPage } from "./pages/rules";
import type { Part } from "./part";
import { Pointer } from "./pointer";
import type { Session } from "./session";
import { Narrator } from "./speech";
import { Spots } from "./spots";
import { Stage } from "./stage";
import { timeline } from "./timeline";
import { toolbar } from "./toolbar";
import { Tools } from "./tools";

const PAGES = {
  rules: rulesPage,
  moves: movesPage,
  find: findPage,
  options: optionsPage,
  keys: keysPage,
};

/** One playable table, in one language, filling `root`. */
export class TableView {
  readonly drawer: Drawer;
  private readonly stage: Stage;
  private readonly hand: Hand;
  private readonly pointer: Pointer;
  private readonly spots: Spots;
  private readonly tools: Tools;
  private readonly notices: Notices;
  private readonly parts: Part[];
  private shownFor = "";

  constructor(
    private readonly root: HTMLElement,
    readonly session: Session,
    openPage: PageName | null,
  ) {
    const refresh = (): void => this.refresh();
    this.stage = new Stage(session, refresh);
    const { board } = this.stage;
    this.hand = new Hand(session, refresh);
    this.pointer = new Pointer(board, session, this.hand);
    this.spots = new Spots(board, session, this.hand);
    this.tools = new Tools(board, session);
    this.notices = new Notices(session, refresh);
    this.drawer = new Drawer(session, PAGES, refresh);
    const [top, bottom] = [toolbar(session, this.drawer), timeline(session)];
    const narrator = new Narrator(session, this.hand);
    this.parts = [top, this.spots, this.tools, this.notices, this.drawer, bottom, narrator];

    board.surface.append(this.spots.element, this.tools.element);
    board.element.append(this.drawer.element, this.notices.element);
    board.surface.addEventListener("pointerdown", () => board.celebrate(false));
    root.lang = session.wording.lang;
    root.replaceChildren(top.element, board.element, bottom.element, narrator.element);
    this.show({ duration: 0 });
    this.drawer.open(openPage);
  }

  show(motion: Motion): void {
    const { revision, edition } = this.session.state;
    const showing = `${revision} ${edition[0]}`;
    if (showing !== this.shownFor) this.tools.spread(null);
    this.shownFor = showing;
    if (this.hand.forgetIfGone()) this.pointer.cancel();
    this.stage.show(motion);
    this.refresh();
  }

  onKey(event: KeyboardEvent): void {
    const { session, hand, spots, tools, drawer } = this;
    const handled = handleKey(event, {
      session,
      hand,
      spots,
      spreadWaste: () => tools.toggleSpread(WASTE),
      showKeys: () => drawer.toggle("keys"),
      dismiss: () => {
        this.pointer.cancel();
        this.stage.board.celebrate(false);
        this.notices.dismiss();
        tools.spread(null);
        drawer.open(null);
        hand.empty();
      },
    });
    if (handled) event.preventDefault();
  }

  destroy(): void {
    this.stage.board.destroy();
    for (const part of this.parts) part.destroy?.();
  }

  private refresh(): void {
    const focused = this.root.querySelector<HTMLElement>(":focus");
    for (const part of this.parts) part.update();
    // A button that hides itself drops the focus, and the next key would reach the notebook.
    if (focused?.closest("[hidden]")) this.spots.focus();
    this.root.toggleAttribute("data-settled", this.session.link.idle && this.session.current);
    this.stage.board.highlight(this.highlights());
  }

  private highlights(): Highlights {
    const { session, hand } = this;
    const stacks = new Map<number, Glow>();
    const cards = new Map<number, Glow>();
    for (const [stack, depth, glow] of (session.current && this.notices.notice?.marks) || []) {
      const card = depth === null ? undefined : session.cursor.stacks[stack]?.[depth];
      if (card) cards.set(card.id, glow);
      // A card deep in a squared stack is out of sight, so the stack glows for it.
      if (!card || !this.stage.board.layout.slots[stack]?.[2]) stacks.set(stack, glow);
    }
    for (const [, , target] of hand.moves) stacks.set(target, "target");
    if (hand.hovered !== null) stacks.set(hand.hovered, "hovered");
    if (hand.picked) cards.set(hand.picked.card.id, "selected");
    return { stacks, cards };
  }
}
