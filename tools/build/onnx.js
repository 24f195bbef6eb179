// dist/onnx: the WebAssembly build of ONNX Runtime, which runs the local embedding model.
import { cpSync } from 'node:fs';

for (const file of ['ort-wasm-simd-threaded.mjs', 'ort-wasm-simd-threaded.wasm'])
  cpSync(`node_modules/onnxruntime-web/dist/${file}`, `dist/onnx/${file}`);
