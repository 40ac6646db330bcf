import { element, setText } from "../page/dom";
import type { ExplorerData } from "./data";
import { lineIcon } from "./marks";
import type { RecordedSearch } from "./search";

/** A row for each search, which is the chart's key and the way to choose whose tree is shown. */
export class Summary {
  readonly element: HTMLElement;
  private readonly choices: HTMLInputElement[];
  private readonly note = element("p", { class: "pw-trace-note" });

  constructor(
    private readonly data: ExplorerData,
    choose: (trace: number) => void,
  ) {
    const { traces, labels } = data;
    // Radio buttons are grouped by name over the whole page.
    const name = `pw-trace-${Math.random()}`;
    this.choices = traces.map(() =>
      element("input", { type: "radio", name, hidden: traces.length < 2 }),
    );
    const rows = traces.map(({ label, facts }, trace) => {
      const key = element(
        "label",
        { title: label },
        this.choices[trace],
        lineIcon(`pw-trace-series pw-trace-series-${trace}`),
        element("span", {}, label),
      );
      const cells = ["", ...facts].map((fact) => element("td", {}, fact));
      const row = element("tr", {}, element("th", { scope: "row" }, key), ...cells);
      row.addEventListener("click", () => choose(trace));
      return row;
    });
    const heads = labels.columns.map((column) => element("th", { scope: "col" }, column));
    const table = element(
      "table",
      { "data-choice": traces.length > 1 },
      element("thead", {}, element("tr", {}, ...heads)),
      element("tbody", {}, ...rows),
    );
    this.element = element("div", { class: "pw-trace-summary" }, table, this.note);
  }

  update(active: number, searches: RecordedSearch[]): void {
    this.choices.forEach((choice, trace) => {
      choice.checked = trace === active;
      const verdict = choice.closest("tr")?.querySelector("td");
      if (verdict) setText(verdict, searches[trace]?.findings.verdict ?? "");
      choice.closest("tr")?.toggleAttribute("data-active", choice.checked);
    });
    setText(this.note, this.data.traces[active]?.note ?? "");
  }
}
