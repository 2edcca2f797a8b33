/** The parts of the page that a room fills. The shell empties them when the room closes. */
export interface RoomContext {
  /** Holds the stage, and a `panel` after it if the room has one. */
  readonly root: HTMLElement;
  /** Where the canvas goes, with anything that floats over it. */
  readonly stage: HTMLElement;
  /** The right end of the masthead, for a few buttons. */
  readonly actions: HTMLElement;
  /** Aborted when the room closes. Give it to every listener and loop. */
  readonly signal: AbortSignal;
  /** Closes the room and opens it again. */
  readonly reopen: () => void;
}

export interface Room<State = unknown> {
  /** What tests reach as `window.studio.state`. */
  readonly state: State;
  /** Frees what `signal` does not. It is called just after that is aborted. */
  dispose(): void;
}

/** What `studio/NAME/room.ts` exports as `mount`. */
export type Mount = (context: RoomContext) => Promise<Room>;

declare global {
  interface Window {
    /** The open room, once it is ready. */
    studio?: { readonly name: string; readonly state: unknown } | undefined;
  }
}
