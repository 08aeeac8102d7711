// Time and movement, for people who want it.

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

let pace = 1;

/**
 * Has animations take only a `share` of their time, until this is called with 1.
 * @param {number} share
 */
export function hurry(share) {
  pace = share;
}

/** Whether anyone wants, and can see, an animation. */
export function animates() {
  return !reduced.matches && !document.hidden;
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Plays an animation. It waits by the clock, because a hidden tab never finishes an animation.
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {number} duration
 * @param {string} [easing]
 */
export async function animate(element, frames, duration, easing = "linear") {
  if (!animates()) return;
  element.animate(frames, { duration: duration * pace, easing });
  await pause(duration * pace);
}
