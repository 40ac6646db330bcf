/** What platanina_widget/widgets/explorer/protocol.py sends. */
import type { ExplorerData, Findings, TraceData } from "../protocol.generated";

export type {
  ColumnData,
  EventColumn,
  ExplorerData,
  Findings,
  Labels,
  NodeColumn,
  TraceData,
  Word,
} from "../protocol.generated";

/** For each node, the steps that lead to it from its parent. */
export type NodeSteps = TraceData["steps"];

export interface Traits {
  _data: ExplorerData;
  _findings: Findings[];
  _solitaire_id: string;
  active: number;
  selected: number;
}

export type Request =
  | { type: "steps" | "captions"; trace: number; nodes: number[] }
  | { type: "links" | "check"; trace: number }
  | { type: "play" | "ask"; trace: number; node: number }
  | { type: "close_game" | "poll" | "cancel" };

export type Reply =
  | { type: "game" }
  | { type: "steps"; trace: number; steps: NodeSteps }
  | { type: "captions"; trace: number; captions: TraceData["captions"] }
  | { type: "links"; trace: number; links: number[] }
  /** `ms` says how soon to ask again, while the solver is at work. */
  | { type: "progress"; text: string | null; ms: number | null }
  | { type: "error"; text: string };
