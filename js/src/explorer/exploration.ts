import { Camera, type Size } from "./camera";
import { TreeLayout } from "./layout";
import { at, type RecordedSearch } from "./search";

/** One search as it is being looked at: the moment, the selected node, the folds and the zoom. */
export class Exploration {
  readonly layout: TreeLayout;
  readonly camera = new Camera();
  selected = 0;
  private view: Size = { width: 0, height: 0 };

  constructor(
    readonly search: RecordedSearch,
    private readonly changed: () => void,
  ) {
    this.layout = new TreeLayout(search);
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
    if (!this.layout.isShown(node)) this.refold(node, () => this.layout.reveal(node));
    this.follow(node);
  }

  /** Goes to a moment of the search, and selects the node that it was busy with. */
  windTo(event: number): void {
    const { search } = this;
    search.windTo(Math.max(0, Math.min(event, search.lastEvent)));
    this.follow(at(search.events.node, search.event));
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
