// Bundles each src/NAME/index.ts into the Python package.
// Usage: node build.mjs [--check] [NAME...]. With --check, a stale bundle fails and nothing is written.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

const here = import.meta.dirname;
const { browserslist } = JSON.parse(readFileSync(join(here, "package.json"), "utf8"));
const checking = process.argv.includes("--check");
const chosen = process.argv.slice(2).filter((argument) => argument !== "--check");
const entryOf = (name) => join(here, "src", name, "index.ts");
const all = readdirSync(join(here, "src")).filter((name) => existsSync(entryOf(name)));
const notice = "/* Generated from js/src by `npm run build`. Do not edit. */";

// A notebook's style sheets reach into its outputs. `:not(#_)` matches any parent, and gives each
// of our rules the weight of an id, so that the reset in page.css outweighs the notebook's rules.
const outweighHost = {
  name: "outweigh-host",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      const topLevel = /^@import .*;|^@keyframes[\s\S]*?^\}/gm;
      const [hoisted, rules] = [source.match(topLevel) ?? [], source.replace(topLevel, "")];
      // Each bundle has a copy of page.css. One that loads later must not override a widget's own
      // rules, so those weigh a little more.
      const parent = basename(path) === "page.css" ? ":not(#_)" : ":not(_#_)";
      return { contents: `${hoisted.join("")} ${parent} {${rules}}`, loader: "css" };
    });
  },
};

const { outputFiles } = await build({
  entryPoints: Object.fromEntries(
    (chosen.length ? chosen : all).map((name) => [name, entryOf(name)]),
  ),
  outdir: join(here, "../platanina_widget/widgets/static"),
  banner: { js: notice, css: notice },
  bundle: true,
  plugins: [outweighHost],
  supported: { nesting: false },
  minify: true,
  format: "esm",
  target: browserslist.map((each) => each.replace(" >= ", "")),
  write: false,
});

for (const { path, text } of outputFiles) {
  if (!checking) {
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${basename(path)} is stale: run \`npm run build\` in js/ and commit the result`);
    process.exitCode = 1;
  }
  console.log(`${basename(path)}: ${(text.length / 1000).toFixed(1)} KB`);
}
