import "../page/page.css";
import "./table.css";
import "./play.css";
import "./notices.css";
import "./drawer.css";
import "./review.css";
import "./tile.css";
import { element } from "../page/dom";
import { containInput, keepFocus } from "../page/keys";
import { surviveLateStart } from "../page/late-start";
import { followPane } from "../page/pane";
import { hideStill } from "../page/still";
import { followTheme } from "../page/theme";
import { download } from "./files";
import { KernelHost, type Model } from "./kernel";
import { openText } from "./pages/share";
import { Session } from "./session";
import { shareSession } from "./tiles";
import { TableView } from "./view";

interface Widget {
  initialize(context: { model: Model }): () => void;
  render(context: { model: Parameters<typeof hideStill>[0]; el: HTMLElement }): () => void;
}

/** Called once for each widget, so that all of its views share one session. */
export default function widget(): Widget {
  let session: Session;
  return {
    initialize({ model }) {
      surviveLateStart(model);
      session = new Session(new KernelHost(model));
      session.onFile = download;
      return () => session.close();
    },
    render({ model, el }) {
      hideStill(model);
      session.requests.check(0); // This first request also sets the solver compiling.
      return mount(el, session);
    },
  };
}

function mount(container: HTMLElement, session: Session): () => void {
  const root = element("div", { class: "pw-root pw-table", tabindex: -1 });
  const stopTheme = followTheme(root, session.setup.fillsWindow);
  const stopPane = followPane(root);
  const withdraw = shareSession(session);
  let view = new TableView(root, session, null);
  const unsubscribe = session.subscribe((motion) => {
    if (root.lang === session.wording.lang) {
      view.show(motion);
      return;
    }
    const hadFocus = root.matches(":focus-within");
    view.destroy();
    view = new TableView(root, session, hadFocus ? view.drawer.page : null);
  });
  root.addEventListener("keydown", (event) => view.onKey(event));
  containInput(root);
  const stopKeepingFocus = keepFocus(root, () => view.focusCards());
  container.classList.add("pw-host");
  if (session.setup.fillsWindow) {
    // Outside the host's own panes, which would clip it.
    root.classList.add("pw-page", "pw-window");
    document.body.append(root);
    root.focus();
    // A course site's page hands over the game that its link holds.
    root.addEventListener("pw-open", (event) => openText(session, (event as CustomEvent).detail));
  } else {
    container.append(root);
  }
  return () => {
    unsubscribe();
    withdraw();
    stopTheme();
    stopPane();
    stopKeepingFocus();
    view.destroy();
    root.remove();
  };
}
