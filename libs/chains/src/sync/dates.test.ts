import { withoutDates } from './dates';

test.each([
  '2027-01-04',
  '2027-01-04T09:05:00.123',
  '1/4/2027',
  '04.01.2027',
  'January 4th, 2027',
  '4 Jan 2027',
  'Monday',
  '9:05 PM',
  '2027年1月4日星期一',
])('%s is a date or a time', (text) => expect(withoutDates(`Now: ${text}.`)).toBe('Now: .'));

test.each(['Refund up to 100', 'Version 1.2.3', 'You may march on', 'Order 20270104'])(
  '"%s" has none',
  (text) => expect(withoutDates(text)).toBe(text),
);
