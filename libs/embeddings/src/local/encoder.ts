import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Vector } from '@hintgate/protocol';
import { vectorOf } from '@hintgate/relevance/vectors';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import { bertGraph, SHAPE } from './bert-graph';
import { Safetensors } from './safetensors';

/** Short texts are run together, up to this many tokens. Attention costs the square of it. */
const TOKENS_AT_ONCE = 96;
/** Added to the score of a token of another text. A lower one makes numbers that processors handle slowly. */
const APART = -60;

const runtimeFile = (extension: string): string =>
  pathToFileURL(
    createRequire(import.meta.url).resolve(`#dist/onnx/ort-wasm-simd-threaded.${extension}`),
  ).href;

/** Turns texts' tokens into vectors. Tokens' own vectors, nine tenths of the model, stay on disk. */
export class Encoder {
  /** What is added to a token's vector at each position. */
  readonly #positions: Float32Array;

  static async open(folder: string): Promise<Encoder> {
    env.wasm.numThreads = 1;
    env.wasm.wasmPaths = { mjs: runtimeFile('mjs'), wasm: runtimeFile('wasm') };
    const weights = new Safetensors(join(folder, 'model.safetensors'));
    return new Encoder(weights, await InferenceSession.create(bertGraph(weights)));
  }

  private constructor(
    private readonly weights: Safetensors,
    private readonly session: InferenceSession,
  ) {
    const type = weights.row('embeddings.token_type_embeddings.weight', 0);
    this.#positions = weights
      .whole('embeddings.position_embeddings.weight')
      .subarray(SHAPE.firstPosition * SHAPE.width)
      .map((value, at) => value + type[at % SHAPE.width]!);
  }

  async embed(texts: number[][]): Promise<Vector[]> {
    const batches: number[][][] = [];
    let room = 0;
    for (const tokens of texts) {
      if (tokens.length > room) [batches[batches.length], room] = [[], TOKENS_AT_ONCE];
      batches.at(-1)!.push(tokens);
      room -= tokens.length;
    }
    const vectors: Vector[] = [];
    for (const batch of batches) vectors.push(...(await this.#run(batch)));
    return vectors;
  }

  async #run(texts: number[][]): Promise<Vector[]> {
    const { width } = SHAPE;
    const rows = texts.reduce((sum, { length }) => sum + length, 0);
    const tokens = new Float32Array(rows * width);
    const mask = new Float32Array(rows * rows).fill(APART);
    const firsts = new Int32Array(texts.length);
    let row = 0;
    for (const [at, text] of texts.entries()) {
      const first = (firsts[at] = row);
      tokens.set(this.#positions.subarray(0, text.length * width), first * width);
      for (const token of text) {
        const own = this.weights.row('embeddings.word_embeddings.weight', token);
        for (let column = 0; column < width; column++)
          tokens[row * width + column]! += own[column]!;
        mask.fill(0, row * rows + first, row * rows + first + text.length);
        row++;
      }
    }
    const outputs = await this.session.run({
      tokens: new Tensor(tokens, [rows, width]),
      mask: new Tensor(mask, [rows, rows]),
      firsts: new Tensor(firsts),
    });
    const states = Object.values(outputs)[0]!.data as Float32Array;
    return texts.map((_text, at) => vectorOf(states.subarray(at * width, (at + 1) * width)));
  }
}
