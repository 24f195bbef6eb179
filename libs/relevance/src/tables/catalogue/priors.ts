import { PRIOR, TRAIT, weightedSum } from '../weights';
import { aliasViewsIn } from './kinship';
import type { Node } from './node';
import type { Steps } from './stepwise';
import { traitsOf } from './traits';

/** Past this many, more joins make a table no likelier. */
const MANY_JOINS = 12;

/** With no rows to go by, a table is likelier the more it is joined. */
function priorByKeys(node: Node): number {
  const children = node.edges
    .filter(({ key }) => key.parent === node)
    .reduce((sum, { to }) => sum + (to.aside ? 0.1 : 1), 0);
  return (
    PRIOR.joins * Math.log1p(Math.min(node.edges.length, MANY_JOINS)) +
    PRIOR.children * Math.log1p(Math.min(children, MANY_JOINS))
  );
}

/** Gives each table its odds before the question is read. */
export function* setPriors(nodes: Node[], hasRows: boolean): Steps<void> {
  const aliases = aliasViewsIn(nodes);
  for (const node of nodes) {
    yield;
    node.prior =
      (hasRows ? weightedSum(TRAIT, traitsOf(node)) : priorByKeys(node)) +
      (node.aside ? PRIOR.aside : 0) +
      (node.table.kind === 'view' ? PRIOR.view : 0) +
      (aliases.has(node) ? PRIOR.alias : 0);
  }
}
