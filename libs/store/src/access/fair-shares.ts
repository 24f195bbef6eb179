/** The bytes of the audit log that one caller takes up. */
export interface Usage {
  tenant: string;
  caller: string;
  bytes: number;
}

/** Stands for the tenant and the caller of a request that was refused before they were known. */
export const NOBODY = '';

/** Requests without a key have this part of the log, and no claim on the rest. */
const NOBODYS_SHARE = 1 / 16;

export const bytesOf = (usages: { bytes: number }[]): number =>
  usages.reduce((sum, { bytes }) => sum + bytes, 0);

/** The most that any one may keep so that all fit. It is never below an equal share. */
function ceilingOf(sizes: number[], budget: number): number {
  let left = budget;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = left / (sizes.length - index);
    if (size > share) return share;
    left -= size;
  }
  return Infinity;
}

/** How much each caller must give up: the largest tenants lose first, and in each, the largest callers. */
export function excessOf(usages: Usage[], budget: number): Usage[] {
  const tenants = new Map<string, Usage[]>();
  for (const usage of usages) {
    if (!tenants.get(usage.tenant)?.push(usage)) tenants.set(usage.tenant, [usage]);
  }
  const known = [...tenants].flatMap(([tenant, all]) => (tenant === NOBODY ? [] : bytesOf(all)));
  const tenantCeiling = ceilingOf(known, budget * (1 - NOBODYS_SHARE));
  return [...tenants].flatMap(([tenant, callers]) => {
    const sizes = callers.map(({ bytes }) => bytes);
    const ceiling = ceilingOf(sizes, tenant === NOBODY ? budget * NOBODYS_SHARE : tenantCeiling);
    return callers
      .filter(({ bytes }) => bytes > ceiling)
      .map(({ caller, bytes }) => ({ tenant, caller, bytes: bytes - ceiling }));
  });
}
