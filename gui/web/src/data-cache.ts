// The engine's data files that have been fetched. They are named by their contents, so all versions share one cache.

/** Other copies of the page may share the origin. */
export const CACHE_PREFIX = `sower ${new URL(".", location.href)} `;
export const DATA_CACHE = `${CACHE_PREFIX}data`;

export async function dataCache(): Promise<Cache> {
  return caches.open(DATA_CACHE);
}

export async function keepData(url: string, size: number | undefined): Promise<void> {
  const cache = await dataCache();
  if (await cache.match(url)) return;
  const contents = await (await fetch(url)).blob();
  if (contents.size !== size) throw new Error(`${url} could not be loaded`);
  await cache.put(url, new Response(contents));
}
