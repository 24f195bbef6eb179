/** Each line holds words that schemas and their users put for one another, Chinese among them. */
export const SYNONYMS = `
customer client buyer shopper patron 客户 顾客 买家 消费者
user account member 用户 账户 账号 会员
employee staff worker personnel 员工 职员 雇员 职工
person people individual 人员 人物
manager supervisor boss 经理 主管
supplier vendor provider seller 供应商 卖家 商家
company firm business corporation enterprise organization organisation 公司 企业 机构 组织
department division 部门 院系
store shop outlet 商店 门店 店铺
product item goods merchandise sku 产品 商品 货品
order purchase 订单 购买
invoice bill receipt 发票 账单
payment pay paid 支付 付款
refund return 退款 退货
shipment delivery shipping 发货 物流 配送
shipper carrier courier 承运 快递
inventory stock 库存
warehouse depot 仓库
price cost fee charge 价格 单价 售价 费用 价钱
amount total 金额 总额
quantity 数量
revenue sales turnover income earnings 收入 营收 销售额 营业额 销售
profit margin 利润
salary wage pay compensation 工资 薪水 薪资 薪酬
discount coupon promotion 折扣 优惠 促销
expense expenditure spending 支出 开支
budget 预算
tax vat 税额
currency 货币 币种
loan 贷款
balance 余额
transaction 交易
contract agreement 合同
subscription 订阅
category type kind class genre 类别 类型 种类 分类 流派
status state 状态
name title 名称 名字 姓名 标题
surname lastname
forename firstname
description details 描述 简介 详情
comment note remark 备注 评论
review rating feedback 评价 评分
score points grade mark 分数 得分 成绩
rank ranking 排名 名次
address location place 地址 地点 位置
country nation nationality 国家 国籍
city town 城市
state province 省份
region area district territory zone 地区 区域
zip postcode postal zipcode 邮编
phone telephone mobile 电话 手机
email mail 邮箱 邮件
gender sex 性别
age 年龄 年纪
birth born birthday 出生 生日
date day 日期
time 时间
year 年份 年度
month 月份
duration length 时长
start begin 开始
end finish 结束
height 身高 高度
weight 体重 重量
size capacity 容量 大小
population inhabitants residents 人口
language 语言
color colour 颜色
job position occupation profession role 职位 职业 岗位 角色
permission privilege 权限
project 项目
task 任务
ticket issue 工单
event activity 活动 事件
message 消息
log history 日志 记录
error fault failure 错误 故障
device equipment machine 设备
file document 文件 文档
image photo picture 图片 照片
post article 文章 帖子
tag label 标签
campaign advertisement ad 广告
brand make manufacturer maker 品牌 厂商
student pupil learner 学生
teacher instructor professor lecturer faculty 教师 老师 教授
course class lesson subject 课程
school college university 学校 大学 高校 学院
exam test 考试
book 图书 书籍
author writer 作者 作家
publisher 出版社
paper publication 论文
movie film 电影 影片
actor cast 演员
director 导演
track song 歌曲 曲目
album 专辑
artist singer musician band 歌手 艺术家 艺人 乐队
playlist 歌单 播放列表
team club 球队 团队 队伍 俱乐部
player athlete 球员 运动员 选手
game match 比赛 游戏
award prize 奖项
patient 患者 病人
doctor physician 医生
hospital clinic 医院
drug medicine medication 药品 药物
car vehicle automobile auto 汽车 车辆
flight 航班
airport 机场
aircraft plane airplane 飞机
station 车站
trip journey ride 行程
hotel 酒店
room 房间
booking reservation 预订 预约
restaurant 餐厅 饭店
bank 银行
child children kid 儿童 孩子
man men male
woman women female
`;

/** Each line holds words of a question, then the words of the columns that tend to answer it. */
export const POINTERS = `
revenue sales sell sold seller bestseller turnover spend spent earn gross 收入 营收 销售 销量 销售额 畅销 消费 卖: amount sale invoice order payment
buy bought purchase 购买 买: order invoice sale purchase transaction quantity
profit margin 利润: price cost
expensive cheap cheapest cheaper costly 便宜 贵 钱: price cost 价格 售价
earn paid: salary wage income
old older oldest young younger youngest 最老 年轻 多大 岁: age birth 年龄 出生
tall taller tallest: height
heavy heavier heaviest lightest 最重: weight
long longer longest short shorter shortest minutes seconds hours 最长 最短: length duration milliseconds seconds minutes
big bigger biggest large larger largest smallest: size area capacity
fast faster fastest slow slower slowest: speed time duration
recent recently latest earliest newest yesterday today daily weekly monthly quarterly yearly annual 最近: date time year
year month week quarter day: date
january february march april june july august september october november december: date month
live lives living located reside: address city country location
male female men women boy girl: gender sex
won win winner: win winner result
wrote written write: author writer
taught teach: teacher instructor course
built founded established: year date
hired joined: hire
called named: name title
who whom 谁: name 姓名
when 时候 何时: date time year 时间 日期
where 哪里 哪儿: location address city country 地址 地点 城市
fullname: first last surname forename
`;

