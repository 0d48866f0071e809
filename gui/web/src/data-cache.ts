// The engine's data files that have been fetched. They are named by their contents, so all versions share one cache.

/** Other copies of the page may share the origin. */
export const CACHE_PREFIX = `sower ${new URL(".", location.href)} `;
export const DATA_CACHE = `${CACHE_PREFIX}data`;

export async function dataCache(): Promise<Cache> {
  return caches.open(DATA_CACHE);
}
