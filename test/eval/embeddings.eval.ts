// The product with words alone, and with the local model. The first run embeds every set, which takes
// about half an hour; vectors are then kept under .cache. EMBEDDINGS_PARTS names some of the parts,
// such as `tables,documents:scifact`, and EMBEDDINGS_QUESTIONS bounds the questions of each large set.
import { cachedModelFolder, download, LOCAL_MODEL } from '@hintgate/embeddings/local/model-files';
import { queries } from './embeddings/queries';
import { tables } from './embeddings/tables';
import { chains, documents, files } from './embeddings/texts';

const PARTS = { tables, queries, chains, files, documents };

export default async function evaluateEmbeddings(dataFolder: string) {
  await download(cachedModelFolder(), LOCAL_MODEL, () => {}, new AbortController().signal);
  console.log("In per cent. The field's and the chain's questions are model-labelled.");
  for (const part of process.env.EMBEDDINGS_PARTS?.split(',') ?? Object.keys(PARTS)) {
    const [name = '', onlySet] = part.split(':');
    console.table(await PARTS[name](dataFolder, onlySet));
  }
}
