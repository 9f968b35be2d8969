import type { Mood } from "../api/generated";

/** Each dimension and its lowest value. The highest is 1. */
export const MOOD_DIMENSIONS: [keyof Mood, number][] = [
  ["pleasure", -1],
  ["arousal", 0],
  ["approval", -1],
  ["anger", 0],
  ["surprise", 0],
  ["trust", -1],
];

export const CALM: Mood = { pleasure: 0, arousal: 0, approval: 0, anger: 0, surprise: 0, trust: 0 };
