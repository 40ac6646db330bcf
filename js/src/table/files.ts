import { element } from "../page/dom";

/** One byte more than Python accepts, so that it is Python that refuses a larger file. */
const MOST_BYTES_SENT = 5_000_001;

export function download(name: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

/** Hands over the chosen file's bytes in base 64, leaving its encoding for Python to detect. */
export function pickFile(onContent: (content: string) => void): void {
  const input = element("input", { type: "file", accept: ".json,application/json" });
  input.onchange = () => {
    const file = input.files?.[0];
    if (!file) return;
    const reader = new FileReader();
    reader.onload = () => onContent(`${reader.result}`.split(",")[1] ?? "");
    reader.readAsDataURL(file.slice(0, MOST_BYTES_SENT));
  };
  input.click();
}
