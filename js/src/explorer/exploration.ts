import { Camera, type Size } from "./camera";
import { Captions } from "./captions";
import { TreeLayout } from "./layout";
import type { Quantity } from "./quantities";
import { at, NONE, type RecordedSearch } from "./search";

/** The reader's choices. */
type Adjustable = "labeledBy" | "coloredBy" | "sortedBy" | "isDescending" | "sought" | "isQuiz";

/** One search as it is being looked at: the moment, the selected node, the folds and the zoom. */
export class Exploration {
  readonly layout: TreeLayout;
  readonly camera = new Camera();
  readonly captions: Captions;
  selected = 0;
  labeledBy: Quantity[];
  coloredBy: Quantity | undefined;
  sortedBy: Quantity | undefined;
  isDescending = false;
  isQuiz = false;
  sought: { id: string; matches(node: number): boolean } | undefined;
  /** Counts the changes that redraw the panels, apart from a new moment or selection. */
  revision = 0;
  private view: Size = { width: 0, height: 0 };

  constructor(
    readonly search: RecordedSearch,
    private readonly changed: () => void,
    readonly quantities: Quantity[] = [],
  ) {
    this.layout = new TreeLayout(search);
    this.captions = new Captions(search);
    // A solver tends to name last the value that it chooses by, such as f after g and h.
    this.sortedBy = this.quantity("score") ?? quantities.filter((each) => each.isRecorded).at(-1);
    this.labeledBy = this.sortedBy ? [this.sortedBy] : [];
    this.isDescending = this.quantity("visits") !== undefined;
  }

  quantity(id: string): Quantity | undefined {
    return this.quantities.find((each) => each.id === id);
  }

  adjust(choices: Partial<Pick<Exploration, Adjustable>> = {}): void {
    Object.assign(this, choices);
    this.revision++;
    this.changed();
  }

  /** The nodes that are sought, of those that exist by now in the phase on show. */
  found(): number[] {
    const { sought, search, layout } = this;
    const found: number[] = [];
    for (let node = 0; sought && node < search.born; node++) {
      if (layout.isInPhase(node) && sought.matches(node)) found.push(node);
    }
    return found;
  }

  /** Shows one phase as it stood at its end, or with NONE the whole search. */
  showPhase(phase: number): void {
    const { search } = this;
    const after = search.birth[search.nodes.phase.lastIndexOf(phase) + 1];
    search.windTo(phase === NONE || !after ? search.lastEvent : after - 1);
    this.selected = 0;
    this.layOutPhase(phase);
  }

  /** The node that is expanded next, unless the reader is to guess it. */
  get next(): number | undefined {
    return this.isQuiz ? undefined : this.search.nextExpanded();
  }

  /** Goes to just before the next (1) or the last (-1) expansion, and selects its node. */
  stepByExpansion(direction: number): void {
    const event = this.search.expansionFrom(direction);
    if (event === undefined) return;
    const taken = direction > 0 ? this.search.nextExpanded() : undefined;
    this.windTo(event);
    this.select((this.isQuiz ? taken : this.next) ?? this.selected);
  }

  /** Where the node is drawn, or the folded subtree that holds it. */
  pixelOf(node: number): [x: number, y: number] {
    const { layout, camera } = this;
    const shown = at(layout.shownAs, node);
    return [camera.x.toPixel(at(layout.x, shown)), camera.y.toPixel(at(layout.level, shown))];
  }

  nodeNear(x: number, y: number, reach: number): number | undefined {
    const { layout, camera } = this;
    let nearest: number | undefined;
    let least = reach ** 2;
    for (let node = 0; node < this.search.born; node++) {
      if (!layout.isShown(node)) continue;
      const across = camera.x.toPixel(at(layout.x, node)) - x;
      const down = camera.y.toPixel(at(layout.level, node)) - y;
      if (across ** 2 + down ** 2 < least) [nearest, least] = [node, across ** 2 + down ** 2];
    }
    return nearest;
  }

  /** Selects a node, and unfolds, winds on and pans as far as it takes to show it. */
  select(node: number): void {
    if (node >= this.search.born) this.search.windTo(at(this.search.birth, node));
    this.enterPhaseOf(node);
    if (!this.layout.isShown(node)) this.refold(node, () => this.layout.reveal(node));
    this.follow(node);
  }

  /** Goes to a moment of the search, and selects the node that it was busy with. */
  windTo(event: number): void {
    const { search } = this;
    search.windTo(Math.max(0, Math.min(event, search.lastEvent)));
    const node = at(search.events.node, search.event);
    this.enterPhaseOf(node);
    this.follow(node);
  }

  toggleFold(node: number): void {
    this.refold(node, () => this.layout.toggle(node));
  }

  foldFailures(fold: boolean): void {
    this.refold(this.selected, () => this.layout.foldFailures(fold));
  }

  resize(view: Size): void {
    this.view = view;
    this.camera.measure(this.layout, view);
  }

  pan(across: number, down: number): void {
    this.camera.x.pan(across);
    this.camera.y.pan(down);
    this.changed();
  }

  /** Zooms about a pixel, by default the selected node's or the nearest in view. */
  zoom(factor: number, [x, y] = this.pixelOf(this.selected)): void {
    const { width, height } = this.view;
    const inView = x >= 0 && x <= width && y >= 0 && y <= height;
    this.camera.zoom(factor, inView ? x : width / 2, inView ? y : height / 2);
    this.changed();
  }

  fit(): void {
    this.camera.fit();
    this.changed();
  }

  private enterPhaseOf(node: number): void {
    if (!this.layout.isInPhase(node)) this.layOutPhase(at(this.search.nodes.phase, node));
  }

  private layOutPhase(phase: number): void {
    this.layout.showPhase(phase);
    this.camera.measure(this.layout, this.view);
    this.camera.fit();
    this.adjust();
  }

  private follow(node: number): void {
    const { layout, camera } = this;
    const shown = at(layout.shownAs, node);
    this.selected = node;
    camera.x.keepInView(at(layout.x, shown));
    camera.y.keepInView(at(layout.level, shown));
    this.changed();
  }

  /** Changes the folds, leaving the anchor where it is on the screen. */
  private refold(anchor: number, change: () => void): void {
    const { layout, camera } = this;
    const [x, y] = this.pixelOf(anchor);
    change();
    camera.measure(layout, this.view);
    const shown = at(layout.shownAs, anchor);
    camera.x.place(at(layout.x, shown), x);
    camera.y.place(at(layout.level, shown), y);
    this.changed();
  }
}
