/**
 * What the `Solitaire` widget syncs, as in widgets/table/protocol.py, and what it may be asked.
 * Pyodide sends `None` as `undefined`, so compare these with `== null`.
 */
import type { Art, Faces, Scene, Step } from "../board/data";
import type { Glow } from "../board/painter";
import type { Labels } from "./labels";

export type Value = string | number | boolean;

export interface RulesPanel {
  title: string;
  sections: { heading: string; sentences: [text: string, differs: boolean][] }[];
  clauses: {
    title: string;
    text: string;
    readings: { label: string; changes: Record<string, Value>; chosen: boolean }[];
  }[];
  fields: {
    name: string;
    label: string;
    value: Value;
    differs: boolean;
    options: [value: Value, label: string][];
  }[];
}

/** What stays the same until another game is dealt. */
export interface Setup {
  edition: number;
  /** Changes with the game, but not with the language or with peeking. */
  deal: number;
  scene: Scene;
  start: Faces;
  game: string;
  /** The eight games, their relatives, and the player's own. */
  games: [id: string, title: string][][];
  /** Whether these rules are among the player's own games, or could be. */
  keeping: "kept" | "open" | null;
  seed: string | null;
  rounds: { passes: number; deals: number; passesLeft: number; dealsLeft: number };
  rules: RulesPanel;
  compact: boolean;
  fillsWindow: boolean;
  /** If the table stands beside others, the name under which their panel finds its session. */
  tile: string | null;
  /** Whether games are kept in the player's folder. */
  autosaves: boolean;
}

export interface Wording {
  lang: string;
  art: Art;
  labels: Labels;
  /** Each card as printed, and as spoken. */
  cards: Record<string, [string, string]>;
}

export interface Options {
  speed: number;
  auto_play: boolean;
  show_winnable: boolean;
  peek: boolean;
  four_color: boolean;
  one_click: boolean;
  pile_labels: boolean;
  lang: string;
}

export interface Notice {
  id: number;
  text: string;
  tone: "info" | "refusal";
  /** A depth of null stands for the whole stack. `face` names the card, even if it is hidden. */
  marks: [stack: number, depth: number | null, glow: Glow, face: string | null][];
  offersTakeBack: boolean;
  /** The line that gets furthest in a lost game. */
  offersFurthest: boolean;
  pointsAtRedeal: boolean;
}

export interface Moment {
  kind: "mistake" | "bad_luck" | "last_winnable";
  /** The step that the move was played from. */
  step: number;
  remark: string;
  /** Names the better move, so it is shown only on request. */
  advice: string;
}

export interface Review {
  /** An SVG document. */
  graph: string;
  /** The chance and the verdict at each step. */
  readouts: string[];
  summary: string;
  moments: Moment[];
  /** The first step that is proved lost, and why it is. */
  loss: { step: number; reason: string; marks: Notice["marks"]; offersFurthest: boolean } | null;
  /** Whether more time could add nothing. */
  isSettled: boolean;
  method: string;
}

export interface Ratings {
  columns: string[];
  rows: [move: string, verdict: string, cells: string[]][];
  method: string;
}

export type Level = "easy" | "medium" | "hard";

export type LegalMove = [move: string, source: number, target: number];

export interface Line {
  edition: number;
  /** JSON text, which is much cheaper to sync than a long list. */
  steps: string;
}

export interface RecentGame {
  /** The name of its file. */
  name: string;
  title: string;
  standing: string;
  /** When it was last played, in seconds since 1970. */
  time: number;
}

export interface Library {
  games: RecentGame[];
  /** The headings, and then a row a game. */
  statistics: string[][];
}

export interface Reply {
  id: string;
  stale: boolean;
  /** Makes each reply differ from the last, even to the same request. */
  serial: number;
  file: [name: string, content: string] | null;
  library: Library | null;
}

export interface State {
  /** Which `_setup` and `_line` this state belongs to. */
  edition: [setup: number, line: number];
  /** The line is the first `keep` steps of `_line`, then `tail`. */
  keep: number;
  tail: Step[];
  /** Whether the panel above it has the controls, since all the tables move together. */
  sharesControls: boolean;
  /** For a table among several: what tells it from the others, and its form of a rule. */
  title: string | null;
  caption: { rule: string; account: string; tone: "info" | "taken" | "refused" } | null;
  revision: number;
  step: number;
  /** How to reach `step`: at once, briskly, or at watching speed from `watchFrom`. */
  pace: "jump" | "brisk" | "watch";
  watchFrom: number;
  status: "playing" | "won" | "stuck";
  legal: LegalMove[];
  /** The steps that auto-play made, which undo and redo with the one before them. */
  automatic: number[];
  canFinish: boolean;
  canTakeBack: boolean;
  options: Options;
  notice: Notice | null;
  /** The progress of a search that the player asked for, and may cancel. */
  progress: string | null;
  outlook: { verdict: string; text: string; loss: Notice | null } | null;
  review: Review | null;
  reviewProgress: string | null;
  /** Whether the table has left the line that the review is of. */
  onSideLine: boolean;
  ratings: Ratings | null;
  /** While a search runs, Python says nothing until it is asked. This is how soon to ask. */
  pollMs: number | null;
  /** The player's figures for this game, once it is won. */
  statistics: string | null;
  /** A kept game to continue. */
  offer: { notice: Notice; name: string } | null;
  warning: Notice | null;
  /** Whether this game would outlive the kernel. */
  saved: boolean;
  answer: Reply | null;
}

export interface Traits {
  _wording: Wording;
  _setup: Setup;
  _line: Line;
  _state: State;
}

/** Each has a handler in widgets/table/requests.py. */
export type Request =
  | { type: "play"; move: string }
  | { type: "goto"; step: number; watch: boolean }
  | { type: "deal"; game?: string; seed?: string; sameSeed?: boolean }
  | { type: "rules"; changes: Record<string, Value>; isReading: boolean }
  | { type: "keep_game"; name: string }
  | { type: "option"; name: keyof Options; value: Value }
  | { type: "find"; card: string }
  | { type: "continue"; name: string }
  | { type: "open"; content: string }
  | { type: "deal_winnable"; level?: Level }
  | { type: "own_line"; step?: number }
  | { type: "try_again"; step: number; kind: Moment["kind"] }
  | { type: "show_better"; step: number; kind: Moment["kind"] }
  | { type: SimpleRequest };

export type SimpleRequest =
  | "arrived"
  | "cancel"
  | "cancel_review"
  | "clear_statistics"
  | "export"
  | "finish"
  | "furthest"
  | "show_furthest"
  | "hint"
  | "keep_line"
  | "library"
  | "lift_covered"
  | "rate_moves"
  | "remove_game"
  | "restart"
  | "review"
  | "rewind"
  | "save"
  | "solve"
  | "sync"
  | "take_back";

export type Stamped = Request & { id: string; revision: number; at: number };

/** The connection to Python, as far as the host shows it. "running" is busy with a cell. */
export type Connection = "ready" | "running" | "busy" | "reconnecting" | "gone" | "unknown";

/** The other end: a kernel, or the script of an exported page. */
export interface Host {
  read<Name extends keyof Traits>(name: Name): Traits[Name];
  /** Calls `listener` after each change of the traits, and returns a cleanup function. */
  watch(listener: () => void): () => void;
  send(request: Stamped): void;
  /** Sends by a way that earlier losses cannot block, and asks for any state that was missed. */
  resend(request: Stamped, isOverdue: boolean): void;
  connection(): Connection;
  /** Calls `listener` when the connection may have changed, and says whether a cell has ended. */
  watchConnection(listener: (cellEnded: boolean) => void): () => void;
}
