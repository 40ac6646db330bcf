import type { AnyModel, Host } from "@anywidget/types";
import { button } from "../page/buttons";
import { element, setText } from "../page/dom";
import type { Traits } from "./data";
import type { Wording } from "./wording";

interface WidgetView {
  el: HTMLElement;
  remove(): void;
}

/** As much of Jupyter's widget manager as it takes to show another widget. */
interface Manager {
  get_model(id: string): Promise<unknown>;
  create_view(model: unknown): Promise<WidgetView>;
}

/** The place under the explorer for the game that "Play from here" starts. */
export class GameSlot {
  /** Goes inside the explorer's frame, and `seat` under it, since the game has a frame of its own. */
  readonly bar: HTMLElement;
  readonly seat = element("div", { class: "pw-trace-game-seat" });
  private readonly status = element("span", { role: "status" });
  private view: WidgetView | undefined;
  private wanted = "";
  private readonly resizes = new ResizeObserver(() => this.scrollToGame());

  constructor(
    private readonly model: AnyModel<Traits>,
    private readonly host: Host | undefined,
    private readonly wording: Wording,
    close: () => void,
  ) {
    const closer = button(wording.say("closeGame"), () => {
      this.show("");
      close();
    });
    this.bar = element(
      "div",
      { class: "pw-bar pw-trace-game-bar", hidden: true },
      this.status,
      closer,
    );
  }

  /** Shows that the game is on its way, until `show` is called. A busy kernel may take long. */
  announce(): void {
    this.bar.hidden = false;
    setText(this.status, this.wording.say("dealing"));
  }

  /** The game has been dealt, though its table may not be on the page or at full height yet. */
  reveal(): void {
    setText(this.status, "");
    this.resizes.disconnect();
    this.resizes.observe(this.seat);
  }

  /** Shows the widget with this id, or none for "". */
  async show(id: string): Promise<void> {
    this.wanted = id;
    setText(this.status, "");
    this.view?.remove();
    this.view = undefined;
    this.seat.replaceChildren();
    this.bar.hidden = !id;
    if (!id) {
      this.resizes.disconnect();
      return;
    }
    const view = await this.viewOf(id).catch(() => undefined);
    if (id !== this.wanted) {
      view?.remove();
      return;
    }
    this.view = view;
    // Some hosts cannot nest widgets.
    this.seat.replaceChildren(view?.el ?? element("p", {}, this.wording.say("gameElsewhere")));
  }

  private scrollToGame(): void {
    if (!this.seat.querySelector(".pw-felt[data-layout]")) return;
    this.resizes.disconnect();
    requestAnimationFrame(() => this.seat.scrollIntoView({ block: "nearest" }));
  }

  private async viewOf(id: string): Promise<WidgetView> {
    const manager = this.model.widget_manager as unknown as Manager;
    // anywidget has had a way of its own since 0.11, which is the only one in marimo.
    if (!this.host) return manager.create_view(await manager.get_model(id));
    const [el, removal] = [element("div"), new AbortController()];
    const table = await this.host.getWidget(`anywidget:${id}`);
    await table.render({ el, signal: removal.signal });
    return { el, remove: () => removal.abort() };
  }
}
