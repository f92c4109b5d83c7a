paired: 你现在是我的所有者了。把我加进群，然后在群里发送 `@{kith} allow`。发送 `help` 可查看我能做什么。
pairing_wrong: 配对码不对。
pairing_later: 尝试次数过多，请十分钟后再试。
closed_direct: 你还没有使用权限，这条消息我没有保存。所有者可以用 `allow person` 加上这个 ID 为你开通：{address}
closed_group: 我在这里尚未启用，不会保存任何内容。所有者可以发送 `@{kith} allow`；我的运维人员可以通过 `kith pair` 成为本平台上的所有者。本聊天是 {address}
blocked: 你不能在这里使用我。
you_opted_out: 你已选择退出，所以我不会保存或回复你的消息。发送 `{at}optin` 可恢复。
introduction: >-
  你好，我是 {kith}。{keeps}{seen_by}我的运维人员可以看到我保存的全部内容。`{at}privacy` 可了解详情，`{at}forget` 可删除内容，`{at}optout` 可让我不再记录你。
keeps_all: 我会记住这里说过的话，以及是谁在什么时候说的，以便回答相关问题。
keeps_addressed: 在这里，我只记住对我说的话，以及这些话所回复或问到的消息。
keeps_direct: 我会记住你在这里告诉我的事，绝不会在群里转述。
seen_by: 撰写回答或简报、转写语音时，我会把所需内容发送给 {providers}。
seen_by_nobody: 任何语言模型都看不到这些内容。
seen_by_embedder: 每条消息还可能发送给 Google，以便日后搜索。
seen_by_extraction: 模型还会阅读所有对话，用来整理纪要。
privacy: |-
  {keeps}{seen_by}{extras}

  - 一件事，我只会告诉本来就能看到它的人。
  - 我的运维人员可以看到我保存的全部内容，包括私聊。
  - 我能识别出的密钥和密码，在保存前都会被遮盖。
  - `memories` 可查看我知道的事，`export` 可导出你的数据。
  - `forget` 删除一条消息，`forgetme` 删除你的全部消息，`optout` 让我不再保存。
no_personal_facts: 我在这里不记录个人信息。
retention_is: 消息会在 {days} 天后删除。
shared_with: 本聊天已共享给 {chats}。
allowed_group: 已为群 {address} 开通。
allowed_space: 已为 {address} 的所有频道开通。在某个频道发送 `deny` 可将其排除。
allowed_person: '{address} 现在可以私聊我了。'
allowed_owner: '{address} 现在是所有者了。'
denied: 已取消 {address} 的权限。我已记住的内容会保留，直到有人让我忘掉。
denied_owner: '{address} 不再是所有者。'
set_in_config: 这一项写在我的配置文件里，只能在那里修改。
last_owner: 这是我唯一的所有者，请先指定另一位。
access: |-
  已开通和已禁止的名单：

  {items}
not_below_you: 管理员可以屏蔽成员，所有者还可以屏蔽管理员。
person_blocked: 已在这里屏蔽 {name}，我不会保存或回复其消息。
person_unblocked: 已在这里解除对 {name} 的屏蔽。
cannot_read: 只有能查看本群的所有者才能共享本群。
shared: '{name} 已将本群共享给 {chat}。从现在起，这里过去和今后说的话，我都可能在那里提到。'
unshared: 本群不再共享给 {chat}。
not_shared: 本群没有共享给 {chat}。
alert_provider: 模型服务商 {provider} 出现故障：{cause}
alert_platform: 我与 {platform} 的连接已中断：{cause}
alert_store: 我无法写入数据库：{cause}
alert_daily_cap: 今日费用已达上限的 {share}。超出上限后，我只凭记忆回答。
alert_monthly_cap: 本月费用已达上限的 {share}。超出上限后，我只凭记忆回答。
