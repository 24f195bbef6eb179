type Row = (string | number | null)[];

const USERS = [
  ['张三', 'zhangsan', '北京'],
  ['李四', 'lisi', '上海'],
  ['Alice', 'alice', 'London'],
  ['Bob', 'bob', 'New York'],
  ['王五', 'wangwu', '深圳'],
  ['Carol', 'carol', 'Toronto'],
  ['赵六', 'zhaoliu', '北京'],
  ['Dave', 'dave', 'London'],
  ['孙七', 'sunqi', '成都'],
  ['Erin', 'erin', 'Sydney'],
  ['周八', 'zhouba', '上海'],
  ['Frank', 'frank', null],
] as const;

const CATEGORIES: Row[] = [
  [1, 'Home', null],
  [2, 'Kitchen', 1],
  [3, 'Electronics', null],
  [4, 'Stationery', null],
  [5, '茶叶', null],
];

const PRODUCTS = [
  [1, 'Desk lamp', 34.5],
  [1, 'Wool blanket', 79],
  [2, 'Cast iron pan', 42],
  [2, 'Coffee grinder', 58.25],
  [2, '紫砂茶壶', 66],
  [3, 'Mechanical keyboard', 119],
  [3, 'Wireless mouse', 24.75],
  [3, '蓝牙耳机', 89.5],
  [4, 'Fountain pen', 28],
  [4, 'Dotted notebook', 9.5],
  [4, '毛笔', 12.25],
  [5, '龙井茶', 22],
  [5, '普洱茶', 31.5],
  [5, 'Jasmine tea', 14],
] as const;

const REVIEWS = [
  [5, 'Better than I expected. I use it every day.'],
  [5, '质量很好，发货也快。'],
  [4, 'Good value, though the box was dented.'],
  [3, '一般，和图片有些差别。'],
  [2, 'Arrived late and scratched.'],
  [4, null],
] as const;

const ORDERS = 120;
const FIRST_ORDER_HOUR = 24 * 60;

function timeAt(hour: number): string {
  return new Date(Date.UTC(2026, 0, 1, hour)).toISOString().slice(0, 19).replace('T', ' ');
}

/** The shop's rows, table by table in an order that keeps its foreign keys. Always the same. */
export function shopRows(): Record<string, Row[]> {
  let seed = 1;
  const below = (limit: number): number => (seed = (seed * 48_271) % 2_147_483_647) % limit;
  const oneOf = <T>(choices: readonly T[]): T => choices[below(choices.length)] as T;

  const users = USERS.map(([name, login, city], index): Row => {
    const tier = oneOf(['standard', 'standard', 'silver', 'gold']);
    return [index + 1, name, `${login}@example.com`, city, tier, timeAt(index * 110 + below(24))];
  });
  const products = PRODUCTS.map((product, index): Row => [index + 1, ...product, below(80)]);
  const orders: Row[] = [];
  const items: Row[] = [];
  const payments: Row[] = [];
  const shipments: Row[] = [];
  const reviews: Row[] = [];

  for (let order = 1; order <= ORDERS; order++) {
    const user = 1 + below(USERS.length);
    const hour = FIRST_ORDER_HOUR + order * 58 + below(24);
    const isRecent = order > ORDERS - 15;
    const settled = below(10) === 0 ? 'cancelled' : 'delivered';
    const status = isRecent ? oneOf(['pending', 'paid', 'shipped']) : settled;
    orders.push([order, user, status, timeAt(hour)]);

    let total = 0;
    for (const index of new Set(
      Array.from({ length: 1 + below(3) }, () => below(PRODUCTS.length)),
    )) {
      const [quantity, price] = [1 + below(3), PRODUCTS[index]?.[2] ?? 0];
      items.push([order, index + 1, quantity, price]);
      total += quantity * price;
      if (status === 'delivered' && below(5) === 0) {
        reviews.push([reviews.length + 1, index + 1, user, ...oneOf(REVIEWS)]);
      }
    }

    if (status === 'pending' || status === 'cancelled') continue;
    const method = oneOf(['card', 'card', 'bank transfer', 'wallet']);
    payments.push([payments.length + 1, order, method, total, timeAt(hour + 1)]);
    if (status === 'paid') continue;
    const arrival = status === 'delivered' ? timeAt(hour + 48 + below(72)) : null;
    const service = oneOf(['standard', 'express']);
    shipments.push([shipments.length + 1, order, service, timeAt(hour + 20), arrival]);
  }

  return {
    users,
    categories: CATEGORIES,
    products,
    orders,
    order_items: items,
    payments,
    shipments,
    reviews,
  };
}
