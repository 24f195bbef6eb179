import type { ProviderFormat } from '@hintgate/protocol';
import { aiSdk } from './ai-sdk';
import { anthropic } from './anthropic';
import type { Format } from './format';
import { gemini } from './gemini';
import { openai } from './openai';
import { openaiResponses } from './openai-responses';

export const FORMATS: Record<ProviderFormat, Format> = {
  openai,
  'openai-responses': openaiResponses,
  anthropic,
  gemini,
  'ai-sdk': aiSdk,
};
