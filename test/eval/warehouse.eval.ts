import { measureRecall } from './table-recall';
import { WAREHOUSE_QUESTIONS } from './warehouse/questions';
import { startOnWarehouse } from './warehouse/start';

export default async function evaluateWarehouse() {
  console.log(
    'One generated, connected schema of 1,000 tables with rows. The questions are model-labelled.',
  );
  console.table({ cold: await measureRecall(await startOnWarehouse(), WAREHOUSE_QUESTIONS) });
}
