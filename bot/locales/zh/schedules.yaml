about_catchup: 私信告诉你错过了什么
about_summary: 总结这段讨论
about_digest: 查看、设置或删除本聊天的简报
about_remind: 为你、其他人或本聊天设置提醒
about_reminders: 查看、改期或取消提醒
digest_title: 简报
catchup_title: 你错过的内容
summary_title: 总结
digest_messages: '{count} 条消息'
digest_cut: 仅最近 {count} 条消息
digest_some: （共 {count} 项，显示 {shown} 项）
digest_with: '{count} 条消息，参与者：{names}'
digest_changes: 有哪些变化
digest_news: 新动态
digest_overdue: 已逾期
digest_was: 原为：{text}
digest_topics: 话题
digest_decisions: 决定
digest_commitments: 待办事项
digest_questions: 尚未回答
digest_links: 链接
catchup_quiet: 自 {time} 以来，没有值得一提的内容。
catchup_nowhere: 我无法确认你有权查看任何群，所以没有可以告诉你的内容。
summary_quiet: 这里还没有可总结的内容。
digest_set: 简报 `{number}` 已设置：{what}。没有新内容时不会发送。
digest_how: '可以这样设置：`digest 每天 08:30 Asia/Shanghai`、`digest 工作日 9:00 in all` 或 `digest 每周五 16:00: 重点关注版本发布`。'
digest_not_set: 没有设置任何简报。{cause}{how}`{at}catchup` 可立即生成一份。
digest_too_often: 简报最多每小时发送一次。
schedule_unreadable: “{text}”不是有效的时间安排。
schedule_out_of_range: “{text}”处的取值应在 {lowest} 到 {highest} 之间。
schedule_never: 这个日期不存在。
digest_covers: 涵盖 {chats}
digest_playbook: 指南 {name}
digest_cannot_hear: 在这里可以查看的群中，没有叫 {name} 的。
digests: |-
  本聊天的简报：
  {items}
no_digests: 本聊天没有设置简报。
which_digest: 哪一个？`digest` 可列出本聊天的简报及编号，然后发送 `digest remove 编号`。
digest_removed: 简报 `{number}` 已删除。
digest_is_configured: 这份简报写在我的配置里，只有运维人员才能删除。
too_many_digests: 每个聊天最多设置 {limit} 份简报，请先删除一份。
no_such_playbook: 没有名为 {name} 的指南。
only_on_the_platform: 没有设置，因为这会以某个人的名义发出。请直接在那个聊天里提出。
no_platform_here: 我无法在这里主动发消息，所以没有设置。提醒和定时简报需要 Telegram、Discord 或 Slack。
reminder: ⏰ 提醒：{text}
reminder_for_chat: ⏰ 来自 {name} 的提醒：{text}
reminder_late: 这条提醒原定于 {time}，但当时未能发出。
reminder_set: 我会提醒你“{text}”，时间：{when}。如需取消：`{at}reminders cancel {number}`
reminder_set_for_chat: 我会在本聊天提醒大家“{text}”，时间：{when}。如需取消：`{at}reminders cancel {number}`
offer_reminder: 要我提醒你“{text}”吗？时间：{when}。请回复 `是` 或 `否`。
remind_when: 什么时候？我没能完整读出一个未来的时间，所以没有设置。请再说一次，例如 `周五上午9点提醒我续签证书`。
message_of: '{time} 的那条消息'
remind_of_what: 提醒什么？请连同内容再说一次，例如 `20分钟后提醒我关火`。
reminder_too_often: 提醒最多每 {minutes} 分钟重复一次。
reminder_too_far: 提醒最远只能设在 {years} 年之后。
too_many_reminders: 提醒已达 {limit} 条的上限。可用 `reminders` 查看并取消一条。
reminders: |-
  提醒：
  {items}

  如需取消：`{at}reminders cancel 编号`
no_reminders: 你在这里没有提醒。
no_such_reminder: 你在这里没有这条提醒。`reminders` 可查看列表。
reminders_cancelled: 已取消提醒 {numbers}。
run_none: 尚未运行
run_last: 上次：{time}，{outcome}
run_writing: 正在撰写
run_sending: 等待平台接收
run_delivered: 已送达
run_quiet: 没有新内容，未发送
run_missed: 已错过
run_skipped: 已跳过：{cause}
run_failed: '**失败**：{cause}'
a_direct_chat: 某个私聊
status_schedules: 简报 {digests} 份，提醒 {reminders} 条。
status_digest: '{chat} 的简报 {number}：{when}；{last}'
status_failed_digest: '{chat} 的简报 {number} 于 {time} 失败：{cause}'
status_failed_reminder: '{chat} 的提醒 {number} 于 {time} 失败：{cause}'
alert_digest: |-
  {chat} 的简报 {number} 未能送达：{cause}
  下一份会把这段时间一并涵盖。
