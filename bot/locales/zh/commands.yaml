usage_of: 请这样写：{form}
unknown_command: 没有 {name} 这个命令。{cure}
help_lists_them: 发送 `{at}help` 可查看全部命令。
needs_moderator: 只有管理员才能这样做。
needs_owner: 只有所有者才能这样做。
only_direct: 这只能在与我的私聊中使用。
only_groups: 这只能在群里使用。
not_delivered: 这个回答只能私下发给你，但我无法私信你。请先和我私聊，然后再问一次。
which_person: 我不确定 {name} 是谁。请提及对方，或回复对方的一条消息。
which_group: 我无法确定 {name} 是哪个群。请使用 `access` 中显示的 ID。
nothing_to_confirm: 没有需要你确认的事项。
cancelled: 已取消，没有任何改动。
remembered: 我记住了。
no_memories: 我在这里没有这方面的信息。
memories: |-
  我知道这些：

  {items}

  {more}
more_memories: 还有 {count} 条。可用 `{at}memories 关键词` 缩小范围。
no_answer_yet: 我在这里还没有可供解释的回答。
why: |-
  那个回答依据的是当时的对话和以下记忆（✔ 表示已引用）：

  {items}

  模型：{model}。指南：{playbooks}。
nothing_recalled: 无。
more_recalled: 另有 {count} 条不太重要的消息。
pinned: 已置顶：{item}
unpinned: 已取消置顶：{item}
fresh_start: 新对话开始了。之前的对话我仍然记得。
nothing_to_stop: 我现在没有在给你写回复。
will_forget: |-
  我将忘掉以下消息、从中得到的信息，以及我据此写下的全部内容：

  {items}

  {more}请在十分钟内发送 `{at}confirm`；只选其中几条可发送 `{at}confirm 1 2`；取消请发送 `{at}cancel`。
more_to_forget: 另有 {count} 条匹配，请稍后再提一次。
will_forget_reply: 我将忘掉我的那条回复。请在十分钟内发送 `{at}confirm`，或发送 `{at}cancel` 取消。
will_forget_you: 我将忘掉你在所有聊天中的全部消息、关于你的信息及其来源，以及我据此写下的全部内容。此操作无法撤销。请在十分钟内发送 `{at}confirm`，或发送 `{at}cancel` 取消。
not_yours: 你可以让我忘掉你自己说的话和关于你的信息。涉及其他人的，请找管理员。
no_such_number: 列表里没有这个编号。
forgotten: 已忘掉（{count} 条消息）。十分钟内也会从我的文件中清除。平台自己的副本仍会保留，备份则保留至过期。
exported: 这是我保存的关于你的内容（{messages} 条消息，{facts} 条信息）。
exported_in_part: 一个文件只装得下这些（{messages} 条消息，{facts} 条信息）。其余的可以请运维人员用 `kith memory export` 导出给你。
opted_out: 从现在起，我不再保存、导入或回复你的消息，简报里也不会有你。`forgetme` 可删除已保存的内容，`{at}optin` 可恢复。
opted_in: 从现在起，我会保存并回复你的消息。
link_code: 请在十分钟内用你的另一个账号私聊发给我：`link` {code}。不要告诉其他人。
link_wrong: 验证码有误或已过期。发送 `link` 可重新获取。
link_confirm: 要把这个账号与 {account} 关联吗？关联后，任一账号都能在私聊中获知另一账号可见的全部内容。如果那是你的账号，请发送 `{at}confirm`，否则发送 `{at}cancel`。
link_other_side: 现在请用另一个账号确认。
linked: 这个账号已与 {account} 关联。发送 `unlink` 可解除。
unlinked: 这个账号已解除关联。
not_linked: 这个账号没有关联其他账号。
more_to_do: 还有 {count} 项。
due: '**截止：{day}**'
nothing_to_do: 据我所知，这里没有待办事项。
which_commitment: 我不确定你指的是哪项待办。`{at}todo` 可列出各项及编号。
closed: 已完成：{item}
setting: 本聊天的 **{name}** 设置：{value}
choices: 可选：{choices}；或 `default`。
too_long: 内容超过了 {limit} 个字符。
timezones: 你的时区：{own}。本聊天的时区：{chat}。
own_timezone: 你的时区：{zone}
no_such_zone: 我不认识 {name} 这个时区。{cure}
backfill_started: 我正在读取本聊天自 {day} 以来的历史消息，读完后会告诉你。
backfill_done: 本聊天的历史消息已读完（{count} 条）。
backfill_refused: 平台不允许我读取本聊天的历史消息。运维人员可以用 `kith import` 导入聊天记录。
amount: '{tokens} 个 token，{cost} 美元'
amount_in_part: '{tokens} 个 token，{cost} 美元，另有部分价格未知'
amount_unknown: '{tokens} 个 token，费用未知'
usage: |-
  本聊天本月用量：{total}

  {items}
usage_line: '{name}：{amount}'
spending: 所有聊天今日：{today}（占上限的 {daily}）。本月：{month}（{monthly}）。
status_up: '{name}：已连接'
status_elsewhere: '{name}：被另一个进程占用'
status_down: '{name}：**已断开**，{cause}'
status_models: 模型：{models}
status_queue: '{name}：{waiting} 项等待中，{failed} 项失败'
status_failure: '{name} 于 {time} 出错：{cause}'
did_you_mean: 你是指 {name} 吗？
zone_how: 请给出时区名，如 Asia/Shanghai，或时区所用城市的英文名，如 Singapore、Taipei。
since_when: 从什么时候开始？可以这样写：12小时、3天、2周、昨天或上周。
nothing_to_forget: 我在这里能想起的消息中，没有一条同时包含这些词，所以什么也没有删除。请少用几个词，或用 `{at}forget` 回复那条消息。`{at}forgetme` 可删除你的全部消息。
forgotten_reply: 我已忘掉那条回复。平台自己的副本仍会保留，备份则保留至过期。
