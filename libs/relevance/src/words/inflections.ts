import { singularOf } from '../tables/catalogue/term-index';

/** Each word, and then its forms that no rule gives. */
const IRREGULAR = new Map(
  `person people|child children|man men|woman women|foot feet|index indices|analysis analyses|
  criterion criteria|diagnosis diagnoses|basis bases|status statuses|bonus bonuses|half halves|
  life lives|shelf shelves|pay paid|repay repaid|prepay prepaid|overpay overpaid|buy bought|
  sell sold|resell resold|oversell oversold|upsell upsold|send sent|spend spent|lend lent|lose lost|
  win won|hold held|withhold withheld|write wrote written|underwrite underwrote underwritten|
  withdraw withdrew withdrawn|overdraw overdrew overdrawn|overrun overran|run ran|grow grew grown|
  take took taken|give gave given|make made|build built|break broke broken|freeze froze frozen|
  steal stole stolen|hide hid hidden|see saw seen|show shown|choose chose chosen|keep kept|
  meet met|teach taught|catch caught|begin began begun|fall fell fallen|rise risen|go went gone`
    .split('|')
    .flatMap((line) => {
      const [word, ...forms] = line.trim().split(' ');
      return forms.map((form) => [form, word!]);
    }),
);

export const regularOf = (word: string): string => IRREGULAR.get(word) ?? word;

/** The same for all inflections of a word. Unlike a stem, it keeps `customer` apart from `custom`. */
export const uninflected = (word: string): string =>
  singularOf(regularOf(word))
    .replace(/(?<=[aeiouy].*)(?:ing|ed)$/, '')
    .replace(/(?<=..)e$/, '')
    .replace(/(.)\1$/, '$1')
    .replace(/y$/, 'i');
