import { element } from "../page/dom";

/** One byte more than Python accepts, so that it is Python that refuses a larger file. */
const MOST_BYTES_SENT = 5_000_001;

export function download(name: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content]));
  // VS Code sees only a link that is in the page.
  const link = document.body.appendChild(element("a", { href, download: name, hidden: true }));
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(href));
}

/**
 * Hands over the chosen file's bytes in base 64, leaving its encoding for Python to detect.
 * The input must be put in the page, or iOS may discard it while its dialog is open.
 */
export function filePicker(onContent: (content: string) => void): HTMLInputElement {
  const input = element("input", { type: "file", accept: ".json,application/json", hidden: true });
  input.onchange = () => {
    const file = input.files?.[0];
    if (!file) return;
    const reader = new FileReader();
    reader.onload = () => onContent(`${reader.result}`.split(",")[1] ?? "");
    reader.readAsDataURL(file.slice(0, MOST_BYTES_SENT));
  };
  return input;
}
