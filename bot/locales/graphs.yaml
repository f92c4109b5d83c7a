about_kg:
  en: Ask this chat's knowledge graphs, or my memory as a graph.
  de: Die Wissensgraphen dieses Chats befragen, oder mein Gedächtnis als Graphen.
about_expert:
  en: List the experts, or choose one. In a group, a moderator chooses.
  de: Die Experten zeigen oder einen wählen. In einer Gruppe wählt ein Moderator.
graphs:
  en: |
    Graphs in this chat: {graphs}

    Ask in English, as in `kg what depends on Postgres?`, or name an operation, as in `kg impact_analysis Postgres depth=2`. A graph's name may come first.

    Operations: {operations}
  de: |
    Graphen in diesem Chat: {graphs}

    Frag auf Englisch, etwa `kg what depends on Postgres?`, oder nenne eine Operation, etwa `kg impact_analysis Postgres depth=2`. Davor kann der Name eines Graphen stehen.

    Operationen: {operations}
graph_cut:
  en: "Lines left out: {count}."
  de: "Ausgelassene Zeilen: {count}."
graph_next:
  en: "Next:\n{steps}"
  de: "Weiter mit:\n{steps}"
experts:
  en: "**expert** in this chat: {current}\n\nChoose one of these, or `default`:\n{experts}"
  de: "**expert** in diesem Chat: {current}\n\nWähle einen davon, oder `default`:\n{experts}"
no_experts:
  en: No expert is set up for this chat. My operator can add one in the config.
  de: Für diesen Chat ist kein Experte eingerichtet. Wer mich betreibt, kann in der Konfiguration einen anlegen.
