import { JsonTextReader } from '@hintgate/text/json-reader';
import { chainRead } from './chain-tools';

test('a model cannot ask for an explanation, which quotes what is for other models', () => {
  const { params } = chainRead(
    { chain_id: 'talk', format: 'openai', explain: true },
    { jsonText: new JsonTextReader() },
  );
  expect(params).toMatchObject({ chain_id: 'talk', format: 'openai' });
  expect(params).not.toHaveProperty('explain');
});
