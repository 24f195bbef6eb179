/**
 * The core of an invented company's database: `table -- comment: columns`. Each table also has an
 * `id`. `column>table` is a declared key, `column~table` one that is not declared, and
 * `column=a|b` gives the values of a text column.
 */
export const CORE_TABLES = `
countries: name=Germany|France|Japan|Brazil|Canada|China|Kenya, iso_code=DE|FR|JP|BR|CA|CN|KE
regions: name=Bavaria|Normandy|Kansai|Bahia|Ontario|Sichuan, country_id>countries
cities: name=Munich|Rouen|Osaka|Salvador|Toronto|成都市, region_id>regions, population
addresses: street, postal_code, city_id>cities
currencies: code=EUR|USD|JPY|BRL, name=Euro|US Dollar|Yen|Real
exchange_rates: currency_id>currencies, rate, valid_on
departments: name=Finance|Engineering|Marketing|Legal|Logistics, budget
job_titles: title=Accountant|Welder|Analyst|Recruiter, pay_band
employees: full_name=张三|李四|Maria Keller|Tomás Ruiz|Aiko Mori, department_id>departments, job_title_id>job_titles, office_id>offices, hired_on, birth_date
offices: name=Harbour House|North Tower, address_id>addresses, desks
salaries: employee_id>employees, amount, currency_id>currencies, effective_on
leave_requests: employee_id>employees, kind=vacation|sick|parental, days, starts_on
training_courses: title=First Aid|Forklift Safety|Data Privacy, hours
course_enrollments: employee_id>employees, training_course_id>training_courses, passed
job_openings: department_id>departments, job_title_id>job_titles, opened_on
applicants: full_name, job_opening_id>job_openings, stage=screening|interview|offer
expense_claims: employee_id~employees, amount, purpose=travel|meals|hardware, submitted_on
customer_segments: name=Enterprise|Small Business|Consumer
customers: name=Acme Tools|Borealis Foods|Kite Studio|华星科技, email, customer_segment_id>customer_segments, address_id>addresses, signed_up_on
contacts: customer_id>customers, full_name, phone
leads: company, source=webinar|referral|trade fair, campaign_id>campaigns, score
opportunities: customer_id>customers, employee_id>employees, expected_value, stage=prospect|negotiation|won|lost
campaigns: name=Spring Launch|Black Friday|Back to School, budget, starts_on
ad_clicks: campaign_id~campaigns, cost, clicked_at
newsletters: campaign_id>campaigns, subject, sent_at, open_rate
coupons: code=WELCOME10|VIP25, percent_off, expires_on
brands: name=Northpeak|Lumio|Verda
categories: name=Furniture|Lighting|Garden|Kitchenware
products: name=Oak Desk|Arc Lamp|Steel Kettle|Hose Reel, brand_id>brands, category_id>categories, list_price, weight_kg
product_reviews: product_id>products, customer_id>customers, stars, body
stores: name=Riverside|Old Town, address_id>addresses, floor_area
orders: customer_id>customers, store_id>stores, coupon_id>coupons, status=pending|shipped|cancelled, ordered_at
order_items: order_id>orders, product_id>products, quantity, unit_price
returns: order_item_id>order_items, reason=damaged|wrong size|late, returned_on
invoices: order_id>orders, total, due_on, issued_on
payment_methods: name=PayPal|Visa|Bank Transfer
payments: invoice_id>invoices, payment_method_id>payment_methods, amount, paid_at
refunds: payment_id>payments, amount, refunded_at
plans: name=Starter|Professional|Unlimited, monthly_fee
subscriptions: customer_id>customers, plan_id>plans, started_on, cancelled_on
carriers: name=DHL|FedEx|Yamato
shipments: order_id>orders, carrier_id>carriers, warehouse_id>warehouses, shipped_at, delivered_at, freight_cost
warehouses: name=Central Depot|Dockside, address_id>addresses, capacity
stock_levels: warehouse_id>warehouses, product_id>products, on_hand, reorder_point
suppliers: name=Hanse Metall|Pacific Timber, address_id>addresses, rating
purchase_orders: supplier_id>suppliers, placed_on, status=draft|approved|received
purchase_order_lines: purchase_order_id>purchase_orders, material_id>materials, qty, unit_cost
materials: name=Plywood|Copper Wire|Aluminium, unit
bom -- Bill of materials, the parts that go into each product: product_id>products, material_id>materials, qty
factories: name=Plant East|Plant West, address_id>addresses
machines: factory_id>factories, model=Lathe|Press|Laser Cutter, installed_on
work_orders: product_id>products, machine_id>machines, qty_planned, qty_scrapped
maintenance_visits: machine_id~machines, downtime_minutes, visited_on
qc_insp -- Quality inspections and the defects that they found: work_order_id>work_orders, dfct_cnt, insp_dt
vehicles: plate, make=Volvo|Scania|Iveco, warehouse_id>warehouses
trips: vehicle_id>vehicles, employee_id>employees, distance_km, fuel_litres
tickets: customer_id>customers, employee_id>employees, priority=low|normal|urgent, opened_at, resolved_at
ticket_messages: ticket_id>tickets, body, sent_at
nps -- Satisfaction surveys that customers answered: cust_id~customers, score, answered_on
gl_accounts -- The chart of accounts of the general ledger: name=Cash|Receivables|Payroll, kind=asset|liability|equity
journal_entries: gl_account_id>gl_accounts, cost_center_id>cost_centers, debit, credit, posted_on
cost_centers: name, department_id>departments
tax_rates: country_id>countries, percent
projects: name=Apollo|Lighthouse|Juniper, department_id>departments, deadline
tasks: project_id>projects, employee_id>employees, title, done
timesheets: task_id>tasks, employee_id>employees, hours, worked_on
contracts: supplier_id>suppliers, value, expires_on
laptops: employee_id~employees, serial_number, warranty_ends_on
web_sessions: customer_id~customers, browser=Firefox|Safari|Chrome, started_at
page_views: web_session_id>web_sessions, url, seconds_on_page
gift_cards: customer_id>customers, balance, expires_on
incidents: factory_id>factories, severity=minor|serious, injured, occurred_on
`;

/** Tables that grow around each core table, and share its name. `*` is that name. */
export const SATELLITES = `
*_history: changed_by>employees, changed_at, old_value, new_value
*_audit_log: actor_id>employees, action=insert|update|delete, logged_at
*_notes: author_id>employees, note, written_at
*_attachments: file_name, size_bytes, uploaded_at
*_tags: tag, added_at
*_approvals: approver_id>employees, decision=accepted|rejected, decided_at
*_translations: locale=de|fr|zh, label
*_external_ids: system=SAP|Salesforce, external_id
*_daily_stats: day, row_count, total
*_import_errors: line_number, message, imported_at
*_custom_fields: field_name, field_value
*_archive: COPY, archived_at
stg_*: COPY, loaded_at
`;
