import { OnnxGraph } from './onnx-graph';
import type { Safetensors } from './safetensors';

export const SHAPE = { layers: 6, width: 384, heads: 12, tokens: 512, firstPosition: 2 };
const HEAD_WIDTH = SHAPE.width / SHAPE.heads;

/** A matrix with one row for each output, transposed and rounded to bytes with a scale for each output. */
function quantized(
  matrix: Float32Array,
  outputs: number,
): { bytes: Int8Array; scales: Float32Array } {
  const inputs = matrix.length / outputs;
  const [bytes, scales] = [new Int8Array(matrix.length), new Float32Array(outputs)];
  for (let output = 0; output < outputs; output++) {
    const row = matrix.subarray(output * inputs, (output + 1) * inputs);
    let largest = 1e-20;
    for (let input = 0; input < inputs; input++) largest = Math.max(largest, Math.abs(row[input]!));
    scales[output] = largest / 127;
    for (let input = 0; input < inputs; input++)
      bytes[input * outputs + output] = Math.round((row[input]! * 127) / largest);
  }
  return { bytes, scales };
}

/**
 * The layers of a BERT encoder as an ONNX model, from its publisher's weights. It takes the `tokens`
 * of several texts as rows, a `mask` that keeps the texts apart, and the rows that are their `firsts`.
 * It gives the last state of each first token, which stands for its text.
 */
export function bertGraph(weights: Safetensors): Uint8Array {
  const graph = new OnnxGraph();
  const mask = graph.input('mask', 'Float32Array');
  const firsts = graph.input('firsts', 'Int32Array');
  const scalar = (value: number): string => graph.constant(Float32Array.of(value), []);
  const reshaped = (rows: string, ...shape: number[]): string =>
    graph.apply('Reshape', [rows, graph.constant(BigInt64Array.from(shape, BigInt))]);

  const normalized = (rows: string, name: string): string => {
    const parameters = ['weight', 'bias'].map((part) =>
      graph.constant(weights.whole(`${name}.${part}`)),
    );
    return graph.apply('LayerNormalization', [rows, ...parameters], { epsilon: 1e-12 });
  };

  /** Each row is rounded by a scale of its own, so that no text depends on those that it is run with. */
  const linearOn = (rows: string): ((name: string) => string) => {
    const [step, zero] = [scalar(1 / 127), graph.constant(Uint8Array.of(128), [])];
    const largest = graph.apply('ReduceMax', [graph.apply('Abs', [rows])], { axes: [1] });
    const rounded = graph.apply('QuantizeLinear', [
      graph.apply('Div', [rows, largest]),
      step,
      zero,
    ]);
    return (name) => {
      const bias = weights.whole(`${name}.bias`);
      const { bytes, scales } = quantized(weights.whole(`${name}.weight`), bias.length);
      const matrix = graph.constant(bytes, [bytes.length / bias.length, bias.length]);
      const operands = [rounded, matrix, step, graph.constant(scales), zero];
      const product = graph.apply('com.microsoft.MatMulIntegerToFloat', operands);
      return graph.apply('Add', [graph.apply('Mul', [product, largest]), graph.constant(bias)]);
    };
  };

  /** In the last layer, only the first tokens go on. */
  const layerOn = (state: string, name: string, isLast: boolean): string => {
    const kept = (rows: string): string => (isLast ? graph.apply('Gather', [rows, firsts]) : rows);
    const byHead = (rows: string, perm = [1, 0, 2]): string =>
      graph.apply('Transpose', [reshaped(rows, -1, SHAPE.heads, HEAD_WIDTH)], { perm });
    const project = linearOn(state);
    const queries = kept(project(`${name}.attention.self.query`));
    const scaled = byHead(graph.apply('Mul', [queries, scalar(HEAD_WIDTH ** -0.5)]));
    const keys = byHead(project(`${name}.attention.self.key`), [1, 2, 0]);
    const scores = graph.apply('Add', [graph.apply('MatMul', [scaled, keys]), kept(mask)]);
    const values = byHead(project(`${name}.attention.self.value`));
    const mixed = graph.apply('MatMul', [graph.apply('Softmax', [scores]), values]);
    const attended = reshaped(
      graph.apply('Transpose', [mixed], { perm: [1, 0, 2] }),
      -1,
      SHAPE.width,
    );
    const added = graph.apply('Add', [
      kept(state),
      linearOn(attended)(`${name}.attention.output.dense`),
    ]);
    const middle = normalized(added, `${name}.attention.output.LayerNorm`);
    const wide = graph.apply('com.microsoft.Gelu', [
      linearOn(middle)(`${name}.intermediate.dense`),
    ]);
    const narrow = linearOn(wide)(`${name}.output.dense`);
    return normalized(graph.apply('Add', [middle, narrow]), `${name}.output.LayerNorm`);
  };

  let state = normalized(graph.input('tokens', 'Float32Array'), 'embeddings.LayerNorm');
  for (let layer = 0; layer < SHAPE.layers; layer++)
    state = layerOn(state, `encoder.layer.${layer}`, layer === SHAPE.layers - 1);
  return graph.encode(state);
}
