status_working: 正在思考…
not_your_button: 只有提问的人才能点这个按钮。
button_confirm: 确认
button_cancel: 取消
button_expired: 这个按钮已失效：它已被用过或已过期，或者你之后又提了别的请求。
unconfirmed_chats: 暂时无法确认另一些聊天的查看权限，所以没有把它们算进来。请过一分钟再问。
unconfirmed_named: 暂时无法确认你能否查看 {names}，所以没有把它算进来。请过一分钟再问。
unconfirmed_named_and_more: 暂时无法确认你能否查看 {names} 和另一些聊天，所以没有把它们算进来。请过一分钟再问。
