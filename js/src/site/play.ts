import { fill } from "../page/dom";
import { type Site, until } from "./site";

const SLOW_MS = 120_000;

/** Shows the progress over JupyterLite's console, until the table that the console runs is there. */
export async function coverUntilPlaying(site: Site, cover: HTMLElement): Promise<void> {
  const [status, bar] = [cover.querySelector("p"), cover.querySelector("progress")];
  const say = (text: string): void => {
    if (status && bar?.isConnected) status.textContent = text;
  };
  const fail = (cause: unknown): void => {
    say(fill(site.words.failed, { cause: `${cause instanceof Error ? cause.message : cause}` }));
    bar?.remove();
  };
  cover.lang = site.lang;
  say(site.words.loading);
  const link = location.hash;
  // With `since=0`, a language that the player has chosen on this table comes first.
  const table = `WindowTable(lang="${site.lang}", since=0)`;
  const code = `from platanina_widget.widgets.table.window import WindowTable; ${table}`;
  history.replaceState(null, "", `?${new URLSearchParams({ kernel: "python", code })}${link}`);

  addEventListener(
    "error",
    ({ target }) => target instanceof HTMLScriptElement && fail(target.src),
    true,
  );
  const error = (): Element | null =>
    document.querySelector(".jp-OutputArea [data-mime-type$=stderr]");
  until(() => !cover.isConnected || error()).then(() => {
    if (cover.isConnected) fail(error()?.textContent?.trim().split("\n").at(-1));
  });
  setTimeout(() => say(site.words.slow), SLOW_MS);
  download(site, bar).then(() => say(site.words.starting), fail);

  const root = await until(() => document.querySelector(".pw-window"));
  cover.remove();
  const open = (text: string): void => {
    if (text.length > 1) root.dispatchEvent(new CustomEvent("pw-open", { detail: text }));
    // Otherwise a reload would take the player back to the link's move.
    history.replaceState(null, "", location.pathname);
  };
  open(link);
  addEventListener("hashchange", () => open(location.hash));
}

/** The kernel then finds its files in the browser's cache. It would hang on one that is missing. */
async function download({ settings }: Site, bar: HTMLProgressElement | null): Promise<void> {
  const files = (await settings).plataninaFiles;
  const fetched = files.map(async (file) => {
    const response = await fetch(`../${file}`, { cache: "default" });
    if (!response.ok) throw new Error(`${response.status} ${file}`);
    await response.blob();
    if (bar) bar.value += 1 / files.length;
  });
  await Promise.all(fetched);
  bar?.removeAttribute("value");
}
