import { type HierarchyNode, hierarchy, tree } from "d3-hierarchy";
import { at, NONE, type RecordedSearch } from "./search";

// `hierarchy` takes quadratic time on the long chains of a depth-first search, so its nodes are
// linked here.
type Branch = HierarchyNode<number>;
const Branch = hierarchy(0).constructor as new (node: number) => Branch;

const tidy = tree<number>()
  .nodeSize([1, 1])
  .separation(() => 1);

/** Where each node stands, in columns and levels, and which subtrees are folded away. */
export class TreeLayout {
  readonly x: Float32Array;
  readonly level: Int32Array;
  /** The distance to the next node of the level, on each side. */
  readonly roomLeft: Float32Array;
  readonly roomRight: Float32Array;
  /** The node that is drawn for each node: itself, or the folded ancestor that hides it. */
  readonly shownAs: Int32Array;
  readonly folded: Uint8Array;
  /** The number of nodes under each node. */
  readonly below: Int32Array;
  width = 0;
  height = 0;
  foldsFailures = false;
  /** The only phase that is shown, or NONE for all. */
  phase = NONE;

  private readonly firstChild: Int32Array;
  private readonly nextSibling: Int32Array;
  private readonly leadsToWin: Uint8Array;
  private readonly leadsToPhase: Uint8Array;

  constructor(private readonly search: RecordedSearch) {
    const { size } = search;
    const { parent } = search.nodes;
    this.x = new Float32Array(size);
    this.level = new Int32Array(size);
    this.roomLeft = new Float32Array(size);
    this.roomRight = new Float32Array(size);
    this.shownAs = new Int32Array(size);
    this.folded = new Uint8Array(size);
    this.below = new Int32Array(size);
    this.firstChild = new Int32Array(size).fill(NONE);
    this.nextSibling = new Int32Array(size).fill(NONE);
    this.leadsToWin = new Uint8Array(size);
    this.leadsToPhase = new Uint8Array(size).fill(1);
    for (const win of search.data.wins) this.leadsToWin[win] = 1;
    for (let node = size - 1; node > 0; node--) {
      const above = at(parent, node);
      this.nextSibling[node] = at(this.firstChild, above);
      this.firstChild[above] = node;
      this.below[above] = at(this.below, above) + at(this.below, node) + 1;
      if (this.leadsToWin[node]) this.leadsToWin[above] = 1;
    }
    this.arrange();
  }

  isShown(node: number): boolean {
    return this.shownAs[node] === node;
  }

  /** Whether the node belongs to the phase on show, or lies on the way to one that does. */
  isInPhase(node: number): boolean {
    return this.leadsToPhase[node] === 1;
  }

  showPhase(phase: number): void {
    const { nodes, size } = this.search;
    this.phase = phase;
    this.leadsToPhase.fill(Number(phase === NONE), 1);
    for (let node = size - 1; node > 0; node--) {
      if (nodes.phase[node] === phase) this.leadsToPhase[node] = 1;
      if (this.leadsToPhase[node]) this.leadsToPhase[at(nodes.parent, node)] = 1;
    }
    this.arrange();
  }

  children(node: number): number[] {
    const children: number[] = [];
    for (let child = at(this.firstChild, node); child !== NONE; ) {
      if (this.isInPhase(child)) children.push(child);
      child = at(this.nextSibling, child);
    }
    return children;
  }

  /** The child to walk down to: towards a win if there is one, else into the largest subtree. */
  mainChild(node: number): number | undefined {
    const weight = (child: number) => (this.leadsToWin[child] ? Infinity : at(this.below, child));
    return this.children(node)
      .filter((child) => child < this.search.born)
      .reduce<number | undefined>(
        (best, child) => (best === undefined || weight(child) > weight(best) ? child : best),
        undefined,
      );
  }

  /** The nearest node on the same level, to the left (-1) or to the right (1). */
  beside(node: number, direction: number): number | undefined {
    const from = at(this.shownAs, node);
    let nearest: number | undefined;
    let least = Infinity;
    for (let other = 0; other < this.search.born; other++) {
      if (!this.isShown(other) || this.level[other] !== this.level[from]) continue;
      const distance = (at(this.x, other) - at(this.x, from)) * direction;
      if (distance > 0 && distance < least) [nearest, least] = [other, distance];
    }
    return nearest;
  }

  /** Fold every subtree that holds no win, or unfold everything. */
  foldFailures(fold: boolean): void {
    this.foldsFailures = fold;
    for (let node = 0; node < this.search.size; node++) {
      this.folded[node] = Number(
        fold && node > 0 && this.below[node] !== 0 && !this.leadsToWin[node],
      );
    }
    this.arrange();
  }

  toggle(node: number): void {
    if (this.below[node] === 0) return;
    this.folded[node] = Number(!this.folded[node]);
    this.arrange();
  }

  /** Unfold whatever hides the node. */
  reveal(node: number): void {
    if (this.isShown(node)) return;
    for (const above of this.search.path(node).slice(0, -1)) this.folded[above] = 0;
    this.arrange();
  }

  private arrange(): void {
    const { size } = this.search;
    const { parent } = this.search.nodes;
    const root = new Branch(0);
    const branches = [root];
    this.height = 0;
    for (let node = 1; node < size; node++) {
      const above = at(parent, node);
      const isHidden = this.folded[above] || !this.isShown(above) || !this.isInPhase(node);
      this.shownAs[node] = isHidden ? at(this.shownAs, above) : node;
      if (isHidden) continue;
      branches[node] = sprout(branches[above] as Branch, node);
      this.level[node] = at(this.level, above) + 1;
      this.height = Math.max(this.height, at(this.level, node));
    }
    const placed = tidy(root);
    let [left, right] = [0, 0];
    placed.eachBefore(({ x }) => {
      left = Math.min(left, x);
      right = Math.max(right, x);
    });
    // This order meets the nodes of each level from left to right.
    const lastOnLevel = new Int32Array(this.height + 1).fill(NONE);
    placed.eachBefore(({ data: node, x }) => {
      const neighbor = at(lastOnLevel, at(this.level, node));
      lastOnLevel[at(this.level, node)] = node;
      this.x[node] = x - left;
      this.roomLeft[node] = this.roomRight[node] = Infinity;
      if (neighbor === NONE) return;
      this.roomLeft[node] = this.roomRight[neighbor] = x - left - at(this.x, neighbor);
    });
    this.width = right - left;
  }
}

function sprout(parent: Branch, node: number): Branch {
  const branch = new Branch(node);
  branch.parent = parent;
  parent.children ??= [];
  parent.children.push(branch);
  return branch;
}
