import type { Request } from "./data";
import type { RecordedSearch } from "./search";

const ASK_AGAIN_MS = 5000;

/** Each node's moves by their cards. Only Python knows those, so it is asked for the ones in view. */
export class Captions {
  private readonly known: Map<number, string>;
  private readonly missing = new Set<number>();
  private askedAt = -Infinity;

  constructor(private readonly search: RecordedSearch) {
    this.known = new Map(search.data.captions);
  }

  /** The notation stands in until the caption comes. */
  of(node: number): string {
    const caption = this.known.get(node);
    if (caption === undefined) this.missing.add(node);
    return caption ?? this.search.movesTo(node);
  }

  learn(captions: [node: number, caption: string][]): void {
    for (const [node, caption] of captions) this.known.set(node, caption);
    this.askedAt = -Infinity;
  }

  /** Asks for the captions that were missing since the last call, unless it is still waiting. */
  request(trace: number): Request | null {
    const nodes = [...this.missing];
    this.missing.clear();
    if (!nodes.length || performance.now() - this.askedAt < ASK_AGAIN_MS) return null;
    this.askedAt = performance.now();
    return { type: "captions", trace, nodes };
  }
}
