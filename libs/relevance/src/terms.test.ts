import fc from 'fast-check';
import { termsOf } from './terms';

describe('termsOf', () => {
  test.each([
    ['InvoiceLines', ['invoic', 'line', 'invoicelin']],
    ['order_items.unit-price', ['order', 'item', 'unit', 'price']],
    ['HTTPServer', ['http', 'server', 'httpserver']],
    ['userIDs', ['user', 'id', 'userid']],
    ["What is the customer's name?", ['custom', 'name']],
    ['张三的', ['张', '张三', '三', '三的', '的']],
    ['用户id', ['用', '用户', '户', 'id']],
    ['?! -- ""', []],
  ])('%s', (text, terms) => expect(termsOf(text)).toEqual(terms));

  test.each([
    ['Café', 'cafe'],
    ['Cafe\u0301', 'CAFE'],
    ['Ｏｒｄｅｒｓ', 'order'],
    ['Straße', 'strasse'],
    ['ｶﾞｲﾄﾞ', 'ガイド'],
    ['shipping', 'shipped'],
  ])('%s is %s', (one, other) => expect(termsOf(one)).toEqual(termsOf(other)));

  test.each([
    ['登录', '用户无法登录系统'],
    ['ログイン', 'ユーザーがログインできない'],
    ['로그인', '사용자가 로그인을 못합니다'],
  ])('finds %s inside a sentence', (word, sentence) => {
    expect(termsOf(sentence)).toEqual(expect.arrayContaining(termsOf(word)));
  });

  test('any text gives terms of letters, digits and marks alone', () => {
    const property = fc.property(fc.string({ unit: 'binary', maxLength: 60 }), (text) =>
      termsOf(text).every((term) => /^[\p{L}\p{N}\p{M}]+$/u.test(term)),
    );
    fc.assert(property, { seed: 6, numRuns: 1000 });
  });
});

test('an invisible mark within a word does not split it', () => {
  expect(termsOf('con\u00adfig\u2060ure')).toEqual(termsOf('configure'));
});
