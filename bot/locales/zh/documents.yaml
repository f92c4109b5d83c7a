about_learn: 阅读网页或文件，并在本聊天中据此回答
learning: 正在阅读，读完后会告诉你。
learned: 我已学完 {title}，共 {passages} 个段落。
learned_in_part: 我现在可以根据 {title} 回答，但还没有生成它的图谱：{reason}。
learn_known: 我已经学过 {title}，内容没有变化。
learn_failed: 未能学习 {name}：{reason}。
learn_overtaken: '{name} 在我阅读期间被删除或替换了。'
learn_too_many: 我一次最多处理 {count} 份文档，其余的请等我读完再发。
learn_full: 每个聊天最多可以给我 {count} 份文档，这里已经满了。`learn list` 可查看列表。
documents: |-
  本聊天共有 {count} 份文档。最近的有：
  {items}

  `learn remove` 加编号可删除一份。
no_documents: 本聊天还没有文档。发送 `learn` 并附上链接或文件即可添加。
other_documents: 另有 {count} 份来自别处的文档，我在这里也可以据此回答。
no_such_document: 本聊天没有编号为 {number} 的文档。`learn list` 可查看编号。
documents_removed: 已删除 {count} 份文档，以及我据此生成的全部内容。备份和聊天中的消息仍会保留。
file_in_part: 我没有读完 {name}。未读部分：{parts}。
location_page: 页码
location_slide: 幻灯片
location_sheet: 工作表
link_unread: 未能读取 {link}：{reason}。
links_too_many: 我只读前 {count} 个链接。
message_not_seen: 我看不到你回复的那条消息。
album_in_part: 这组图片或文件中，我只能看到一项。
learn_nothing_there: 那条消息里没有可供我学习的文件或链接。
about_files: 设置我是否记住这里分享的文件内容
files_on: 从现在起，我会阅读这里分享的文档并记住内容。消息删除后，对应的文档也会一并删除。
seen_by_files: 这里分享的图片和扫描件会发送给模型识别，即使不是发给我的。
files_off: 这里分享的文件，只有在有人问起时我才会读。发送 `files on` 可让我全部记住。
files_counts: 已记住 {count} 个分享的文件，{waiting} 个待读，{failed} 个无法读取。
