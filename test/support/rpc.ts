export interface CallOptions {
  key?: string;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** A caller of POST /mcp. `nextUrl` says which gateway gets each request. */
export function rpcClient(nextUrl: () => string, defaults: CallOptions = {}) {
  async function post(body: unknown, options: CallOptions = {}) {
    const { key, headers, signal } = { ...defaults, ...options };
    const response = await fetch(`${nextUrl()}/mcp`, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        ...(key && { authorization: `Bearer ${key}` }),
        ...headers,
      },
      body: typeof body === 'string' ? body : JSON.stringify(body),
      signal,
    });
    const text = await response.text();
    return {
      status: response.status,
      headers: response.headers,
      body: text ? JSON.parse(text) : undefined,
    };
  }

  const send = async (method: string, params?: unknown, options?: CallOptions) =>
    (await post({ jsonrpc: '2.0', id: 1, method, params }, options)).body;

  return {
    post,
    /** The result. An error is thrown. */
    async call(method: string, params?: unknown, options?: CallOptions) {
      const { result, error } = await send(method, params, options);
      if (error) throw Object.assign(new Error(`${method}: ${error.message}`), { rpc: error });
      return result;
    },
    /** The JSON-RPC error. A result is thrown. */
    async fail(method: string, params?: unknown, options?: CallOptions) {
      const { result, error } = await send(method, params, options);
      if (!error) throw new Error(`${method} did not fail: ${JSON.stringify(result)}`);
      return error;
    },
  };
}