/** Each line holds what can be worked out, then sets of words that mark a table which allows it. */
export const DERIVED = `
revenue sales sold selling spend spent buy bought purchased 购买 买 卖 销量 销售 收入: price quantity, price qty, 单价 数量
revenue sales spend spent 销售 收入: invoice total, invoice amount, order total, order amount, payment amount, sale amount, transaction amount, 订单 金额
profit margin 利润: price cost
who whose 谁: first last name
`;

/** Words in the name of a table that is a copy or a log of another, or a tool's own. */
export const ASIDES = `
stg staging tmp temp raw old bak backup copy archive audit snapshot deprecated legacy migrations
`;

/** Words in the name of a table that serves its application's own workings, and not its business. */
export const MACHINERY = `
menu permission privilege rights acl access config configuration setting preference option param
parameter const log cache session token oauth migration schema cron job scheduler trigger lock queue
template hook plugin module widget translation locale i18n index search word metadata
菜单 权限 配置 设置 日志 缓存 模板 字典 定时
`;

/** Words in the names of such tables' columns. */
export const MACHINERY_COLUMNS = `
url uri path icon component module perms permission controller action method handler ip agent cron
sql script checksum locale lang key param params json xml css template token secret enabled
`;

/** What follows a table's name in the name of the table that holds its lines or translations. */
export const PARTS = `
line item det detail row position entry info lang language translation i18n description
`;

/** `short=long`, as names of tables and columns shorten words. */
export const ABBREVIATIONS = `
acct=account addr=address adj=adjustment amt=amount appt=appointment attr=attribute avg=average
bal=balance cat=category cd=code cfg=config cnt=count co=company ctry=country cust=customer
dept=department desc=description dest=destination dob=birth doc=document dt=date emp=employee
fname=name grp=group hdr=header hist=history img=image inv=invoice inv=inventory lang=language
lat=latitude lname=name ln=line lng=longitude loc=location lon=longitude mfr=manufacturer
mgr=manager msg=message nbr=number nm=name no=number num=number ord=order org=organization
pct=percent pkg=package pmt=payment pos=position prod=product pwd=password qty=quantity
ref=reference rep=representative req=request rev=revenue seq=sequence src=source svc=service
tel=phone trx=transaction ts=time tx=transaction txn=transaction usr=user val=value wh=warehouse
yr=year
`;

/** Words that say what to do with the data more often than they name it. */
export const OPERATIONS = `
list show find give get return display tell provide identify calculate compute determine indicate
please need want know see like include including corresponding along together respectively
count number many much total sum average mean median maximum minimum max min percentage percent
ratio proportion difference top bottom most least more less fewer fewest greater greatest highest
higher lowest lower largest smallest biggest best worst first last above below over under between
before after per every only other same different distinct unique no not never without among
sort sorted ascending descending alphabetical alphabetically common frequent
information info data details record result value id one two three four five six seven eight nine
ten once twice up out down just ever currently based using used during within across through
的 了 是 有 在 和 与 或 都 也 吗 呢 啊 吧 呀 哪 些 个 什 么 多 少 几 请 我 你 他 她 它 们 这 那
一 下 给 出 列 查 找 看 想 要 知 道 告 诉 最 所 每 各 分 别 共 总 平 均 为 被 把 按 从 到 叫 不 没
多少 哪些 什么 所有 分别 平均 一共 总共 最高 最低 最大 最小 最多 最少 信息 列出 给出
显示 展示 查询 查看 统计 计算 返回 告诉 知道 请问 详细 情况 数据 相关 有关 关于 全部 不同 对应 排序 升序 降序
超过 大于 小于 高于 低于 至少 总数 数量 可以 以及 没有 怎么 怎样 如何 现在 目前
`;
