about_kg: 查询本聊天的知识图谱，或以图谱方式查询我的记忆
about_expert: 查看或选择专家；在群里由管理员选择
graphs: |-
  本聊天的图谱：{graphs}

  请用英文提问，如 `kg what depends on Postgres?`，或指定操作，如 `kg impact_analysis Postgres depth=2`。可以在最前面写上图谱名称。

  可用操作：{operations}
graph_cut: 已省略 {count} 行。
graph_next: |-
  下一步：
  {steps}
experts: |-
  本聊天的 **expert** 设置：{current}

  请从下面选一个，或选 `default`：
  {experts}
no_experts: 本聊天没有配置专家。运维人员可以在配置中添加。
