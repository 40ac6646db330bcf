/** Keeps `root[data-theme]` at the host's "light" or "dark". Returns a cleanup function. */
export function followTheme(root: HTMLElement, coversHost = false): () => void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const update = (): void => {
    const isDark = (coversHost ? undefined : hostIsDark()) ?? system.matches;
    root.dataset.theme = isDark ? "dark" : "light";
  };
  const observer = new MutationObserver(update);
  const attributeFilter = ["data-jp-theme-light", "data-theme", "data-vscode-theme-kind", "theme"];
  for (const node of [document.body, document.documentElement]) {
    observer.observe(node, { attributeFilter });
  }
  system.addEventListener("change", update);
  update();
  return () => {
    observer.disconnect();
    system.removeEventListener("change", update);
  };
}

/** A notebook's theme is its own choice, which the system's setting does not follow. */
function hostIsDark(): boolean | undefined {
  const { jpThemeLight, theme, vscodeThemeKind } = document.body.dataset;
  if (jpThemeLight) return jpThemeLight === "false";
  const name = theme ?? vscodeThemeKind ?? document.documentElement.getAttribute("theme");
  return name ? /dark|high-contrast$/.test(name) : undefined;
}
