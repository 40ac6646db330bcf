import type { Layout } from "./data";
import { between, clamp } from "./geometry";
import { AIRBORNE_ORDER, type Pose } from "./sprite";

export const CELEBRATION_MS = 7000;
const LEAVING_MS = 1500;
const FLIGHT_MS = 800;
/** The two packs make the two rings. */
const RINGS = [1, 0.68];

/**
 * After a win the cards leave the foundations, dance round in two wreaths, and go back.
 * `seat` is the card's own share of the way round, from 0 to 1.
 */
export function dancing(home: Pose, seat: number, elapsed: number, layout: Layout): Pose {
  const ring = seat < 0.5 ? 0 : 1;
  const along = (2 * seat) % 1;
  const sinceLeaving = elapsed - (1 - along) * LEAVING_MS;
  const untilHome = CELEBRATION_MS - (1 - along) * LEAVING_MS - elapsed;
  const share = clamp(Math.min(sinceLeaving, untilHome) / FLIGHT_MS, 0, 1);
  if (share === 0) return home;

  const away = share * share * (3 - 2 * share);
  const angle = 2 * Math.PI * along + ((ring ? -1 : 1) * elapsed) / 2200;
  const breath = (RINGS[ring] ?? 1) * (1 + 0.04 * Math.sin(6 * angle + elapsed / 300));
  const height = Math.min(layout.height, layout.width * 1.3);
  const radiusX = (Math.min(layout.width, height * 1.5) - layout.cardHeight * 1.3) / 2;
  const radiusY = (height - layout.cardHeight * 1.3) / 2;
  const x = (layout.width - layout.cardWidth) / 2 + breath * radiusX * Math.sin(angle);
  const y = (height - layout.cardHeight) / 2 - breath * radiusY * Math.cos(angle);
  return {
    ...home,
    x: between(home.x, x, away),
    y: between(home.y, y, away),
    angle: away * (angle - Math.PI * 2 * Math.round(along)),
    order: AIRBORNE_ORDER + seat,
  };
}
