import { iconButton, setIcon } from "./buttons";

export interface FullScreenLabels {
  full_screen: string;
  exit_full_screen: string;
}

/** Makes `root` fill the screen, and back. It hides itself where the page may not do that. */
export function fullScreenButton(root: HTMLElement, labels: FullScreenLabels): HTMLButtonElement {
  const isFull = (): boolean => root.matches(":fullscreen");
  const toggle = iconButton("expand", labels.full_screen, () => {
    if (isFull()) {
      document.exitFullscreen();
      return;
    }
    // A notebook hides a cell that has shrunk out of sight, and the table with it.
    root.parentElement?.style.setProperty("min-height", `${root.offsetHeight}px`);
    root.requestFullscreen().catch(show);
  });
  function show(): void {
    if (isFull()) setIcon(toggle, "shrink", labels.exit_full_screen);
    else setIcon(toggle, "expand", labels.full_screen);
    if (!isFull()) root.parentElement?.style.removeProperty("min-height");
  }
  toggle.hidden = !document.fullscreenEnabled;
  root.onfullscreenchange = show;
  if (!toggle.hidden) show();
  return toggle;
}
