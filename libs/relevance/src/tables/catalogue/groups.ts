import { groupBy } from '@hintgate/text/group-by';
import type { Node } from './node';

/** Puts tables in one group if they share a namespace or a key joins them. Returns the groups. */
export function groupTables(nodes: Node[]): Node[][] {
  const namespaces = groupBy(nodes, ({ namespace }) => namespace.join(' '));
  namespaces.delete('');
  const groups: Node[][] = [];
  for (const start of nodes) {
    if (start.group.length > 0) continue;
    const { group } = start;
    const add = (node: Node): void => {
      if (node.group.length > 0) return;
      node.group = group;
      group.push(node);
    };
    add(start);
    for (const { edges, namespace } of group) {
      // A guess across namespaces is too weak to merge them.
      for (const { to, key } of edges)
        if (!key.inferred || namespace.length === 0 || to.namespace.length === 0) add(to);
      namespaces.get(namespace.join(' '))?.forEach(add);
      namespaces.delete(namespace.join(' '));
    }
    groups.push(group);
  }
  return groups;
}
