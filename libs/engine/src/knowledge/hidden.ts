import type { Catalogue, KnowledgeEntry, SourceInfo } from '@hintgate/protocol';
import { namesHiddenData } from '../history/hidden-names';

/** Everything in an entry that a reply could show. */
function textsOf({
  kind: _kind,
  origin: _origin,
  isConfigured: _isConfigured,
  ...shown
}: KnowledgeEntry): string[] {
  return Object.values(shown)
    .flatMap((value: unknown) =>
      typeof value === 'object' && value !== null && !Array.isArray(value)
        ? Object.entries(value).flat()
        : [value ?? []].flat(),
    )
    .map(String);
}

/**
 * Returns a test for entries that name hidden data, in SQL or in prose. A hidden column's name
 * counts beside that of its table, and also alone if no column that is shown has the same name.
 */
export function mentionsHiddenData(
  catalogue: Catalogue,
  source: SourceInfo,
): (entry: KnowledgeEntry) => boolean {
  if (!source.hide?.length) return () => false;
  const isHidden = namesHiddenData(catalogue, source);
  const shown = new Set(
    catalogue.tables.flatMap(({ columns }) => columns.map(({ name }) => name.toLowerCase())),
  );
  const hidden = (catalogue.hidden ?? []).map((names) =>
    names.length > 1 && !shown.has(names.at(-1)!) ? names.slice(-1) : names,
  );
  return (entry) => {
    const text = textsOf(entry).join('\n').toLowerCase();
    // Chinese puts no space between a name and the words around it.
    const words = new Set([
      ...(text.match(/[\p{L}\p{N}_$]+/gu) ?? []),
      ...(text.match(/\w+/g) ?? []),
    ]);
    const has = (name: string): boolean =>
      /^\w+$/.test(name) ? words.has(name) : text.includes(name);
    return hidden.some((names) => names.every(has)) || isHidden([...words].join(' '));
  };
}
