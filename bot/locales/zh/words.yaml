# The words of commands, in simplified characters. The entries are those of en/words.yaml.
words:
  please: [请, 谢谢]
  can_you: ['(?:请你?|麻烦你?|你?能不能|你?可以)(?:帮我)?', 帮我]
  list: [列表, 查看]
  add: [添加, 新增, 新建]
  remove: [取消, 删除, 删掉, 移除]
  all: [全部, 所有]
  move: [改期, 推迟, 改到, 改]
  to: [到, 至]
  snooze: ['稍后再?提醒我?', 再提醒我一次, 推迟]
  schedule: [每, 工作日, 周一, 天天]
  'on': [开, 开启, 打开, 是]
  'off': [关, 关闭, 关掉, 否]
  none: [无]
  watch_for: [提到]
  default: [默认, 恢复默认]
  addressed: [提及]
  language_en: ['英[语文]']
  language_de: ['德[语文]']
  language_es: ['西班牙[语文]']
  language_fr: ['法[语文]']
  language_pt: ['葡萄牙[语文]']
  language_ru: ['俄[语文]']
  language_zh: [chinese, chinesisch, '(?:简体)?中文', 汉语]
  this: ['[这那](?:个|条(?:消息)?|件事)']
  shared_thing: ['\w*(?:[这那][个份张篇]|上面|附件|文件|文档|图片|照片|截图|表格|幻灯片|链接|文章|网页)\w*']
  file_slides: ['\w*(?:幻灯片|演示文稿|ppt)\w*']
  file_sheet: ['\w*表格\w*']
  file_document: ['\w*文档\w*']
  file_picture: ['\w*(?:图片|照片|截图)\w*']
  file_any: ['\w*(?:文件|附件)\w*']
  this_file: ['这[个份](?:文件|文档)?']
  myself: [我, 我的, 关于我]
  all_of_me: [我, '关于我的(?:一切|(?:所有|全部)(?:信息|内容|事))', '我的(?:所有|全部)?数据', '我的(?:所有|全部)信息']
  my_last_message: ['我的?(?:上一条|最后一条)消息', '我刚才?说的话?']
  since: ['[从自][^?？]+', 昨天, 今天, '[上本这]周']
  with: [给, 与]
  in_chat: [在]
  take: [接受]
  drop: [拒绝, 放弃]
  for: [给]
  and: [和]
  about: [关于]
  from_then: [从, 自, 以来]
  space: [空间, 服务器, 工作区]
  task_list: ['待办(?:事项)?', 任务]
  not_done: ['\w*(?:没|未|差不多|除了|但)\w*']
  list_noun: [清单]
  list_add: ['把(.+?)(?:添?加[到入进]|[放写记][到进])(?:我们?的)?(.+?清单)[里中上]?']
  list_remove: ['把(.+?)从(?:我们?的)?(.+?清单)[里中上]?(?:删[除掉]|去掉|移除|划掉)']
  not_a_name: ['是\w*']
  not_a_graph_question: ['(?:换算|等于)\w*']
  not_to_forget: ['[它吧]']
  another_request: ['(?:告诉|帮|给)我\w*']
  said_about:
    - '(?:我?说过?的)?关于'
    - '的(?:话|事情?|消息)$'

# Words are not parted by spaces, so each argument is a group of its own.
wordings:
  watch:
    - '(?:如果|要是)?有人(提到) ?(.+?) ?(?:的时候|时|的话|就)?[，,]?就?(?:告诉|通知)我'
    - '(<remove>)关注 ?(#?\d+)'
    - '(<remove>)(<all>)的?关注'
    - '(?:查看)?我的关注'
  routine:
    - '(<remove>)例行任务 ?(#?\d+)'
    - '(<remove>)(<all>)的?例行任务'
    - '(?:查看)?例行任务'
  helpdesk:
    - '<can_you>?(开启|打开|关闭|关掉)?自动答疑'
  websearch:
    - '<can_you>?(开启|打开|关闭|关掉)联网搜索'
  faq:
    - '常见问题'
  forgetme: ['<can_you>?(?:忘[记掉了]|删[除掉])<all_of_me>吧?', '<can_you>?把<all_of_me>都?(?:忘[掉了]|删[掉除了])吧?']
  forget: ['<can_you>?忘掉[：:]? ?(.+)', '<can_you>?忘记(?:[：:] ?| )(.+)']
  remember: ['<can_you>?(?:记住(?![了没吗])|记一下)[，,：:]? ?(.*[^吗没呢？])']
  memories: [记忆, '你(?:都)?(?:知道|记得)(?:关于)?(我)的?(?:什么|哪些事)']
  privacy: ['隐私(?:说明)?']
  export: ['<can_you>?导出我的数据']
  optout: ['请?(?:不要|别)再?(?:保存|记录)我的消息']
  optin: ['请?(?:恢复|继续)(?:保存|记录)我的消息']
  new: ['(?:开始)?新对话']
  stop: [停止]
  catchup: ['我?(昨天|今天|[上本这]周)?我?错过了(?:什么|啥)', '我?在? ?(#[^\s，]+) ?里?我?错过了(?:什么|啥)']
  summary: ['<can_you>?总结(?:一下)?(?:这[段个次](?:讨论|对话|聊天))?']
  digest: [简报, '简报[：:]? ?((?:每|工作日)[^？]+)', '(<remove>)简报 ?(#?\d+)']
  todo: ['待办(?:事项)?', 任务列表, '(我的)(?:待办(?:事项)?|任务)', '(<add>)(?:待办|任务)[：: ] ?(.+)']
  done: ['完成(?:任务|待办)? ?([#r]?\d+)']
  list: [清单, '(?:查看|看看|看一下)?(购物)清单']
  decisions: ['决定列表', 有哪些决定]
  topic: ['话题(?:列表)?']
  questions: ['(?:未回答|没人回答|未解决)的问题']
  reminders:
    - '(?:查看)?我的提醒'
    - '查看提醒|提醒列表'
    - '(<remove>)提醒 ?(#?\d+)'
    - '(改期|推迟)提醒 ?(#?\d+) ?[到至] ?(.+)'
    - '(<remove>)(<all>)的?提醒'
  timezone: ['我的时区是 ?(.+)', '时区(?:[：: ] ?(\S+))?']
  language: ['语言(?:[：: ] ?(<language_en>|<language_de>|<language_es>|<language_fr>|<language_pt>|<language_ru>|<language_zh>|[a-z]{2}))?']
  confirm: ['确认 ?(\d[\d ,]*)']
  help: [帮助, '命令(?:列表)?']
