/** What platanina_widget/widgets/explorer/protocol.py sends. */
import type { ExplorerData, TraceData } from "../protocol.generated";

export type {
  ColumnData,
  EventColumn,
  ExplorerData,
  Labels,
  NodeColumn,
  TraceData,
  Word,
} from "../protocol.generated";

/** For each node, the steps that lead to it from its parent. */
export type NodeSteps = TraceData["steps"];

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
