// Keeps a burst of changes from becoming a burst of requests.

/**
 * Wraps `task` so that it never overlaps itself: calls made while it runs cause one more run.
 * @param {() => Promise<void>} task
 * @param {(error: unknown) => void} onError
 */
export function latestOnly(task, onError) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await task().catch(onError);
    }
    running = false;
  };
}
