import type { Host, Stamped, State, Traits } from "../table/protocol";

/** A table's traits, and how its line ends. */
export type Page = Traits & { ending: State["status"] };

/** Answers in Python's place. It can move the cursor and set an option. */
export function offlineHost(page: Page): Host {
  const traits = { ...page };
  const end = page._state.keep + page._state.tail.length;
  let serial = 0;
  let listener = (): void => {};

  function changedBy(request: Stamped, state: State): Partial<State> {
    if (request.type === "option") {
      return { options: { ...state.options, [request.name]: request.value } };
    }
    if (request.type !== "goto") return {};
    const status = request.step === end ? page.ending : "playing";
    return { step: request.step, status, revision: state.revision + 1, pace: "jump" };
  }

  return {
    read: (name) => traits[name],
    watch(watcher) {
      listener = watcher;
      return () => {};
    },
    send(request) {
      queueMicrotask(() => {
        const answer = {
          id: request.id,
          stale: false,
          serial: ++serial,
          file: null,
          library: null,
        };
        traits._state = { ...traits._state, ...changedBy(request, traits._state), answer };
        listener();
      });
    },
    resend() {},
    connection: () => "unknown",
    watchConnection: () => () => {},
  };
}
