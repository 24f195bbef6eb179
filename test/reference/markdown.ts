const cell = (text = '') => text.replaceAll('|', '\\|').replaceAll('\n', ' ');

export const code = (text: string) => `\`${text}\``;

export const row = (cells: string[]) => `| ${cells.map(cell).join(' | ')} |`;

export const table = (head: string[], rows: string[][]) =>
  [head, head.map(() => '---'), ...rows].map(row).join('\n');

/** Text that was written for editors and terminals, in which `*` and `<` are not markup. */
export const plain = (text: string) =>
  text.replace(/`[^`]*`|[*<]|(?<=\s)_|\$(?=\{)/g, (found) =>
    found.length > 1 ? found : `\\${found}`,
  );

export const page = (title: string, parts: string[]) =>
  `${['<!-- Written by "npm run reference". Edit the code that it is made from. -->', `# ${title}`, ...parts.filter(Boolean)].join('\n\n')}\n`;
