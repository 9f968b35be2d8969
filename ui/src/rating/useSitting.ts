import { useState } from "react";
import { createStore, useStore } from "zustand";
import type { Deck, Mark } from "../api/generated";
import { begin, step, type Move, type Sitting } from "./sitting";

/** It lives outside React, since keys may come faster than the page is drawn. */
function sit(deck: Deck) {
  const store = createStore<Sitting>(() => begin(deck.cards.map(({ rating }) => rating)));
  /** Returns the marks that the move changed. */
  function make(move: Move): Mark[] {
    const before = store.getState();
    const next = step(deck, before, move, Date.now());
    store.setState(next, true);
    return next.ratings.flatMap((rating, card) => (rating === before.ratings[card] ? [] : [{ ...rating, card }]));
  }
  return { store, make };
}

export function useSitting(deck: Deck): [Sitting, (move: Move) => Mark[]] {
  const [{ store, make }] = useState(() => sit(deck));
  return [useStore(store), make];
}
