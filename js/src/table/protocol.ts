/** What the `Solitaire` widget syncs, as in widgets/table/protocol.py, and what it may be asked. */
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
  games: [id: string, title: string][];
  seed: string | null;
  rounds: { passes: number; deals: number; passesLeft: number; dealsLeft: number };
  rules: RulesPanel;
  compact: boolean;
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
  lang: string;
}

export interface Notice {
  id: number;
  text: string;
  tone: "info" | "refusal";
  /** A depth of null stands for the whole stack. */
  marks: [stack: number, depth: number | null, glow: Glow][];
  offersTakeBack: boolean;
}

export type LegalMove = [move: string, source: number, target: number];

export interface Line {
  edition: number;
  /** JSON text, which is much cheaper to sync than a long list. */
  steps: string;
}

export interface State {
  /** Which `_setup` and `_line` this state belongs to. */
  edition: [setup: number, line: number];
  /** The line is the first `keep` steps of `_line`, then `tail`. */
  keep: number;
  tail: Step[];
  revision: number;
  step: number;
  /** How to reach `step`: at once, briskly, or at watching speed from `watchFrom`. */
  pace: "jump" | "brisk" | "watch";
  watchFrom: number;
  status: "playing" | "won" | "stuck";
  legal: LegalMove[];
  undoSteps: number;
  canFinish: boolean;
  canTakeBack: boolean;
  options: Options;
  notice: Notice | null;
  /** Of a search that the player asked for, and may cancel. */
  progress: string | null;
  outlook: { verdict: string; text: string } | null;
  answer: { id: string; stale: boolean; file: [name: string, content: string] | null } | null;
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
  | { type: "rules"; changes: Record<string, Value> }
  | { type: "option"; name: keyof Options; value: Value }
  | { type: "find"; card: string }
  | { type: "open"; content: string }
  | { type: SimpleRequest };

export type SimpleRequest =
  | "arrived"
  | "cancel"
  | "deal_winnable"
  | "export"
  | "finish"
  | "hint"
  | "restart"
  | "rewind"
  | "save"
  | "solve"
  | "take_back";

export type Stamped = Request & { id: string; revision: number; at: number };

/** The other end: a kernel, or the script of an exported page. */
export interface Host {
  read<Name extends keyof Traits>(name: Name): Traits[Name];
  /** Calls `listener` after each change of the traits, and returns the way to stop. */
  watch(listener: () => void): () => void;
  send(request: Stamped): void;
  /** Why an answer may be late, as far as the host lets on. */
  silence(): "busy" | "lost" | "silent";
}
