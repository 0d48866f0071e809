/** The bytes in each data file, by name. `packaging/wasm` writes the module. */
declare const sizes: Record<string, number>;
export default sizes;
