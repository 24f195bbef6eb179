import pg from 'pg';
import { floatValue, integerValue, type Fetched, type Value } from '../server/session';
import { ROLE_CHANGED } from './frame';

const { builtins } = pg.types;

/** Every other type stays the database's own text. */
const DECODERS: Record<number, (text: string) => Value> = {
  [builtins.BOOL]: (text) => text === 't',
  [builtins.BYTEA]: pg.types.getTypeParser(builtins.BYTEA) as (text: string) => Buffer,
  [builtins.INT2]: Number,
  [builtins.INT4]: Number,
  [builtins.OID]: Number,
  [builtins.INT8]: integerValue,
  [builtins.FLOAT4]: floatValue,
  [builtins.FLOAT8]: floatValue,
};

/** One write to the server and all its replies, in the form that the driver's queue takes. */
export class RoundTrip implements pg.Submittable {
  readonly fetched: Fetched = { columns: [], rows: [] };
  types: number[] = [];
  statementsDone = 0;

  constructor(
    readonly bytes: Buffer,
    /** How many of the frame's statements come before the one whose rows are wanted. */
    readonly openingStatements: number,
    readonly maxRows: number,
    readonly handleReadyForQuery: () => void,
    readonly handleError: (error: Error) => void,
  ) {}

  submit(connection: pg.Connection): void {
    connection.stream.write(this.bytes);
  }

  handleRowDescription({ fields }: { fields: pg.FieldDef[] }): void {
    this.types = fields.map((field) => field.dataTypeID);
    this.fetched.columns = fields.map(({ name }) => ({ name, type: '' }));
  }

  handleDataRow({ fields }: { fields: Value[] }): void {
    if (this.statementsDone !== this.openingStatements) return;
    if (this.fetched.rows.length === this.maxRows) {
      this.fetched.stoppedAt = 'rows';
      return;
    }
    for (let index = 0; index < fields.length; index++) {
      const decode = DECODERS[this.types[index]!];
      if (decode && fields[index] !== null) fields[index] = decode(fields[index] as string);
    }
    this.fetched.rows.push(fields);
  }

  foundRoleChanged(error: Error): boolean {
    return this.statementsDone < this.openingStatements && error.message.includes(ROLE_CHANGED);
  }

  handleCommandComplete(): void {
    this.statementsDone++;
  }

  handlePortalSuspended(): void {
    this.statementsDone++;
  }
}
