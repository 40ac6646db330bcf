import { fill } from "../page/dom";
import { type App, type Context, type Site, until } from "./site";

/** A notebook that a student has saved hides the site's own, so they are told of a newer one. */
export async function offerNewerLessons({ settings, words }: Site): Promise<void> {
  const app = await until(() => (window as { jupyterapp?: App }).jupyterapp);
  const { plataninaEditions: editions } = await settings;
  const seen = new WeakSet<Context>();
  const notify = (message: string, actions: object[] = []): Promise<unknown> =>
    app.commands.execute("apputils:notify", { message, options: { autoClose: false, actions } });

  async function take(context: Context): Promise<void> {
    const [{ path }, { contents }] = [context, app.serviceManager];
    const address = `../files/${path.split("/").map(encodeURIComponent).join("/")}`;
    const content = await (await fetch(address)).json();
    await context.save();
    const { name } = await contents.copy(path, path.replace(/\/?[^/]*$/, ""));
    await contents.save(path, { type: "notebook", format: "json", content });
    await context.revert();
    await notify(fill(words.kept, { name }));
  }

  async function check(): Promise<void> {
    const context = app.shell.currentWidget?.context;
    if (!context || seen.has(context) || !editions[context.path]) return;
    seen.add(context);
    await context.ready;
    const edition = context.model.getMetadata?.("platanina_edition");
    if (!context.model.getMetadata || edition === editions[context.path]) return;
    const commandId = `platanina:take-${Math.random()}`;
    const execute = () => take(context).catch((cause) => notify(fill(words.failed, { cause })));
    app.commands.addCommand(commandId, { execute });
    const message = fill(edition ? words.newer : words.maybe_newer, { name: context.path });
    await notify(message, [{ label: words.take, commandId }]);
  }

  await app.restored;
  app.shell.currentChanged.connect(check);
  await check();
}
