import * as z from 'zod';
import { declaredParams, paramsSetting, placeholdersIn } from '../hint/params';
import { selectSetting } from '../hint/select';
import { headersSetting, urlSetting } from '../hint/upstream';
import { commonSettings, type SourceKind } from '../kind';

const settings = z.strictObject({
  type: z.literal('http'),
  url: urlSetting.describe('What to GET. Each {name} is a request param.'),
  headers: headersSetting,
  select: selectSetting,
  params: paramsSetting,
  ...commonSettings,
});

export type HttpSettings = z.output<typeof settings>;

export const httpKind: SourceKind<HttpSettings> = {
  settings,
  describe: ({ url, params }, { name }) => ({
    role: 'hint',
    description: `The ${name} service`,
    concurrency: 32,
    location: new URL(url).origin,
    params: declaredParams(placeholdersIn(url), params),
  }),
  open: async (given, { info }) => (await import('./http-source')).httpSource(given, info.name),
};
