import { openSync, readSync } from 'node:fs';

interface Tensor {
  shape: number[];
  data_offsets: [number, number];
}

/** A safetensors file of bfloat16 numbers. It stays open until its thread ends. */
export class Safetensors {
  readonly #file: number;
  readonly #tensors: Record<string, Tensor>;
  readonly #dataStart: number;

  constructor(path: string) {
    this.#file = openSync(path, 'r');
    const headerBytes = Number(Buffer.from(this.#read(0, 8)).readBigUInt64LE());
    const header = Buffer.from(this.#read(8, headerBytes)).toString();
    this.#tensors = JSON.parse(header) as Record<string, Tensor>;
    this.#dataStart = 8 + headerBytes;
  }

  whole(name: string): Float32Array {
    const [from, to] = this.#tensors[name]!.data_offsets;
    return widened(this.#read(this.#dataStart + from, to - from));
  }

  row(name: string, row: number): Float32Array {
    const { shape, data_offsets: offsets } = this.#tensors[name]!;
    const bytes = 2 * shape[1]!;
    return widened(this.#read(this.#dataStart + offsets[0] + row * bytes, bytes));
  }

  #read(position: number, length: number): ArrayBuffer {
    const bytes = new Uint8Array(length);
    if (readSync(this.#file, bytes, 0, length, position) < length)
      throw new Error("The model's file is cut short.");
    return bytes.buffer;
  }
}

/** A bfloat16 is the upper half of a float32. */
function widened(buffer: ArrayBuffer): Float32Array {
  const halves = new Uint16Array(buffer);
  const bits = new Uint32Array(halves.length);
  for (let at = 0; at < halves.length; at++) bits[at] = halves[at]! << 16;
  return new Float32Array(bits.buffer);
}
