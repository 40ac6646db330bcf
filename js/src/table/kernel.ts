import type { AnyModel } from "@anywidget/types";
import type { Host, Stamped, Traits } from "./protocol";

export type Model = AnyModel<Traits & { _request: Stamped }>;

/** What JupyterLab and Notebook 7 let a widget see of the kernel. Other hosts show nothing. */
interface Manager {
  kernel?: { status?: string; connectionStatus?: string } | null;
}

export function kernelHost(model: Model): Host {
  return {
    read: (name) => model.get(name),
    watch(listener) {
      const events = ["change:_state", "change:_setup", "change:_line"];
      for (const event of events) model.on(event, listener);
      return () => {
        for (const event of events) model.off(event, listener);
      };
    },
    // As a trait and not a message, because marimo re-runs dependent cells only for a trait.
    send(request) {
      model.set("_request", request);
      model.save_changes();
    },
    silence() {
      const kernel = (model.widget_manager as Manager | undefined)?.kernel;
      if (kernel === undefined) return "silent";
      // A kernel that is idle and yet says nothing was restarted, and knows this game no more.
      return kernel?.status === "busy" && kernel.connectionStatus === "connected" ? "busy" : "lost";
    },
  };
}
