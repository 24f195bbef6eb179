import { startProduct } from '../support/product';
import { applicationsIn } from './field/applications';
import { askAll, printScores, type Result } from './field/measures';

export default async function evaluateField(dataFolder: string) {
  const results: Record<string, Result[]> = {};
  for (const application of applicationsIn(dataFolder)) {
    const { name, path } = application;
    const product = await startProduct({ config: { sources: { db: { type: 'sqlite', path } } } });
    results[name] = await askAll(application, (params) => product.call('mcp.context', params));
    await product.stop();
  }
  console.log('The built product, cold, with its own weights. The questions are model-labelled.');
  printScores(results);
}
