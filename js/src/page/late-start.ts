type Handler = (message: unknown) => Promise<void>;

/** The parts of a Jupyter widget model that lie behind anywidget's facade. */
interface JupyterModel {
  model_id: string;
  _handle_comm_msg?: Handler;
  comm?: { on_msg(handler: Handler): void; send(data: unknown): void };
}

interface Facade {
  set(attributes: object): JupyterModel | undefined;
  /** Only Jupyter's own manager has `register_model`. */
  widget_manager?: { register_model?: unknown };
}

/** Undefined in other hosts. */
export function jupyterModel(facade: object): JupyterModel | undefined {
  const { set, widget_manager } = facade as Facade;
  // Setting no attribute changes nothing, and Jupyter's own `set` returns the model.
  return widget_manager?.register_model ? set({}) : undefined;
}

/**
 * anywidget gives a module two seconds to load, and after that drops every message from Python for
 * good. A slow machine or a notebook with many widgets takes longer, so if that has happened, this
 * routes the messages past it and asks for whatever was missed. Other hosts are left alone.
 */
export function surviveLateStart(facade: object): void {
  const model = jupyterModel(facade);
  const probe = { content: { data: { method: "probe" } } };
  model?._handle_comm_msg?.(probe).catch(() => {
    const plainModel: JupyterModel = Object.getPrototypeOf(Object.getPrototypeOf(model));
    if (!plainModel._handle_comm_msg) return;
    model.comm?.on_msg(plainModel._handle_comm_msg.bind(model));
    model.comm?.send({ method: "request_state" });
  });
}
