import type { Column, Table } from '@hintgate/protocol';
import { wordsIn } from '@hintgate/relevance/tables/catalogue/namespaces';
import { stemOf } from '@hintgate/relevance/terms';

/** Words that add nothing to a name. "Not", "if" and the like are not among them. */
const FILLER = new Set(
  'a an the of for to this that its s is was when whether which column field table record row value'
    .split(' ')
    .map(stemOf),
);
/** Words that add nothing to a column that the line marks as a key. */
const KEY_WORDS = new Set(
  'primary foreign key pk fk id unique identifier identification number identity surrogate auto increment reference references referencing identifying'
    .split(' ')
    .map(stemOf),
);

/** Everyday words of Chinese comments, each with the spellings that say the same in a name. */
const CHINESE = new Map(
  `创建 creat add|添加 add creat|更新 updat modif|修改 updat modif edit|删除 del|时间 time date _at|日期 date day|
  开始 start begin|结束 end stop|过期 expir|最后 last|登录 login|名称 name title|名字 name|姓名 name|名 name|昵称 nick|
  标题 title|描述 desc|简介 intro desc info|内容 content|备注 remark mark note memo comment|状态 status state|类型 type|
  分类 cate class|排序 sort order|编号 id no sn num code|编码 code|号 no sn num|用户 user uid|会员 member|客户 customer client|
  管理员 admin|订单 order|商品 product goods item|产品 product|价格 price|金额 amount price money|数量 num count quantity qty|
  总 total|库存 stock|销量 sales|支付 pay|退款 refund|优惠券 coupon|积分 integral point|等级 level grade|品牌 brand|地址 address addr|
  电话 phone tel|手机 phone mobile|邮箱 mail|密码 password pwd|账号 account|性别 sex gender|生日 birth|头像 avatar|图片 image img pic|
  图标 icon|链接 url link|路径 path|省 province|城市 city|市 city|区 district area region|经度 longitude lng|纬度 latitude lat|
  父级 parent pid|部门 dept department|角色 role|菜单 menu|版本 version|标签 tag label|单位 unit|重量 weight|原因 reason|来源 source|
  显示 show|启用 enable|默认 default|使用 use|关键字 keyword|人 by user er or|者 by user er or`
    .split('|')
    .map((entry) => entry.trim().split(' '))
    .map(([word, ...spellings]) => [word!, spellings]),
);
const CHINESE_WORD = new RegExp(
  [...CHINESE.keys()].sort((a, b) => b.length - a.length).join('|'),
  'g',
);
const CHINESE_FILLER = /是否|的|表$/g;
const CHINESE_KEY_WORDS = /主键|外键|自增|唯一标识|关联|编号/g;

/** Whether a comment says no more than these names do, of which the first is its subject's. `isKey` says that the line marks a key. */
function onlyRepeats(comment: string, names: string[], isKey: boolean): boolean {
  // "商品名称" on `products.shop_name` corrects the name, though the two names have all its words.
  const [own = ''] = names;
  const joined = (isKey || wordsIn(own).length < 2 ? names.join(' ') : own).toLowerCase();
  const known = new Set(names.flatMap(wordsIn).map(stemOf));
  const rest = (isKey ? comment.replace(CHINESE_KEY_WORDS, ' ') : comment)
    .replace(CHINESE_WORD, (word) =>
      joined.includes(word) || CHINESE.get(word)!.some((spelling) => joined.includes(spelling))
        ? ' '
        : word,
    )
    .replace(CHINESE_FILLER, ' ');
  // A sign can be all that a comment adds, as in "Discount %".
  if (/[%<>=+*\p{Sc}]/u.test(rest)) return false;
  return wordsIn(rest).every((word) => {
    const stem = stemOf(word);
    if (known.has(stem) || FILLER.has(stem) || (isKey && KEY_WORDS.has(stem))) return true;
    return word === 'id' ? /id\b/.test(joined) : /\p{L}{4}/u.test(word) && joined.includes(word);
  });
}

/** A column's comment, unless it only repeats the column's name, its table's, or its key. */
export function tellingComment(column: Column, table: Table): string | undefined {
  const { name, comment } = column;
  if (!comment) return undefined;
  const keys = table.foreign_keys.filter(({ columns }) => columns.includes(name));
  const targets = keys.flatMap((key) => [key.table, ...key.references]);
  const isKey = keys.length > 0 || table.primary_key.includes(name);
  // "订单ID" says nothing in the table that is described as "订单表".
  const subject = /^(\p{sc=Han}+?)表?$/u.exec(table.comment ?? '')?.[1];
  const rest = subject && isKey ? comment.replace(subject, ' ') : comment;
  return onlyRepeats(rest, [name, table.name, ...targets], isKey) ? undefined : comment;
}

export const tellingTableComment = ({ name, comment }: Table): string | undefined =>
  comment && !onlyRepeats(comment, [name], false) ? comment : undefined;

/** A number or a short code, and then its words: `1=paid`, `0未支付`, `2 - closed`, `M = married`. */
const CODE_AND_MEANING =
  /(?<![\d.])\d{1,4}['"]?\s*(?:[-=:：>.、)）]+\s*)?['"]?\p{L}|(?<!\w)\w{1,12}['"]?\s*(?:=|->|:|：)\s*['"]?[\p{L}\d]/gu;

/** Whether a comment says what the column's values stand for. `values` are some that it holds. */
export function explainsCodes(comment: string, values: readonly unknown[]): boolean {
  const pairs = comment.match(CODE_AND_MEANING)?.length ?? 0;
  if (pairs >= 2 || /(?<![\w.])(?:-1|[01])\s*(?:[=:：]|\p{sc=Han}|means|if|for)/u.test(comment))
    return true;
  const words = new Set(comment.match(/-?\w+/g));
  return values.some((value) => words.has(String(value)));
}
