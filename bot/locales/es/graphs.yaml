about_kg: Consultar los grafos de conocimiento de este chat, o mi memoria como grafo
about_expert: Ver los expertos o elegir uno. En un grupo, elige un moderador
graphs: |-
  Grafos de este chat: {graphs}

  Pregunta en inglés, como en `kg what depends on Postgres?`, o indica una operación, como en `kg impact_analysis Postgres depth=2`. Puedes poner antes el nombre de un grafo.

  Operaciones: {operations}
graph_cut: 'Líneas omitidas: {count}.'
graph_next: |-
  Para seguir:
  {steps}
experts: |-
  **expert** en este chat: {current}

  Elige uno de estos, o `default`:
  {experts}
no_experts: Este chat no tiene ningún experto. Quien me administra puede añadir uno en la configuración.
