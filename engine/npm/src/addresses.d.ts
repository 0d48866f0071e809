/**
 * The address of each data file beside the script, by the engine's name for it. `packaging/wasm` writes the module, and
 * spells out each address, since that is how a bundler learns which files to copy.
 */
export default function addresses(): Record<string, URL>;
