import { element } from "../page/dom";

export interface Named {
  id: string;
  name: string;
}

/** A list to choose from, whose entries depend on the search that is shown. */
export class Choice {
  readonly field: HTMLSelectElement;
  private listed = "";

  constructor(
    private readonly label: string,
    choose: (id: string) => void,
  ) {
    this.field = element("select", { class: "pw-field", "aria-label": label, title: label });
    this.field.onchange = () => choose(this.field.value);
  }

  withLabel(): HTMLElement {
    return element("label", { class: "pw-group" }, this.label, this.field);
  }

  show(entries: Named[], chosen = ""): void {
    const listed = JSON.stringify(entries.map(({ id, name }) => [id, name]));
    if (listed !== this.listed) {
      this.field.replaceChildren(...entries.map(({ id, name }) => new Option(name, id)));
    }
    this.listed = listed;
    if (this.field.value !== chosen) this.field.value = chosen;
  }
}
