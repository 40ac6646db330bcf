import { Board, type Motion } from "../board/board";
import { FIRST_PILE } from "../board/data";
import type { Setup } from "./protocol";
import type { Session } from "./session";

const DEAL_MS = 380;
/** Tables that are compared side by side must be seen whole, even if their cards are small. */
const COMPACT_NARROW_BELOW = 440;

/** Keeps a board showing a session's cards: deals a new game, and celebrates a won one. */
export class BoardView {
  readonly board: Board;
  private setup: Setup;
  private won: boolean;

  constructor(
    private readonly session: Session,
    onFit: () => void,
  ) {
    this.setup = session.setup;
    this.won = session.status === "won";
    this.board = new Board(session.wording.art, session.setup.scene, onFit);
    if (session.setup.compact) this.board.narrowBelow = COMPACT_NARROW_BELOW;
  }

  show(motion: Motion): void {
    const { session, board } = this;
    const { setup, stacks } = session;
    const { four_color, pile_labels } = session.state.options;
    board.setLook({ fourColor: four_color, hasLabels: pile_labels });
    if (setup === this.setup) {
      board.show(stacks, motion);
    } else {
      const dealt = setup.deal !== this.setup.deal && session.cursor.step === 0;
      const piles = stacks.slice(FIRST_PILE);
      const rows = Array.from({ length: Math.max(...piles.map((cards) => cards.length)) });
      const sequence = rows.flatMap((_, row) => piles.flatMap((cards) => cards[row] ?? []));
      this.setup = setup;
      board.setScene(setup.scene);
      board.show(stacks, { duration: dealt ? DEAL_MS : 0, sequence });
    }
    if ((session.status === "won") !== this.won) {
      this.won = !this.won;
      board.celebrate(this.won);
    }
  }
}
