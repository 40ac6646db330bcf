/** Runs first on each page of a course site. tools/site_pages.py puts it there. */
import { offerNewerLessons } from "./lessons";
import { coverUntilPlaying } from "./play";
import type { Site } from "./site";

// A static server says nothing of caching, so a browser would trust its copies of the site's
// settings and lessons for days after an update. This makes it ask whether they have changed.
const plainFetch = window.fetch;
window.fetch = (resource, options) => plainFetch(resource, { cache: "no-cache", ...options });

const data = JSON.parse(document.querySelector("#pw-site")?.textContent ?? "");
const lang = navigator.languages.map((each) => each.slice(0, 2)).find((it) => it in data.words);
const site: Site = {
  lang: lang ?? "en",
  words: data.words[lang ?? "en"],
  settings: fetch("../jupyter-lite.json").then(async (response) => {
    return (await response.json())["jupyter-config-data"];
  }),
};
const cover = document.querySelector<HTMLElement>("#pw-cover");
if (cover) coverUntilPlaying(site, cover);
else offerNewerLessons(site);
