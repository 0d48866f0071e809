// A flag that the page raises and a busy worker can see, since such a worker reads no messages.
//
// Shared memory serves where there is any. A browser gives it only to pages sent with special headers, so there the
// flag is a blob's URL, which is raised by revoking it: a worker can test that with a synchronous request.

export type Flag = Int32Array | string;

/** A request costs a millisecond or more, so they grow rarer as a search goes on. */
function millisecondsBetweenRequests(millisecondsSearched: number): number {
  return Math.min(Math.max(25, millisecondsSearched / 4), 100);
}

export function newFlag(): Flag {
  return typeof SharedArrayBuffer === "function"
    ? new Int32Array(new SharedArrayBuffer(4))
    : URL.createObjectURL(new Blob());
}

/** Raising a blob's flag also frees the blob. */
export function raise(flag: Flag): void {
  if (typeof flag === "string") URL.revokeObjectURL(flag);
  else Atomics.store(flag, 0, 1);
}

/** WebKit can lose a revocation that lands during the worker's request, so it is repeated until the timer is cleared. */
export function keepRaised(flag: Flag): ReturnType<typeof setInterval> {
  raise(flag);
  return setInterval(() => raise(flag), 50);
}

export function isRaised(flag: Flag): boolean {
  if (typeof flag !== "string") return Atomics.load(flag, 0) !== 0;
  const request = new XMLHttpRequest();
  try {
    request.open("GET", flag, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/** A test of `flag` that is cheap enough to make thousands of times a second. */
export function watch(flag: Flag): () => boolean {
  if (typeof flag !== "string") return () => isRaised(flag);
  const started = performance.now();
  let [wasRaised, due] = [false, started + millisecondsBetweenRequests(0)];
  return () => {
    if (!wasRaised && performance.now() >= due) {
      wasRaised = isRaised(flag);
      due = performance.now() + millisecondsBetweenRequests(due - started);
    }
    return wasRaised;
  };
}
