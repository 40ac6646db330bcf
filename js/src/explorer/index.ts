import type { InitializeProps, RenderProps } from "@anywidget/types";
import { containInput } from "../page/keys";
import { surviveLateStart } from "../page/late-start";
import "../page/page.css";
import { hideStill } from "../page/still";
import { followTheme } from "../page/theme";
import type { Reply, Request, Traits } from "./data";
import { Explorer } from "./explorer";
import "./explorer.css";
import { GameSlot } from "./game";
import "./licenses";
import { Wording } from "./wording";

function render({ model, el, host }: RenderProps<Traits & { _still: string }>): () => void {
  hideStill(model);
  let isReporting = false;
  /** After a kernel restart sending throws. The tree needs no kernel, and the table says so. */
  const attempt = (talk: () => void) => {
    try {
      talk();
    } catch (error) {
      console.warn(error);
    }
  };
  const send = (request: Request) => attempt(() => model.send(request));
  const report = (trace: number, node: number) => {
    if (trace === model.get("active") && node === model.get("selected")) return;
    isReporting = true;
    model.set("active", trace);
    model.set("selected", node);
    isReporting = false;
    attempt(() => model.save_changes());
  };

  const data = model.get("_data");
  const wording = new Wording(data);
  const game = new GameSlot(model, host, wording, () => send({ type: "close_game" }));
  const playFrom = (trace: number, node: number) => {
    game.announce();
    send({ type: "play", trace, node });
  };
  const explorer = new Explorer(data, wording, { send, playFrom, report });
  const select = () => isReporting || explorer.select(model.get("active"), model.get("selected"));
  const showFindings = () => explorer.showFindings(model.get("_findings"));
  const showGame = () => game.show(model.get("_solitaire_id"));
  const listeners = Object.entries({
    "change:active": select,
    "change:selected": select,
    "change:_findings": showFindings,
    "change:_solitaire_id": showGame,
    "msg:custom": (reply: Reply) =>
      reply.type === "game" ? game.reveal() : explorer.receive(reply),
  }) as [string, () => void][];

  for (const [event, listener] of listeners) model.on(event, listener);
  const stopFollowingTheme = followTheme(explorer.element);
  containInput(explorer.element);
  explorer.element.append(game.bar);
  el.classList.add("pw-host");
  el.append(explorer.element, game.seat);
  showFindings();
  select();
  showGame();

  return () => {
    for (const [event, listener] of listeners) model.off(event, listener);
    stopFollowingTheme();
    game.show("");
    explorer.destroy();
  };
}

export default {
  initialize: ({ model }: InitializeProps<Traits>): void => surviveLateStart(model),
  render,
};
