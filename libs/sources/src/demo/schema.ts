export const SHOP_SCHEMA = `
CREATE TABLE users ( -- Customers of the shop. 客户
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  email TEXT NOT NULL UNIQUE,
  city TEXT, -- 城市
  tier TEXT NOT NULL DEFAULT 'standard' CHECK (tier IN ('standard', 'silver', 'gold')), -- Loyalty level. 会员等级
  created_at TEXT NOT NULL -- When they signed up, in UTC. 注册时间
);

CREATE TABLE categories ( -- Product categories, as a tree. 商品分类
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  parent_id INTEGER REFERENCES categories (id)
);

CREATE TABLE products ( -- What the shop sells. 商品
  id INTEGER PRIMARY KEY,
  category_id INTEGER NOT NULL REFERENCES categories (id),
  name TEXT NOT NULL,
  price REAL NOT NULL, -- Today's price, in dollars. 价格
  stock INTEGER NOT NULL -- Units in the warehouse. 库存
);

CREATE TABLE orders ( -- One for each checkout. 订单
  id INTEGER PRIMARY KEY,
  user_id INTEGER NOT NULL REFERENCES users (id),
  status TEXT NOT NULL CHECK (status IN ('pending', 'paid', 'shipped', 'delivered', 'cancelled')),
  ordered_at TEXT NOT NULL -- In UTC. 下单时间
);
CREATE INDEX orders_by_user ON orders (user_id, ordered_at);

CREATE TABLE order_items ( -- The products in each order. 订单明细
  order_id INTEGER NOT NULL REFERENCES orders (id),
  product_id INTEGER NOT NULL REFERENCES products (id),
  quantity INTEGER NOT NULL,
  unit_price REAL NOT NULL, -- The price when it was ordered. 单价
  amount REAL GENERATED ALWAYS AS (quantity * unit_price), -- Revenue from this line. 销售额
  PRIMARY KEY (order_id, product_id)
);
CREATE INDEX order_items_by_product ON order_items (product_id);

CREATE TABLE payments ( -- Money received for orders. 支付记录
  id INTEGER PRIMARY KEY,
  order_id INTEGER NOT NULL UNIQUE REFERENCES orders (id),
  method TEXT NOT NULL, -- 支付方式
  amount REAL NOT NULL,
  paid_at TEXT NOT NULL
);

CREATE TABLE shipments ( -- Parcels sent to customers. 物流
  id INTEGER PRIMARY KEY,
  order_id INTEGER NOT NULL REFERENCES orders (id),
  service TEXT NOT NULL,
  shipped_at TEXT NOT NULL,
  delivered_at TEXT -- Null while it is on its way. 签收时间
);

CREATE TABLE reviews ( -- What customers say of products. 评价
  id INTEGER PRIMARY KEY,
  product_id INTEGER NOT NULL REFERENCES products (id),
  user_id INTEGER NOT NULL REFERENCES users (id),
  rating INTEGER NOT NULL CHECK (rating BETWEEN 1 AND 5), -- 5 is best. 评分
  body TEXT
);

CREATE VIEW product_sales AS -- Units sold and revenue for each product, without cancelled orders. 销量
SELECT p.id AS product_id, p.name, sum(i.quantity) AS units, round(sum(i.amount), 2) AS revenue
FROM products p
JOIN order_items i ON i.product_id = p.id
JOIN orders o ON o.id = i.order_id AND o.status <> 'cancelled'
GROUP BY p.id;
`;
