const SUPPRESS = "data-lm-suppress-shortcuts";
const NEXT_CELL = { key: "j", code: "KeyJ", keyCode: 74, bubbles: true, cancelable: true };

/**
 * A button that is hidden or removed drops the focus, and the next key would reach the notebook.
 * Then `refocus` is called, unless the player has put the focus elsewhere.
 * Returns a cleanup function.
 */
export function keepFocus(root: HTMLElement, refocus: () => void): () => void {
  let focused: Element | null = null;
  const check = (): void => {
    if (!focused || !root.isConnected) return;
    const active = (root.getRootNode() as Document | ShadowRoot).activeElement;
    const isLost = !focused.isConnected || focused.closest("[hidden]");
    const isNowhere = !active || active === focused || active === document.body;
    if (isLost && isNowhere) refocus();
    else if (active !== focused) focused = null;
  };
  root.addEventListener("focusin", ({ target }) => {
    focused = target as Element;
  });
  root.addEventListener("focusout", () => setTimeout(check));
  const changes = { subtree: true, childList: true, attributeFilter: ["hidden"] };
  const observer = new MutationObserver(check);
  observer.observe(root, changes);
  return () => observer.disconnect();
}

/**
 * Keeps keys and the context menu inside `root`: in Jupyter a stray `a` would insert a cell.
 * Tab and the Ctrl keys that the widget left unhandled still get out. Shift+Enter goes on to the
 * next cell without running this one again, which would throw the game away.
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
    if (event.key === "Enter" && (event.shiftKey || withControl)) {
      event.preventDefault();
      if (event.shiftKey) offer(target, NEXT_CELL);
    } else if (withControl && !event.defaultPrevented && !target.matches("input, textarea")) {
      if (offer(target, event)) event.preventDefault();
    }
  });

  /** Sends the host a key without the mark, and says whether the host took it. */
  function offer(target: Element, key: KeyboardEventInit): boolean {
    relaying = true;
    target.removeAttribute(SUPPRESS);
    const taken = !target.dispatchEvent(new KeyboardEvent("keydown", key));
    target.setAttribute(SUPPRESS, "true");
    relaying = false;
    return taken;
  }
}
