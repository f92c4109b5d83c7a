found: |-
  我记得这些：

  {items}
found_nothing: 我的记忆里没有找到相关内容。
past_part: '*（已过时：{text}）*'
no_model: 还没有配置模型，所以我只凭记忆回答。运维人员可以用 `kith init` 添加模型。
capped: 费用已达上限，我暂时只凭记忆回答。
too_often: 你已达到每小时的回答次数上限，所以这次我只凭记忆回答。
model_key: 无法回答：模型服务商拒绝了我的密钥，需要运维人员处理。
model_quota: 无法回答：我在模型服务商那里的额度已用完。
model_busy: 模型暂时没有响应，请稍后再试。
model_refused: 模型拒绝回答这个问题。
model_empty: 模型没有给出回答。请再试一次，也可以换个说法。
model_overflow: 内容太长，模型处理不了。请发短一些。
model_media: 模型无法读取这个文件。
model_setup: 无法回答：模型服务商拒绝了我的请求，重试也没有用，需要运维人员处理。
model_other: 模型未能回答，请稍后再试。
failed: 我这边出了点问题，没能处理这条消息。
stopped: 已停止。
withdrawn: 我已撤回回答，因为它依据的内容已被遗忘。
question_cut: '*你的消息太长，我只读了开头。*'
pdf_cut: '*模型不支持 PDF 文件，所以只读了其中的文字，而且只容得下前一部分。*'
file_cut: '*{name} 太长，一次回答读不完，我只读了一部分。用 `learn` 就能搜索全文。*'
pdf_scans_unseen: '*模型未能查看该 PDF 的全部扫描页。*'
reply_cut: '*回答达到长度上限，已被截断。*'
offer_note: 要我记住“{text}”吗？请回复 `是` 或 `否`。
file_too_large: 无法读取 {name}：文件太大。
file_too_many: 我没有读取 {name}：一次最多处理 {count} 个文件。
file_unknown_kind: 无法读取 {name}。我能读图片、PDF、办公文档、邮件、文本和代码。
file_not_fetched: 未能下载 {name}。
voice_no_provider: 我听不了语音：已配置的服务商都不支持语音转写。
voice_failed: 未能转写这条语音。
