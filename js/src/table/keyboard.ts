import { STOCK } from "../board/data";
import type { Label } from "./protocol";
import type { Selection } from "./selection";
import type { Session } from "./session";
import { type StackButtons, stackOf } from "./stack-buttons";

export const KEY_LIST: [keys: string, label: Label][] = [
  ["← →", "key_steps"],
  ["↑ ↓", "key_arrows"],
  ["Enter ␣", "key_enter"],
  ["T", "key_target"],
  ["F", "key_foundation"],
  ["A", "key_all_home"],
  ["D", "key_draw"],
  ["W", "key_spread"],
  ["Z Y", "key_undo"],
  ["H", "key_hint"],
  ["P", "key_play"],
  ["Home End", "key_ends"],
  ["Esc", "key_escape"],
  ["?", "key_help"],
];

export interface KeyTargets {
  session: Session;
  selection: Selection;
  stackButtons: StackButtons;
  spreadWaste(): void;
  showKeys(): void;
  dismiss(): void;
}

/** Acts on a key pressed anywhere in the widget, and says whether it was one of ours. */
export function handleKey(event: KeyboardEvent, targets: KeyTargets): boolean {
  const { session, selection, stackButtons } = targets;
  const key = latinKey(event);
  if (key === "escape") {
    targets.dismiss();
    return true;
  }
  const typing = event.target instanceof Element && event.target.matches("input, select, textarea");
  const command = event.ctrlKey || event.metaKey;
  if (typing || event.defaultPrevented || event.altKey || (command && key !== "z" && key !== "y"))
    return false;

  const stack = stackOf(event.target);
  const across = (way: number): void =>
    stack !== null && stackButtons.isByKeys ? stackButtons.moveFocus(way, 0) : session.stepBy(way);
  const anywhere: Record<string, () => void> = {
    arrowleft: () => across(-1),
    arrowright: () => across(1),
    a: () => session.ask({ type: "all_home" }),
    // A key that is held down draws to the end of the stock, and does not use up a pass.
    d: () => (!event.repeat || session.stacks[STOCK]?.length) && session.turnStock(),
    w: targets.spreadWaste,
    z: () => (event.shiftKey ? session.redo() : session.undo()),
    y: () => session.redo(),
    h: () => session.ask({ type: "hint" }),
    p: () => session.togglePlayback(),
    home: () => session.goto(0),
    end: () => session.goto(session.cursor.steps.length),
    "?": targets.showKeys,
  };
  // In the side panel, these two scroll.
  if (stack === null && !(event.target as Element).closest(".pw-drawer")) {
    anywhere.arrowup = anywhere.arrowdown = () => stackButtons.moveFocus(0, 0);
  }
  const onStack: Record<string, (stack: number) => void> = {
    arrowup: () => stackButtons.moveFocus(0, -1),
    arrowdown: () => stackButtons.moveFocus(0, 1),
    f: (from) => selection.sendHome(selection.picked?.stack ?? from),
    t: (from) => {
      stackButtons.isByKeys = true;
      if (!selection.picked) selection.pick(from);
      const places = selection.moves.map(([, , target]) => target);
      stackButtons.focus(places[(places.indexOf(from) + 1) % places.length]);
    },
  };
  const action = anywhere[key] ?? (stack === null ? undefined : onStack[key]?.bind(null, stack));
  action?.();
  return action !== undefined;
}

/** On a layout with other letters, such as Cyrillic or Greek, a key counts by its place. */
function latinKey({ key, code }: KeyboardEvent): string {
  const isOtherLetter = /^\P{ASCII}$/u.test(key) && /^Key[A-Z]$/.test(code);
  return (isOtherLetter ? code.slice(3) : key).toLowerCase();
}
