// This device's grip and flick settings, which it remembers.

import { words } from "./words.js";

const KEY = "alienwars3d-hand";
export const hand = { sensitivity: 1, leftHand: false, ...Object.values(words.grips)[0] };

try {
  for (const [key, value] of Object.entries(JSON.parse(localStorage.getItem(KEY)) ?? {})) {
    if (typeof value === typeof hand[key]) hand[key] = value;
  }
} catch {
  // A private window may have no storage.
}

export function changeHand(changes) {
  Object.assign(hand, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(hand));
  } catch {
    // Then it lasts as long as the page.
  }
}

export const allowedHeight = (height, rules) => Math.min(rules.max_height, Math.max(rules.min_height, height));

export function isHolding(grip, rules) {
  const sameHeight = allowedHeight(grip.height, rules) === allowedHeight(hand.height, rules);
  return sameHeight && ["loft", "pitch", "roll"].every((key) => grip[key] === hand[key]);
}
