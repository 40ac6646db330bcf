import type { Step } from "../board/data";
import type { Connection, Host, Stamped, State, Traits } from "./protocol";

/** A game of nothing but draws, whose requests are answered only when a test says so. */
export class FakeKernel implements Host {
  readonly id = "table";
  readonly inbox: Stamped[] = [];
  readonly resent: Stamped[] = [];
  private status: Connection = "busy";
  private serial = 0;
  private onConnection = (_cellEnded: boolean): void => {};
  private listener = (): void => {};
  private readonly traits: Traits;

  constructor(private readonly size = 100) {
    const stacks = [{ place: "s" }, { place: "w", givesCards: true, inUse: true }];
    const start = [Array(size).fill(null), []];
    this.traits = {
      _wording: { lang: "en" },
      _setup: { edition: 1, deal: 1, start, scene: { stacks } },
      _line: { edition: 1, steps: "[]" },
      _state: {
        edition: [1, 1],
        keep: 0,
        tail: [],
        revision: 0,
        step: 0,
        pace: "jump",
        legal: [["draw", 0, 1]],
        pollMs: null,
        automatic: [],
        options: { speed: 1, lang: "en" },
      },
    } as unknown as Traits;
  }

  read = <Name extends keyof Traits>(name: Name): Traits[Name] => this.traits[name];
  send = (request: Stamped): void => void this.inbox.push(request);
  resend = (request: Stamped): void => void this.resent.push(request);
  connection = (): Connection => this.status;

  watchConnection(listener: (cellEnded: boolean) => void): () => void {
    this.onConnection = listener;
    return () => {};
  }

  become(status: Connection, cellEnded = false): void {
    this.status = status;
    this.onConnection(cellEnded);
  }

  watch(listener: () => void): () => void {
    this.listener = listener;
    return () => {};
  }

  /** What a cell does. */
  draw(count: number, pace: State["pace"], answer: State["answer"] = null): void {
    const { step: watchFrom } = this.traits._state;
    const step = Math.min(watchFrom + count, this.size);
    const tail = Array.from({ length: step }, (_, at): Step => {
      return ["draw", `card ${at}`, [0, 1], [[1, at, `card ${at}`]], 0, 0];
    });
    this.publish({ tail, step, pace, watchFrom, answer }, 1);
  }

  /** Answers every request, those that the answers set off included. */
  answerAll(): void {
    for (let request = this.inbox.shift(); request; request = this.inbox.shift()) {
      const answer = {
        id: request.id,
        stale: false,
        serial: ++this.serial,
        file: null,
        library: null,
      };
      if (request.revision !== this.traits._state.revision) {
        this.publish({ answer: { ...answer, stale: true } }, 0);
      } else if (request.type === "play") {
        this.draw(1, "brisk", answer);
      } else if (request.type === "goto") {
        const { step: watchFrom } = this.traits._state;
        const pace = request.watch ? "watch" : "jump";
        this.publish({ step: request.step, pace, watchFrom, answer }, 1);
      } else {
        this.publish({ pace: "jump", answer }, 0);
      }
    }
  }

  publish(changes: Partial<State>, revisions: number): void {
    const state = this.traits._state;
    this.traits._state = { ...state, ...changes, revision: state.revision + revisions };
    this.listener();
  }
}
