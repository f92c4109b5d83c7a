about_decisions: 列出做过的决定，以及被取代的决定
about_topic: 查看某个话题的现状和来龙去脉
about_questions: 列出还没人回答的问题
about_who: 查看谁回答过某方面的问题
about_list: 查看清单，或增删其中的项目
about_correct: 用你自己的话更正一个条目
about_close: 关闭不再有效的条目
about_reopen: 重新打开误关的条目
about_split: 把一个条目及其后续拆成单独的话题
about_merge: 合并两个条目所属的话题
about_record: 查看这里是否在整理纪要；所有者可以开启或关闭
record_announced: >-
  从现在起，我会为本聊天的决定、任务和未解决的问题整理纪要。为此，{providers} 会在聊天告一段落后阅读这里的对话，从最近七天开始，无论是不是对我说的。`{at}decisions`、`{at}topic` 和
  `{at}todo` 可查看纪要。`{at}optout` 可让你的消息不被记录，所有者可以用 `{at}record off` 关闭。
record_ended: 我不再为整理纪要而把本聊天的对话发送给模型。已有的纪要会保留。
record_switched_on: 纪要已开启，我刚在 {count} 个聊天中作了通知。
record_switched_off: 纪要已关闭，我刚在 {count} 个聊天中作了通知。
record_is_on: 这里的纪要已开启，共 {count} 个条目。
record_is_off: 这里的纪要已关闭，共 {count} 个条目。所有者可以用 `{at}record on` 开启。
record_needs_model: 整理纪要需要模型，但我还没有。
record_would_help: 所有者发送 `{at}record on` 后，我能留意到的事会多得多。
record_no_entry: 这里没有条目 {entry}。
record_not_yours: 只有 {entry} 涉及的人、说这句话的人或所在聊天的管理员才能修改它。
record_not_asked: '{entry} 不是交给你的任务。'
record_not_correctable: '{entry} 已关闭或属于某个清单。请更正取代它的条目，或把它移除后重新添加。'
record_opted_out: 不能为已选择退出的人记录任何内容。
record_length: 请填写内容，最多 {limit} 个字符。
record_too_many: 每次请提供 1 到 {limit} 项。
record_full: 本聊天已有 {limit} 个未完成的任务和清单项，请先关闭一些。
record_taken_back: 那条消息已被遗忘，所以没有记录任何内容。
entry_replaced: 已取代
entry_done: 已完成
entry_answered: 已回答
entry_dropped: 已放弃
entry_lapsed: 长期无进展
entry_corrected: 已更正：{item}
entry_now: 现在是：{item}
decisions: 决定：
no_decisions: 据我所知，没有这样的决定。
topics: 最近的话题：
topic_earlier: 来龙去脉：
topic_near: 相关话题：
topic_more: 另有 {count} 个条目未显示。
topic_now: |-
  这个话题现在是这样：

  {topic}
topic_from_facts: 纪要里没有这个话题。以下信息最接近：
no_topic: 据我所知，没有这个话题。
questions: 尚未回答：
no_questions: 据我所知，这里没有未回答的问题。
who_answered: 这些人回答过相关问题或做过相关决定：
who_wrote: 这些人谈到过：
no_helper: 据我所知，还没有人回答过这方面的问题。
tasks: 待办事项：
tasks_how: 发送 `{at}done 编号` 可完成一项。
tasks_lapsed: "另有 {number} 项近期无人提及，未列出。发送 `{at}todo all` 可查看，发送 `{at}reopen` 可保留一项。"
overdue: '**已逾期，原定 {day}**'
task_added: 已记下：{item}
task_asked: 已请 {names} 处理，尚未接受
task_proposed: '{item} {name} 可以用 `{at}todo take {entry}` 接受，或用 `{at}todo drop {entry}` 拒绝。'
task_accepted: 已接受：{item}
task_dropped: 已放弃：{item}
task_for_other_in_group: 其他人看不到这个聊天。请到你们都在的群里提出。
lists: |-
  清单：

  {items}

  发送 `{at}list 名称` 可查看其中一个。
list_size: '{name}：{count} 项'
no_lists: 这里还没有清单。说一句“把牛奶加到购物清单”就能新建一个。
list: |-
  **{name}**

  {items}

  {more}
list_added: 已加入**{name}**清单：{items}
list_removed: 已从**{name}**清单移除：{items}
list_has_that: '**{name}**清单里已经有了。'
list_which: 我不确定“{item}”是哪一项，所以没有移除任何内容。`{at}list {name}` 可查看全部。
offer_changes: |-
  要这样做吗？

  {items}

  请回复 `是` 或 `否`，或发送 `confirm` 加上其中几项的编号。
change_add_task: 为 {name} 添加任务：“{text}”
change_add_item: 把“{text}”加入清单“{list}”
change_close: 关闭“{was}”
change_reopen: 重新打开“{was}”
change_correct: 把“{was}”改为“{text}”
change_refused: 未执行：{cause}
changes_made: |-
  现在是这样：

  {items}
