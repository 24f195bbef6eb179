// Downloads the local embedding model into this user's cache, where tests and evaluations read it.
import { cachedModelFolder, download, LOCAL_MODEL } from '@hintgate/embeddings/local/model-files';

await download(cachedModelFolder(), LOCAL_MODEL, () => {}, new AbortController().signal);
console.log(`${LOCAL_MODEL.repository} is in ${cachedModelFolder()}`);
