declare module "@litertjs/core/wasm/litert_wasm_compat_internal.js" {
  export default function createRuntime(options: object): Promise<unknown>;
}
