about_kg: Die Wissensgraphen dieses Chats befragen, oder mein Gedächtnis als Graphen.
about_expert: Die Experten zeigen oder einen wählen. In einer Gruppe wählt ein Moderator.
graphs: |
  Graphen in diesem Chat: {graphs}

  Frag auf Englisch, etwa `kg what depends on Postgres?`, oder nenne eine Operation, etwa `kg impact_analysis Postgres depth=2`. Davor kann der Name eines Graphen stehen.

  Operationen: {operations}
graph_cut: "Ausgelassene Zeilen: {count}."
graph_next: "Weiter mit:\n{steps}"
experts: "**expert** in diesem Chat: {current}\n\nWähle einen davon, oder `default`:\n{experts}"
no_experts: Für diesen Chat ist kein Experte eingerichtet. Wer mich betreibt, kann in der Konfiguration einen anlegen.
