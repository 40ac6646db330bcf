/** The page that the explorer's `to_html` writes, with no kernel behind it. */
import "../page/page.css";
import "../explorer/explorer.css";
import "../explorer/licenses";
import type { ExplorerData, Findings, Request } from "../explorer/data";
import { Explorer } from "../explorer/explorer";
import { Wording } from "../explorer/wording";
import { followTheme } from "../page/theme";

interface Content {
  data: ExplorerData;
  findings: Findings[];
  active: number;
  selected: number;
}

/** Undoes `_packed` in widgets/explorer/export.py. */
async function unpack(packed: string): Promise<Content> {
  const gzipped = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]);
  const stream = gzipped.stream().pipeThrough(new DecompressionStream("gzip"));
  const buffer = await new Response(stream).arrayBuffer();
  const columns = new Uint8Array(buffer).indexOf("\n".charCodeAt(0)) + 1;
  return JSON.parse(new TextDecoder().decode(buffer.slice(0, columns)), (key, value) =>
    key === "bytes" ? new DataView(buffer, columns + value.byteOffset, value.byteLength) : value,
  );
}

function show({ data, findings, active, selected }: Content): void {
  const wording = new Wording(data);
  const send = ({ type }: Request): void => {
    const text = wording.say("leftOut");
    if (type === "steps") queueMicrotask(() => explorer.receive({ type: "error", text }));
  };
  const explorer = new Explorer(data, wording, { send });
  explorer.element.classList.add("pw-page");
  explorer.element.role = "main";
  followTheme(explorer.element);
  document.body.append(explorer.element);
  explorer.showFindings(findings);
  explorer.select(active, selected);
}

unpack(JSON.parse(document.querySelector("#data")?.textContent ?? "")).then(show);
