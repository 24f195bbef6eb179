import { POSTGRES } from './dialects';
import { statementsIn } from './script';

test('a file is split outside strings, and each statement has the comment just above it', () => {
  const script = `\\timing\n-- Licence\n\n-- First\n-- of two\nSELECT ';', $$;$$; -- aside\nSELECT\u00a0'a\u00a0b'\u00a0FROM t`;
  expect(statementsIn(script, POSTGRES)).toEqual([
    { sql: "SELECT ';', $$;$$", comment: 'First of two' },
    { sql: "SELECT 'a\u00a0b' FROM t", comment: undefined },
  ]);
});
