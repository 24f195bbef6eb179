/** Model-labelled: each question, then the tables that a query for it has to read. */
const LABELLED = `
How many employees are in each department? | employees departments
Average salary by job title | salaries employees job_titles
Which department does 张三 work in? | employees departments
How many sick days did Maria Keller take? | leave_requests employees
Who passed Forklift Safety? | employees course_enrollments training_courses
Applicants at the interview stage for Engineering | applicants job_openings departments
Total travel expenses claimed by each employee | expense_claims employees
Which staff have a laptop whose warranty ends this year? | laptops employees
Top ten customers by revenue | customers orders order_items
Revenue by product category | categories products order_items
Best-selling brands last month | brands products order_items orders
How many orders were cancelled? | orders
Customers in Germany | customers addresses cities regions countries
Number of customers in each segment | customers customer_segments
What did Acme Tools order? | customers orders order_items products
Average stars of reviews for Lighting products | product_reviews products categories
Which products are returned most often as damaged? | returns order_items products
Invoices that are past due and have no payment | invoices payments
How much was paid with PayPal? | payments payment_methods
Refunds by payment method | refunds payments payment_methods
Monthly fees from active subscriptions | subscriptions plans
Which clients are on the Unlimited plan? | customers subscriptions plans
Average delivery time for DHL | shipments carriers
Freight cost by warehouse | shipments warehouses
Products below their reorder point | stock_levels products
How many of the Oak Desk are on hand at Dockside? | stock_levels products warehouses
Which vendors do we buy Plywood from? | suppliers purchase_orders purchase_order_lines materials
Purchase orders still in draft | purchase_orders
Supplier contracts that expire soon | contracts suppliers
What parts go into the Arc Lamp? | bom products materials
Downtime of machines in each factory | maintenance_visits machines factories
Defects found in quality inspections for each product | qc_insp work_orders products
Scrapped quantity by machine | work_orders machines
Fuel used by Scania vehicles | trips vehicles
Urgent tickets that are not resolved | tickets
Which customers opened the most tickets? | tickets customers
Average satisfaction score by customer segment | nps customers customer_segments
Debits and credits by ledger account | journal_entries gl_accounts
Journal entries of each cost center | journal_entries cost_centers
The tax rate in Japan | tax_rates countries
Hours worked on Apollo | timesheets tasks projects
Unfinished tasks of projects past their deadline | tasks projects
Cost of ad clicks for Black Friday | ad_clicks campaigns
Open rate of newsletters by campaign | newsletters campaigns
Leads that came from a webinar | leads
Expected value of opportunities in negotiation | opportunities
How many orders used the coupon VIP25? | orders coupons
Page views from Safari | page_views web_sessions
Outstanding gift card balance | gift_cards
Serious incidents at Plant East | incidents factories
Latest exchange rate of the Yen | exchange_rates currencies
Which stores are in Osaka? | stores addresses cities
Who changed a product, according to its history? | products_history employees
Import errors for invoices | invoices_import_errors
Notes written about suppliers | suppliers_notes
Rejected approvals of expense claims | expense_claims_approvals
每个部门有多少员工？ | employees departments
李四的工资是多少？ | salaries employees
华星科技有哪些订单？ | customers orders
成都有哪些仓库？ | warehouses addresses cities
`;

export const WAREHOUSE_QUESTIONS = LABELLED.trim()
  .split('\n')
  .map((line) => {
    const [question = '', tables = ''] = line.split(' | ');
    return { question, tables: tables.split(' ') };
  });
