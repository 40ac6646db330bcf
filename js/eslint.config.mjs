// Only for what Biome cannot check: that the bundles use no API which the browsers of
// "browserslist" in package.json lack.
import compat from "eslint-plugin-compat";
import manifest from "./package.json" with { type: "json" };

export default [
  {
    ...compat.configs["flat/recommended"],
    settings: { browsers: manifest.browserslist, lintAllEsApis: true },
  },
];
