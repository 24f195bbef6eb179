# yaml-language-server: $schema=./knowledge.schema.json
tables:
  orders:
    synonyms: [purchases]
    columns:
      status: { values: { pending: not paid yet, paid: paid but not sent } }
  shipments:
    synonyms: [parcels, 快递]

rules:
  - Cancelled orders count towards no sales figure

terms:
  - term: AOV
    synonyms: [average order value, basket size, 客单价]
    meaning: The mean total of the orders that were not cancelled.
    tables: [orders, order_items]
    sql: sum(order_items.amount) / count(DISTINCT orders.id)
  - term: VIP
    synonyms: [贵宾]
    meaning: A customer in the gold tier.
    tables: [users]
    sql: users.tier = 'gold'
  - term: lead time
    synonyms: [time to door]
    meaning: The days from an order to its delivery.
    tables: [orders, shipments]
    sql: julianday(shipments.delivered_at) - julianday(orders.ordered_at)

queries:
  - question: Revenue by month
    sql: |
      SELECT strftime('%Y-%m', o.ordered_at) AS month, round(sum(i.amount), 2) AS revenue
      FROM orders o JOIN order_items i ON i.order_id = o.id
      WHERE o.status <> 'cancelled'
      GROUP BY month ORDER BY month
