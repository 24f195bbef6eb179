export interface Address {
  scope_id: string | undefined;
  chain_id: string;
}

/** A chain, and where it is not the current one, which of its branches. */
export interface Place {
  chain_id: string;
  branch?: number;
}
