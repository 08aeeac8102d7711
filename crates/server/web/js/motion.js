// Time and movement, for people who want it.

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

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
  element.animate(frames, { duration, easing });
  await pause(duration);
}
