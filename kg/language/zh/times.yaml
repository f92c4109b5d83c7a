# Chinese: times and periods, written by a model. The kinds of word are those of en/times.yaml.
time_habits: {month_first: true, no_link: true, unspaced: true}

time_words:
  weekday:
    {0: "(周|週|星期|礼拜)一", 1: "(周|週|星期|礼拜)二", 2: "(周|週|星期|礼拜)三", 3: "(周|週|星期|礼拜)四", 4: "(周|週|星期|礼拜)五",
     5: "(周|週|星期|礼拜)六", 6: "(周|週|星期|礼拜)(日|天)"}
  weekend: 周末, 週末
  workdays: 工作日
  season: {3: 春天, 6: 夏天, 9: 秋天, 12: 冬天}
  near_day: {-3: 大前天, -2: 前天, -1: "昨天, 昨日", 0: "今天, 今日", 1: "明天, 明日, 明儿", 2: "后天, 後天", 3: 大后天}
  holiday: {01-01: 元旦, 02-14: 情人节, 03-08: 妇女节, 05-01: 劳动节, 06-01: 儿童节, 10-01: 国庆(节|), 11-11: 双十一, 12-24: 平安夜, 12-25: 圣诞(节|)}
  unit: {second: 秒(钟|), minute: "分(钟|鐘|)", hour: "小(时|時), 钟头", day: 天, week: "周, 週, 星期, 礼拜", month: 月, quarter: 季度, year: 年}
  number:
    {0: "零, 〇", 1: 一, 2: "二, 两, 兩", 3: 三, 4: 四, 5: 五, 6: 六, 7: 七, 8: 八, 9: 九, 10: 十, 20: 二十, 30: 三十, 40: 四十,
     50: 五十, 60: 六十, 90: 九十}
  ordinal: {1: 第一, 2: 第二, 3: 第三, 4: 第四}
  ordinal_mark: 日, 号, 號
  measure: 个, 個
  fraction: {0.5: 半, 0.25: 一刻, 0.75: 三刻}
  part: {3: "凌晨, 半夜", 9: "早上, 早晨, 上午, 清晨, 一早", 12: 中午, 15: 下午, 18: 傍晚, 21: "晚上, 夜里"}
  oclock: 点(钟|整|), 點, 时
  month_mark: 月(份|)
  year_mark: 年
  shift: {-2: 上上, -1: 上, 0: "这, 這, 本", 1: 下, 2: 下下}
  week_shift: {-2: 上上, -1: 上, 0: "这, 這, 本", 1: 下, 2: 下下}
  recent: {-1: "最近, 过去", 1: "未来, 接下来"}
  nth: {-1: 最后一}
  edge: {start: "初, 第一天", end: "底, 末, 最后一天"}
  ahead: 过, 再过
  later: (以|之|)后, 後
  ago: (以|之|)前
  before_length: 前, 提前
  for: 连续, 持续
  every: 每, 每隔, 每逢
  times: 次
  'on': 在, 于
  of: 的
  from: 从, 自
  until: 直到, 截至
  through: 到, 至
  except: 除了, 除
  and: 和, 及, 以及, 还有
  filler: 开始, 起, 为止, 以外, 左右, 的时候, 准时, 那天, 当天
  polite: 一下, 记得, 要
  zone: {UTC: "utc, gmt", Asia/Shanghai: 北京时间, America/New_York: 美东时间, America/Los_Angeles: 美西时间}
  zone_after: 时间
  ambiguous: 上, 下, 这, 本, 分, 天, 点, 时, 初, 底, 末, 次, 时间, 一
  # The feasts of the lunar calendar move each year.
  vague: 稍后, 待会, 一会, 等会, 改天, 几, 节假日, 农历, 春节, 除夕, 中秋, 端午, 清明, 元宵, 七夕
  unsure: 或, 或者, 如果
  correction: 不对, 不是, 错了, 改成, 改到, 还是
  rising: 起床
  occasion: {day: "生日, 放假"}

time_phrases:
  今天 晚上: 今晚, 今夜
  今天 早上: 今早
  明天 晚上: 明晚
  明天 早上: 明早
  昨天 晚上: 昨晚
  每 天: 每日, 天天
  每 晚上: 每晚
  本 年: 今年
  下 年: 明年
  上 年: 去年
  上上 年: 前年
  15 分钟: 一刻钟
  "24:00": 午夜
  _: (上|下)(班|课|楼|车|线|传|载|单|学), 点(外卖|餐|名), 早上好, 晚上好, 天气, (吃|喝|买|带)一点, 一起, 分享, 过来, 一点点, 有点

cues:
  remind: '(?:请|麻烦|记得|帮我)?(?:提醒|叫(?=我))(?:一下)? ?(?:(?P<chat>我们|大家|所有人)|我|(?P<other>@[\w.-]{1,40}) )(?:一下)?[ ,:，：]*'
  remind_filler: '(?:请你?|麻烦你?|你好|能不能|可以|你能)?[ ,，]*'
  remind_of_past: '.{0,30}(?:什么|哪|谁|多少)'
  remind_closing: '[,，]?(?:谢谢|好吗|可以吗|吗)$'
