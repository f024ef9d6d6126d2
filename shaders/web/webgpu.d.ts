// TypeScript's own declarations of WebGPU leave out its flags.
type Flags<Name extends string> = Readonly<Record<Name, number>>;

declare const GPUBufferUsage: Flags<
  "COPY_DST" | "COPY_SRC" | "INDEX" | "MAP_READ" | "QUERY_RESOLVE" | "STORAGE" | "UNIFORM"
>;
declare const GPUTextureUsage: Flags<
  "COPY_DST" | "COPY_SRC" | "RENDER_ATTACHMENT" | "STORAGE_BINDING" | "TEXTURE_BINDING"
>;
declare const GPUMapMode: Flags<"READ">;
declare const GPUShaderStage: Flags<"COMPUTE">;
