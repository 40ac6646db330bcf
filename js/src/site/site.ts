/** What the pages of a course site know of it, and of JupyterLite. */

type Word = "loading" | "starting" | "slow" | "failed" | "newer" | "maybe_newer" | "take" | "kept";

export interface Site {
  lang: string;
  words: Record<Word, string>;
  /** The files that a table needs, and the edition of each of the site's notebooks. */
  settings: Promise<{ plataninaFiles: string[]; plataninaEditions: Record<string, string> }>;
}

export interface Context {
  path: string;
  ready: Promise<void>;
  model: { getMetadata?(key: string): unknown };
  save(): Promise<void>;
  revert(): Promise<void>;
}

export interface App {
  restored: Promise<void>;
  commands: {
    addCommand(command: string, options: { execute(): unknown }): unknown;
    execute(command: string, options: object): Promise<unknown>;
  };
  shell: {
    currentWidget: { context?: Context } | null;
    currentChanged: { connect(listener: () => void): void };
  };
  serviceManager: {
    contents: {
      copy(path: string, folder: string): Promise<{ name: string }>;
      save(path: string, file: object): Promise<unknown>;
    };
  };
}

const POLL_MS = 100;

/** Waits for something that JupyterLite makes with no event to tell of it. */
export async function until<T>(find: () => T | null | undefined): Promise<T> {
  for (;;) {
    const found = find();
    if (found) return found;
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
}
