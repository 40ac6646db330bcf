const SUPPRESS = "data-lm-suppress-shortcuts";

/**
 * Keeps keys and the context menu inside `root`: in Jupyter a stray `a` would insert a cell.
 * Tab, and whatever the widget left unhandled of Shift+Enter and Ctrl keys, still get out.
 */
export function containInput(root: HTMLElement): void {
  let relaying = false;
  root.addEventListener("contextmenu", (event) => event.stopPropagation());
  // Notebook 7 sees a key before we do, and looks for this mark on the focused element itself.
  root.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element) target.setAttribute(SUPPRESS, "true");
  });
  root.addEventListener("keydown", (event) => {
    const { target } = event;
    if (relaying || event.key === "Tab" || !(target instanceof Element)) return;
    event.stopPropagation();
    const withControl = event.ctrlKey || event.metaKey;
    const runsCell = event.key === "Enter" && (event.shiftKey || withControl);
    if (event.defaultPrevented || !(runsCell || (withControl && !target.matches("input")))) return;

    // The host has turned this key down already, so it is offered again without the mark.
    relaying = true;
    target.removeAttribute(SUPPRESS);
    const untaken = target.dispatchEvent(new KeyboardEvent("keydown", event));
    target.setAttribute(SUPPRESS, "true");
    relaying = false;
    if (runsCell || !untaken) event.preventDefault();
  });
}
