import { clientMethodsText } from './client-methods';
import { commandLinePage } from './pages/command-line';
import { knowledgeFilePage, settingsPage } from './pages/settings';
import { errorsPage } from './pages/errors';
import { limitsPage } from './pages/limits';
import { methodsPage } from './pages/methods';
import { metricsPage } from './pages/metrics';

/** Each file that "npm run reference" writes, with what makes its text. */
export const GENERATED: Record<string, () => string | Promise<string>> = {
  'docs/reference/methods.md': methodsPage,
  'docs/reference/settings.md': settingsPage,
  'docs/reference/command-line.md': commandLinePage,
  'docs/reference/knowledge-file.md': knowledgeFilePage,
  'docs/reference/metrics.md': metricsPage,
  'docs/reference/errors.md': errorsPage,
  'docs/reference/limits.md': limitsPage,
  'libs/client/src/methods.generated.ts': clientMethodsText,
};
