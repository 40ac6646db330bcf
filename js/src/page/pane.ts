/** A guess at the height of the browser's and the host's bars, where it cannot be measured. */
const BARS_PX = 260;

/**
 * Keeps the CSS variable `--pw-pane` at the height in which `root` can be seen whole: that of the
 * notebook's scrolling pane, or else of the window. Returns a cleanup function.
 */
export function followPane(root: HTMLElement): () => void {
  let pane: Element | null = null;
  const measure = (): void => {
    const found = root.closest(".jp-WindowedPanel-outer");
    if (found && found !== pane) observer.observe(found);
    pane = found;
    // Colab and VS Code put each output in a frame that is as high as its content.
    const inWindow = window === window.top ? innerHeight : screen.availHeight - BARS_PX;
    const height = pane ? pane.clientHeight : inWindow;
    if (height) root.style.setProperty("--pw-pane", `${height}px`);
  };
  // A host may put the view on the page only after it is rendered. Resizing from within an
  // observer is an error, so the change waits for the next frame.
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  observer.observe(root);
  addEventListener("resize", measure);
  return () => {
    observer.disconnect();
    removeEventListener("resize", measure);
  };
}
