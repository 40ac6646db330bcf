const SUPPRESS = "data-lm-suppress-shortcuts";

/**
 * Keeps keys and the context menu inside `root`: in Jupyter a stray `a` would insert a cell.
 * Tab, and whatever the widget left unhandled of Shift+Enter and Ctrl keys, still get out.
 */
export function containInput(root: HTMLElement): void {
  root.setAttribute(SUPPRESS, "true");
  root.addEventListener("contextmenu", (event) => event.stopPropagation());
  root.addEventListener("keydown", (event) => {
    const typing = event.target instanceof HTMLInputElement;
    const runsCell = event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey);
    const isCommand = (event.ctrlKey || event.metaKey) && !typing;
    if (event.key === "Tab") return;
    if (event.defaultPrevented || !(runsCell || isCommand)) {
      event.stopPropagation();
      return;
    }
    root.removeAttribute(SUPPRESS);
    setTimeout(() => root.setAttribute(SUPPRESS, "true"));
  });
}
