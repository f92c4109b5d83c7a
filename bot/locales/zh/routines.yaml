about_routine: 让我定期做一件事：`routine 每周一上午9点，列出逾期的任务`
about_watch: 你能查看的聊天中出现某些词时，私信通知你
routine_how: 请写出重复的时间，加一个逗号，再写要做的事：`{at}routine 每周一上午9点，列出逾期的任务`。
routine_needs_model: 例行任务需要模型，但还没有配置。简报和提醒不需要模型。
routine_too_often: 例行任务最多每小时运行一次。
too_many_routine: 本聊天的例行任务已达 {limit} 个的上限。可用 `{at}routine remove 编号` 腾出位置。
too_many_watch: 你的关注已达 {limit} 个的上限。可用 `{at}watch remove 编号` 腾出位置。
offer_routine: 要我在这里定期执行“{text}”吗？时间：{when}。请发送 `{at}confirm` 或 `{at}cancel`。
routine_set: 例行任务 {number} 已设置：{when}。没有可说的内容时，我不会发消息。`{at}routine remove {number}` 可取消。
routine_heading: '*例行任务：{text}*'
routines: |-
  这里的例行任务：
  {items}
no_routines: 这里没有例行任务。管理员可以这样设置：`{at}routine 每周一上午9点，列出逾期的任务`。
routines_removed: 例行任务 {number} 已删除。
watch_set: 有人在你能查看的聊天中提到“{text}”时，我会私信告诉你，最多每 30 分钟一次。`{at}watch remove {number}` 可取消。
watch_needs_direct: 关注的通知要私信发给你，但我现在发不了。请先私聊我，或请所有者为你开通权限。
watch_news: |-
  “{text}”被提到了 {count} 次：
  {items}

  `watch remove {number}` 可取消这项关注。
watches: |-
  你正在关注：
  {items}
no_watches: 你还没有关注任何内容。可用 `{at}watch 关键词` 添加。
watches_removed: 关注 {number} 已取消。
status_failed_routine: '{chat} 的例行任务 {number} 于 {time} 失败：{cause}'
status_failed_watch: 关注 {number} 于 {time} 失败：{cause}
scheduled_words: '{text}（定时）'
which_to_remove: "我不确定你指的是哪一个，所以没有删除任何内容。请发送 `{at}{name} remove` 加上编号。"
