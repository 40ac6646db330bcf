import { fill } from "../page/dom";
import type { ExplorerData, Labels, Word } from "./data";

/** Rounding to so many digits must not turn a large number's last ones into zeros. */
const isWhole = (value: number, digits: number) =>
  Number.isInteger(value) || Math.abs(value) >= 10 ** digits;

/** Python's words, with numbers written as their language writes them. */
export class Wording {
  readonly labels: Labels;
  private readonly whole: Intl.NumberFormat;
  private readonly fraction: Intl.NumberFormat;
  private readonly short: Intl.NumberFormat;

  constructor({ lang, labels }: ExplorerData) {
    this.labels = labels;
    this.whole = new Intl.NumberFormat(lang, { maximumFractionDigits: 0 });
    this.fraction = new Intl.NumberFormat(lang, { maximumSignificantDigits: 5 });
    this.short = new Intl.NumberFormat(lang, { maximumSignificantDigits: 3 });
  }

  number(value: number): string {
    return (isWhole(value, 5) ? this.whole : this.fraction).format(value);
  }

  /** For a label in the tree, or a narrow column. */
  brief(value: number): string {
    return (isWhole(value, 3) ? this.whole : this.short).format(value);
  }

  node(node: number): string {
    return this.say("node", { number: `${node}` });
  }

  say(word: Word, values: Record<string, string | number> = {}): string {
    const written = Object.entries(values).map(([name, value]) => [
      name,
      typeof value === "number" ? this.number(value) : value,
    ]);
    return fill(this.labels.words[word], Object.fromEntries(written));
  }
}
