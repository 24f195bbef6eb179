export interface Diagnosis {
  status: 'ok' | 'warn' | 'fail';
  subject: string;
  message: string;
}
