import { finishLog } from './reader/log';

finishLog(process.argv[2] as string);
