// Runs the Python on standard input in a course site's Pyodide: node pyodide.mjs SITE
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const shelf = join(process.argv[2], "static");
const folder = join(shelf, readdirSync(shelf).find((name) => name.startsWith("pyodide")), "/");
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.js")));
const pyodide = await loadPyodide({ indexURL: folder });
const code = readFileSync(0, "utf8");
await pyodide.loadPackagesFromImports(code, { messageCallback: () => {} });
try {
  pyodide.runPython(code);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
