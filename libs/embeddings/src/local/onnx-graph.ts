import protobuf from 'protobufjs';

/** As much of onnx.proto as a graph of constants and operators needs. */
const SCHEMA = `syntax = "proto2";
  message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated Opset opsets = 8; }
  message Opset { optional string domain = 1; optional int64 version = 2; }
  message Graph { repeated Node nodes = 1; optional string name = 2; repeated Tensor constants = 5;
    repeated Value inputs = 11; repeated Value outputs = 12; }
  message Node { repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4;
    repeated Attribute attributes = 5; optional string domain = 7; }
  message Attribute { optional string name = 1; optional float float = 2; optional int64 int = 3;
    repeated int64 ints = 8; optional int32 type = 20; }
  message Tensor { repeated int64 shape = 1; optional int32 type = 2; optional string name = 8;
    optional bytes data = 9; }
  message Value { optional string name = 1; optional Type type = 2; }
  message Type { optional TensorType tensor = 1; }
  message TensorType { optional int32 element = 1; }`;

const ELEMENT_TYPES = {
  Float32Array: 1,
  Uint8Array: 2,
  Int8Array: 3,
  Int32Array: 6,
  BigInt64Array: 7,
};
const RUNTIME_DOMAIN = 'com.microsoft';

type Elements = Float32Array | Uint8Array | Int8Array | BigInt64Array;

function attributeOf([name, value]: [string, number | number[]]): object {
  if (Array.isArray(value)) return { name, ints: value, type: 7 };
  return Number.isInteger(value) ? { name, int: value, type: 2 } : { name, float: value, type: 1 };
}

const valueOf = (name: string, type: keyof typeof ELEMENT_TYPES): object => ({
  name,
  type: { tensor: { element: ELEMENT_TYPES[type] } },
});

/** An ONNX model that is being written. Each method returns the name of the value that it adds. */
export class OnnxGraph {
  readonly #nodes: object[] = [];
  readonly #constants: object[] = [];
  readonly #inputs: object[] = [];

  input(name: string, type: keyof typeof ELEMENT_TYPES): string {
    this.#inputs.push(valueOf(name, type));
    return name;
  }

  constant(elements: Elements, shape = [elements.length]): string {
    const name = `constant${this.#constants.length}`;
    const type = ELEMENT_TYPES[elements[Symbol.toStringTag]];
    const data = new Uint8Array(elements.buffer, elements.byteOffset, elements.byteLength);
    this.#constants.push({ name, shape, type, data });
    return name;
  }

  /** The operators that ONNX Runtime adds to the standard are named `com.microsoft.NAME`. */
  apply(
    operator: string,
    inputs: string[],
    attributes: Record<string, number | number[]> = {},
  ): string {
    const name = `value${this.#nodes.length}`;
    this.#nodes.push({
      operator: operator.split('.').at(-1),
      domain: operator.startsWith(RUNTIME_DOMAIN) ? RUNTIME_DOMAIN : '',
      inputs,
      outputs: [name],
      attributes: Object.entries(attributes).map(attributeOf),
    });
    return name;
  }

  encode(output: string): Uint8Array {
    const graph = {
      name: 'encoder',
      nodes: this.#nodes,
      constants: this.#constants,
      inputs: this.#inputs,
      outputs: [valueOf(output, 'Float32Array')],
    };
    const opsets = [
      { domain: '', version: 17 },
      { domain: RUNTIME_DOMAIN, version: 1 },
    ];
    const model = protobuf.parse(SCHEMA).root.lookupType('Model');
    return model.encode({ irVersion: 8, graph, opsets }).finish();
  }
}
