import { maskSecrets } from '@hintgate/masking/mask';
import type { FeedDocument } from '@hintgate/protocol';
import { Trail } from './headings';
import { piecesWithHeaders } from './tables';
import { withoutBase64 } from './visible-text';

/** Where something is in its file, such as `{page: 3}`. It goes into a hit's id and metadata. */
export type Place = Record<string, string | number>;

export interface Section {
  place: Place;
  title: string | undefined;
  text: string;
  /** It is one hit however long it is, since its parts mean little apart. */
  isWhole?: boolean;
}

/** What a parser makes of a file. `unread` says which part of it gave no text, and why. */
export interface Parsed {
  sections: Section[];
  unread?: string;
}

export type Block =
  | { kind: 'heading'; level: number; text: string }
  | { kind: 'text'; text: string };

/** Gathers blocks into sections, each titled by the headings above it. */
export class Outline {
  readonly sections: Section[] = [];
  readonly #trail = new Trail();
  /** The last heading, while nothing has come under it. */
  #bare: { level: number; place: Place } | undefined;
  #open: Section | undefined;

  /** A section never spans two calls, so it has one place. */
  add(place: Place, blocks: Block[]): void {
    this.#open = undefined;
    for (const block of blocks) {
      if (!block.text.trim()) continue;
      if (block.kind === 'heading') {
        if (this.#bare && this.#bare.level >= block.level) this.#keepBareHeading();
        this.#trail.enter(block);
        this.#bare = { level: block.level, place };
        this.#open = undefined;
      } else if (this.#open) this.#open.text += `\n\n${block.text}`;
      else {
        this.#bare = undefined;
        this.sections.push((this.#open = { place, title: this.#trail.title, text: block.text }));
      }
    }
  }

  finish(): Section[] {
    this.#keepBareHeading();
    return this.sections;
  }

  /** A heading with nothing under it would be in no other title. */
  #keepBareHeading(): void {
    if (this.#bare)
      this.sections.push({ place: this.#bare.place, title: this.#trail.title, text: '' });
    this.#bare = undefined;
  }
}

/** For a format without pages, whose sections can only be counted. */
export function numberedSections(blocks: Block[]): Section[] {
  const outline = new Outline();
  outline.add({}, blocks);
  return outline.finish().map((section, at) => ({ ...section, place: { section: at + 1 } }));
}

/** An id is the path and the place, such as `report.pdf#page=3`, and `&part=2` after the first there. */
export function documentsOfSections(path: string, sections: Section[]): FeedDocument[] {
  const counts = new Map<string, number>();
  return sections.flatMap(({ place, title, text, isWhole }) => {
    const fields = Object.entries(place).map(([name, value]) => `${name}=${value}`);
    const origin = 'line' in place ? `${path}:${place.line}` : `${path}#${fields.join('&')}`;
    const visible = maskSecrets(withoutBase64(text));
    const pieces = isWhole ? [visible] : piecesWithHeaders(visible).map((piece) => piece.text);
    return (pieces.length === 0 && title ? [''] : pieces).map((piece) => {
      const part = (counts.get(origin) ?? 0) + 1;
      counts.set(origin, part);
      const id = part > 1 ? `${origin}&part=${part}` : origin;
      return { id, title: title && maskSecrets(title), text: piece, metadata: { path, ...place } };
    });
  });
}
