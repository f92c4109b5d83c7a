about_helpdesk: 没人回答而本聊天已有答案的问题，由我来回答
about_faq: 列出常见问题及答案，以及尚无答案的问题
helpdesk_is_on: 自动答疑已开启。问题 {minutes} 分钟没人回复，我就会查看。
helpdesk_is_off: 自动答疑已关闭。管理员可以用 `{at}helpdesk on` 开启。
helpdesk_needs_group: 自动答疑用于聊天平台上的群。在这里，每个问题我本来就会回答。
helpdesk_needs_more: 自动答疑需要模型，还需要我能收到这里的每条消息（`{at}listen all`）。
helpdesk_announced: >-
  从现在起，如果这里的问题 {minutes} 分钟没人回复，而以往的消息或本聊天的文档里有答案，我就会回答。为此，问题、前后的对话和我想起的内容会发送给 {providers}。点 👎 可删除这类回答。管理员可以用
  `{at}helpdesk off` 关闭。
helpdesk_footer: '*根据以往的聊天内容整理。点 👎 可删除此回答。*'
faq_often: |-
  **最常问的问题**
  {items}
faq_open: |-
  **我没看到答案的问题**
  {items}
faq_line: '{count}× {question} → {answer}'
faq_open_line: '{count}× {question}'
faq_none: 最近 {days} 天，我没有在这里看到重复提出或无人回答的问题。
