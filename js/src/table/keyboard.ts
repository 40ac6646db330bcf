import type { Hand } from "./hand";
import type { Labels } from "./labels";
import type { Session } from "./session";
import { type Spots, stackOf } from "./spots";

export const KEY_LIST: [keys: string, label: keyof Labels][] = [
  ["← → ↑ ↓", "key_arrows"],
  ["Enter ␣", "key_enter"],
  ["T", "key_target"],
  ["F", "key_foundation"],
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
  hand: Hand;
  spots: Spots;
  spreadWaste(): void;
  showKeys(): void;
  dismiss(): void;
}

/** Acts on a key pressed anywhere in the widget, and says whether it was one of ours. */
export function handleKey(event: KeyboardEvent, targets: KeyTargets): boolean {
  const { session, hand, spots } = targets;
  const key = event.key.toLowerCase();
  if (key === "escape") {
    targets.dismiss();
    return true;
  }
  const typing = event.target instanceof Element && event.target.matches("input, select");
  const command = event.ctrlKey || event.metaKey;
  if (typing || event.altKey || (command && key !== "z" && key !== "y")) return false;

  const anywhere: Record<string, () => void> = {
    d: () => session.turnStock(),
    w: targets.spreadWaste,
    z: () => (event.shiftKey ? session.stepBy(1) : session.undo()),
    y: () => session.stepBy(1),
    h: () => session.ask({ type: "hint" }),
    p: () => session.togglePlayback(),
    home: () => session.goto(0),
    end: () => session.goto(session.cursor.steps.length),
    "?": targets.showKeys,
  };
  const stack = stackOf(event.target);
  const onStack: Record<string, (stack: number) => void> = {
    arrowleft: () => spots.moveFocus(-1, 0),
    arrowright: () => spots.moveFocus(1, 0),
    arrowup: () => spots.moveFocus(0, -1),
    arrowdown: () => spots.moveFocus(0, 1),
    f: (from) => hand.sendHome(hand.picked?.stack ?? from),
    t: (from) => {
      if (!hand.picked) hand.pick(from);
      const places = hand.moves.map(([, , target]) => target);
      spots.focus(places[(places.indexOf(from) + 1) % places.length]);
    },
  };
  const action = anywhere[key] ?? (stack === null ? undefined : onStack[key]?.bind(null, stack));
  action?.();
  return action !== undefined;
}
