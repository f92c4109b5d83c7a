about_kg: Consultar os grafos de conhecimento deste chat, ou minha memória como grafo
about_expert: Ver os especialistas ou escolher um. Em um grupo, quem escolhe é um moderador
graphs: |-
  Grafos deste chat: {graphs}

  Pergunte em inglês, como em `kg what depends on Postgres?`, ou indique uma operação, como em `kg impact_analysis Postgres depth=2`. O nome de um grafo pode vir antes.

  Operações: {operations}
graph_cut: 'Linhas omitidas: {count}.'
graph_next: |-
  Para continuar:
  {steps}
experts: |-
  **expert** neste chat: {current}

  Escolha um destes, ou `default`:
  {experts}
no_experts: Este chat não tem nenhum especialista. Quem me administra pode adicionar um na configuração.
