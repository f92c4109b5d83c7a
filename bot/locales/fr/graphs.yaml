about_kg: Interroger les graphes de connaissances d’ici, ou ma mémoire sous forme de graphe
about_expert: Voir les experts ou en choisir un. Dans un groupe, c’est un modérateur qui choisit
graphs: |-
  Graphes de cette discussion : {graphs}

  Pose ta question en anglais, comme `kg what depends on Postgres?`, ou nomme une opération, comme `kg impact_analysis Postgres depth=2`. Tu peux commencer par le nom d’un graphe.

  Opérations : {operations}
graph_cut: 'Lignes omises : {count}.'
graph_next: |-
  Pour continuer :
  {steps}
experts: |-
  **expert** dans cette discussion : {current}

  Choisis parmi ceux-ci, ou `default` :
  {experts}
no_experts: >-
  Aucun expert n’est configuré pour cette discussion. La personne qui m’administre peut en ajouter un dans la
  configuration.
