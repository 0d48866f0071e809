/** Each data file by the engine's name for it. `path` has a digest of its contents. `packaging/wasm` writes the module. */
declare const files: Record<string, { path: string; size: number }>;
export default files;
