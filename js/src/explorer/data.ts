/** What platanina_widget/widgets/explorer/protocol.py sends. */
import type { Art, Faces, Scene, Step } from "../board/data";

/** For each node, the steps that lead to it from its parent. */
export type NodeSteps = [node: number, steps: Step[]][];

/** A column's bytes, and their typecode in Python's `array` module. */
export interface ColumnData {
  type: "B" | "H" | "i" | "f" | "d";
  bytes: DataView;
}

/** As in platanina_widget/solver/trace/schema.py; a test holds the two equal. */
export type NodeColumn =
  "parent" | "move_count" | "phase" | "order" | "seconds" | "same_as" | "cards_home";
export type EventColumn = "node" | "outcome" | "reason" | "score" | "visits";

export interface TraceData {
  label: string;
  /** The cells of its row in the summary, in words. */
  facts: string[];
  /** What the trace had to leave out, if anything. */
  note: string;
  totalNodes: number;
  totalSeconds: number;
  nodes: Record<NodeColumn, ColumnData>;
  events: Record<EventColumn, ColumnData>;
  /** The solver's own columns of the events. */
  values: [name: string, column: ColumnData][];
  /** Whether any `same_as` that the solver left out has been looked for. */
  isLinked: boolean;
  /** For each column of texts, those that its numbers stand for. */
  texts: Record<"reason" | "phase", string[]>;
  moves: ColumnData;
  moveNames: string[];
  wins: number[];
  winningPath: number[];
  /** The steps of the first nodes. The others are asked for when they are needed. */
  steps: NodeSteps;
  captions: [node: number, caption: string][];
}

export interface Labels {
  outcomes: string[];
  meanings: string[];
  columns: string[];
  words: Record<Word, string>;
}

/** The keys of `WORDS` in platanina_widget/text/explorer.py. */
export type Word =
  | "explorer"
  | "tree"
  | "help"
  | "table"
  | "zoomIn"
  | "zoomOut"
  | "fit"
  | "foldFailures"
  | "showWin"
  | "folded"
  | "foldedMeaning"
  | "winningPath"
  | "node"
  | "score"
  | "visits"
  | "phase"
  | "depth"
  | "cardsHome"
  | "below"
  | "playFromHere"
  | "dealing"
  | "closeGame"
  | "gameElsewhere"
  | "waiting"
  | "first"
  | "back"
  | "play"
  | "pause"
  | "forward"
  | "last"
  | "speed"
  | "perSecond"
  | "timeline"
  | "event"
  | "takenBack"
  | "chart"
  | "against"
  | "byNodes"
  | "bySeconds"
  | "logarithmic"
  | "labelBy"
  | "moveOnly"
  | "allValues"
  | "colorBy"
  | "outcome"
  | "showPhase"
  | "allPhases"
  | "find"
  | "nothing"
  | "comparison"
  | "sought"
  | "found"
  | "previousFound"
  | "nextFound"
  | "frontier"
  | "frontierSize"
  | "onlySiblings"
  | "sortBy"
  | "age"
  | "descending"
  | "next"
  | "more"
  | "quiz"
  | "quizMeaning"
  | "resize"
  | "expansionBack"
  | "expansionOn"
  | "children"
  | "sameAs"
  | "seekingSame"
  | "noSame"
  | "leftOut"
  | "plot"
  | "valueChart"
  | "fullScreen"
  | "exitFullScreen"
  | "notRecorded";

export interface ExplorerData {
  lang: string;
  labels: Labels;
  art: Art;
  scene: Scene;
  start: Faces;
  deckSize: number;
  traces: TraceData[];
}

export interface Traits {
  _data: ExplorerData;
  _solitaire_id: string;
  active: number;
  selected: number;
}

export type Request =
  | { type: "steps" | "captions"; trace: number; nodes: number[] }
  | { type: "links"; trace: number }
  | { type: "play"; trace: number; node: number }
  | { type: "close_game" };

export type Reply =
  | { type: "game" }
  | { type: "steps"; trace: number; steps: NodeSteps }
  | { type: "captions"; trace: number; captions: TraceData["captions"] }
  | { type: "links"; trace: number; links: number[] }
  | { type: "error"; text: string };
