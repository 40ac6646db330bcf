/** A piece of the interface that brings itself up to date with the session when asked. */
export interface Part {
  element: HTMLElement;
  update(): void;
  destroy?(): void;
}
