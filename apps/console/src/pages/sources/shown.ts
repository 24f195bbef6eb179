import type { SourceView } from '@hintgate/protocol';
import type { Identity } from '../../api';
import type { Known } from '../../knowledge';
import type { Route, Where } from '../../route';

/** What every part of a database's page is given. */
export interface Shown {
  me: Identity;
  route: Route;
  where: Where;
  source: SourceView;
  /** Stored entries, and then those of the knowledge files. */
  known: Known[];
  /** Rises with each change, after which all is read again. */
  revision: number;
  onChange: () => void;
  /** `known` does not have the latest change yet, so no edit may start from it. */
  isBehind: boolean;
}
