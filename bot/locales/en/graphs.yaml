about_kg: Ask this chat's knowledge graphs, or my memory as a graph.
about_expert: List the experts, or choose one. In a group, a moderator chooses.
graphs: |
  Graphs in this chat: {graphs}

  Ask in English, as in `kg what depends on Postgres?`, or name an operation, as in `kg impact_analysis Postgres depth=2`. A graph's name may come first.

  Operations: {operations}
graph_cut: "Lines left out: {count}."
graph_next: "Next:\n{steps}"
experts: "**expert** in this chat: {current}\n\nChoose one of these, or `default`:\n{experts}"
no_experts: No expert is set up for this chat. My operator can add one in the config.
