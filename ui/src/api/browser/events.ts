// The lab's events, over a WebSocket that is opened again whenever it closes.

import { create } from "zustand";
import type { Event } from "../generated";
import { post } from "./http";
import { authorized, signedIn, useSession } from "./session";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 8_000;
const OPENING_MS = 10_000;
/** The server sends something at least every 15 s. */
const SILENCE_MS = 40_000;
/** A socket that closes sooner than this does not shorten the pause before the next. */
const STEADY_MS = 5_000;

export const useDisconnected = create<boolean>(() => false);

/** Resolves after the first attempt, whatever came of it. */
export function subscribe(onEvents: (events: Event[]) => void, onReconnect: () => void): Promise<void> {
  return new Promise((onAttempt) => void keepListening(onEvents, onReconnect, onAttempt));
}

async function keepListening(onEvents: (events: Event[]) => void, onReconnect: () => void, onAttempt: () => void) {
  let pause = FIRST_PAUSE_MS;
  for (;;) {
    let openedAt = Infinity;
    await listen(await signedIn(), onEvents, () => {
      openedAt = Date.now();
      if (useDisconnected.getState()) onReconnect();
      useDisconnected.setState(false, true);
      onAttempt();
    });
    useDisconnected.setState(true, true);
    onAttempt();
    if (Date.now() - openedAt > STEADY_MS) pause = FIRST_PAUSE_MS;
    await rest(pause);
    pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
    // A socket does not say why it was refused. A request does, and asks for a new token if that is the reason.
    await authorized((token) => post("list_progress", {}, token, AbortSignal.timeout(OPENING_MS))).catch(() => null);
  }
}

/** Resolves when the socket has closed or gone silent. */
function listen(token: string, onEvents: (events: Event[]) => void, onOpen: () => void): Promise<void> {
  return new Promise((onEnd) => {
    const address = new URL("api/events", location.href).href.replace(/^http/, "ws");
    const socket = new WebSocket(address, ["kith", token]);
    let watchdog = setTimeout(end, OPENING_MS);
    const stopWatchingToken = useSession.subscribe((session) => session.token !== token && end());
    function end() {
      clearTimeout(watchdog);
      stopWatchingToken();
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
      onEnd();
    }
    function noteLife() {
      clearTimeout(watchdog);
      watchdog = setTimeout(end, SILENCE_MS);
    }
    socket.onclose = end;
    socket.onopen = () => {
      noteLife();
      onOpen();
    };
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      noteLife();
      const events = JSON.parse(data) as Event[];
      if (events.length > 0) onEvents(events);
    };
  });
}

/** Ends early when the network, the user or a token comes back. */
function rest(ms: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(wake, ms);
    const stopWatchingToken = useSession.subscribe(wake);
    const signs = ["online", "focus"];
    for (const sign of signs) window.addEventListener(sign, wake);
    function wake() {
      clearTimeout(timer);
      stopWatchingToken();
      for (const sign of signs) window.removeEventListener(sign, wake);
      resolve();
    }
  });
}
