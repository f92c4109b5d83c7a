offer_tool: |-
  要继续的话，我需要调用 {server} 上的 **{tool}**，并原样发送以下内容：

  {arguments}

  同意请发送 `{at}confirm`，否则发送 `{at}cancel`。
tool_confirmed: 正在调用 {server} 上的 {tool}。
tool_unseen: 我还没给你看过这次调用，请看过之后再确认。
tool_withdrawn: 这次调用依据的内容已被遗忘，所以我不会执行。请重新告诉我。
tool_done: '*{server} 上的 {tool} 已运行。*'
tool_failed: '*{server} 上的 {tool} 报错了。*'
tool_unsent: '*{server} 上的 {tool} 没有运行：{cause}。*'
tool_unknown: '*我不确定 {server} 上的 {tool} 是否已生效：{cause}。我不会重试，请到那边确认。*'
tool_server_down: '*暂时无法连接 {server} 的工具。*'
alert_tool_server: 工具服务器 {server} 无法启动：{cause}。我会继续尝试。`kith doctor` 可查看详情。
status_tools: '{name} 的工具：{state}'
tools_running: 运行中
tools_starting: 启动中
tools_idle: 尚未用到
tools_failing: 故障（{cause}）
why_call: '{server} 上的 {tool}：{state} {arguments}'
call_approved: 等待运行
call_running: 运行中
call_done: 已完成
call_failed: 出错
call_unsent: 未运行
call_unknown: 结果未知
about_websearch: 允许或禁止我为本聊天联网搜索
websearch_is_on: 我在这里可以联网搜索。`{at}websearch off` 可关闭。
websearch_is_off: 我在这里不联网搜索。所有者可以用 `{at}websearch on` 开启。
websearch_announced: 从现在起，我可能会联网搜索来回答问题。搜索由 {providers} 执行，其中可能包含你们提问中的词语，以及我为此想起的内容。所有者可以用 `{at}websearch off` 关闭。
websearch_needs_provider: 只有 Claude 和 Gemini 能联网搜索，但两者都没有配置。
web_sources: 网络来源：{links}
web_not_searched: '*作答的模型不能联网搜索。*'
