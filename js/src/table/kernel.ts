import type { AnyModel } from "@anywidget/types";
import { jupyterModel } from "../page/late-start";
import type { Connection, Host, Stamped, Traits } from "./protocol";

export type Model = AnyModel<Traits & { _request: Stamped }>;

interface Signal<Value> {
  connect(slot: (sender: unknown, value: Value) => void): void;
  disconnect(slot: (sender: unknown, value: Value) => void): void;
}

interface KernelMessage {
  content: { execution_state?: string };
  parent_header: { msg_type?: string };
}

/** What JupyterLab, Notebook 7 and Voilà let a widget see of the kernel. Others show nothing. */
interface Kernel {
  status: string;
  connectionStatus: string;
  isDisposed: boolean;
  statusChanged: Signal<unknown>;
  connectionStatusChanged: Signal<unknown>;
  disposed: Signal<unknown>;
  iopubMessage: Signal<KernelMessage>;
  reconnect(): Promise<void>;
  requestCommInfo(query: object): Promise<{ content: { comms?: object } }>;
}

const CHANGES = ["change:_state", "change:_setup", "change:_line", "change:_wording"];
const ENDINGS = ["restarting", "autorestarting", "terminating", "dead"];

/** Python, at the other end of a widget's channel. */
export class KernelHost implements Host {
  readonly id: string | undefined;
  private readonly kernel: Kernel | undefined;
  private isGone = false;
  private hasResent = false;
  private isCellRunning = false;
  private onConnection: (cellEnded: boolean) => void = () => {};

  constructor(private readonly model: Model) {
    const kernel = (model.widget_manager as { kernel?: Kernel | null } | undefined)?.kernel;
    this.kernel = kernel?.iopubMessage ? kernel : undefined;
    this.id = jupyterModel(model)?.model_id;
  }

  read<Name extends keyof Traits>(name: Name): Traits[Name] {
    return this.model.get(name);
  }

  watch(listener: () => void): () => void {
    for (const event of CHANGES) this.model.on(event, listener);
    return () => {
      for (const event of CHANGES) this.model.off(event, listener);
    };
  }

  /** As a trait, because marimo re-runs dependent cells only for a trait. */
  send(request: Stamped): void {
    // Jupyter holds all traits back until the kernel has taken the last, which may have been lost.
    if (this.hasResent) this.sendMessage(request);
    this.attempt(() => {
      this.model.set("_request", request);
      this.model.save_changes();
    });
  }

  resend(request: Stamped, isOverdue: boolean): void {
    this.sendMessage(request);
    if (!isOverdue) return;
    this.hasResent = true;
    this.investigate().catch(() => {}); // The next overdue answer tries again.
  }

  connection(): Connection {
    const { kernel } = this;
    // A restarted kernel may report that it is ready, but it no longer has this game.
    this.isGone ||= Boolean(kernel && (kernel.isDisposed || ENDINGS.includes(kernel.status)));
    if (this.isGone) return "gone";
    if (!kernel) return "unknown";
    if (kernel.connectionStatus !== "connected") return "reconnecting";
    if (kernel.status !== "busy") return "ready";
    return this.isCellRunning ? "running" : "busy";
  }

  watchConnection(listener: (cellEnded: boolean) => void): () => void {
    const { kernel } = this;
    this.onConnection = listener;
    const onChange = (): void => listener(false);
    const onMessage = (_: unknown, { content, parent_header }: KernelMessage): void => {
      if (content.execution_state && parent_header.msg_type === "execute_request") {
        this.isCellRunning = content.execution_state === "busy";
        listener(!this.isCellRunning);
      }
    };
    const signals = kernel
      ? [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed]
      : [];
    for (const signal of signals) signal.connect(onChange);
    kernel?.iopubMessage.connect(onMessage);
    return () => {
      for (const signal of signals) signal.disconnect(onChange);
      kernel?.iopubMessage.disconnect(onMessage);
      this.onConnection = () => {};
    };
  }

  private sendMessage(request: Stamped): void {
    const held = [
      this.read("_setup").edition,
      this.read("_line").edition,
      this.read("_wording").lang,
      this.read("_state").revision,
    ];
    this.attempt(() => this.model.send({ request, held }));
  }

  /** Sending throws once the channel has been closed. */
  private attempt(send: () => void): void {
    try {
      send();
    } catch {
      this.lose();
    }
  }

  /** A kernel may have been restarted out of this page's sight, and Jupyter stops reconnecting. */
  private async investigate(): Promise<void> {
    const { kernel, id } = this;
    if (kernel?.connectionStatus === "disconnected") {
      await kernel.reconnect();
    } else if (kernel?.connectionStatus === "connected" && id) {
      const { comms } = (await kernel.requestCommInfo({ target_name: "jupyter.widget" })).content;
      if (comms && !(id in comms)) this.lose();
    }
  }

  private lose(): void {
    this.isGone = true;
    this.onConnection(false);
  }
}
