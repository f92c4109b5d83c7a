about_decisions: Voir ce qui a été décidé, et ce que cela a remplacé
about_topic: Voir où en est un sujet, et comment on en est arrivé là
about_questions: Voir ce qui est resté sans réponse
about_who: Savoir qui a répondu sur un sujet
about_list: Voir une liste, y ajouter ou en retirer quelque chose
about_correct: Remplacer une entrée par tes propres mots
about_close: Clore une entrée qui n’est plus valable
about_reopen: Rouvrir une entrée close par erreur
about_split: Faire d’une entrée et de ses suites un sujet à part
about_merge: Réunir les sujets de deux entrées
about_record: Savoir si le registre est tenu ici ; un propriétaire l’active ou le désactive
record_announced: >-
  Désormais, je tiens un registre des décisions, des tâches et des questions ouvertes de cette discussion. Pour cela,
  {providers} lit les échanges une fois le calme revenu, en commençant par les sept derniers jours, qu’ils me soient
  adressés ou non. `{at}decisions`, `{at}topic` et `{at}todo` affichent le registre. `{at}optout` en exclut tes
  messages, et un propriétaire y met fin avec `{at}record off`.
record_ended: Je n’envoie plus les échanges d’ici à un modèle pour le registre. Ce qu’il contient déjà est conservé.
record_switched_on: 'Le registre est activé. Discussions où je viens de l’annoncer : {count}.'
record_switched_off: 'Le registre est désactivé. Discussions où je viens de le signaler : {count}.'
record_is_on: 'Le registre est activé ici. Entrées : {count}.'
record_is_off: 'Le registre est désactivé ici. Entrées : {count}. Un propriétaire l’active avec `{at}record on`.'
record_needs_model: Le registre nécessite un modèle, et je n’en ai pas.
record_would_help: Je relève bien plus de choses là où un propriétaire a envoyé `{at}record on`.
record_no_entry: Je ne connais pas d’entrée {entry} ici.
record_not_yours: >-
  Seuls la personne concernée, celle qui l’a dit ou un modérateur de sa discussion peuvent modifier {entry}.
record_not_asked: '{entry} n’est pas une tâche qu’on t’a demandée.'
record_not_correctable: >-
  L’entrée {entry} est close ou figure sur une liste. Corrige celle qui l’a remplacée, ou retire-la et ajoute-la de
  nouveau.
record_opted_out: Je ne peux rien noter pour une personne qui a demandé à rester à l’écart.
record_length: Il faut un texte, de {limit} caractères au plus.
record_too_many: Indique entre 1 et {limit} éléments à la fois.
record_full: Cette discussion a déjà {limit} tâches et éléments en cours. Commence par en clore quelques-uns.
record_taken_back: Ce message a été oublié, je ne note donc rien.
entry_replaced: remplacée
entry_done: faite
entry_answered: résolue
entry_dropped: abandonnée
entry_lapsed: sans nouvelles depuis longtemps
entry_corrected: 'Corrigé : {item}'
entry_now: 'Voici ce qu’il en est : {item}'
decisions: 'Décisions :'
no_decisions: Je ne connais aucune décision de ce genre.
topics: 'Derniers sujets :'
topic_earlier: 'Comment on en est arrivé là :'
topic_near: 'Sujets proches :'
topic_more: 'Entrées non affichées : {count}.'
topic_now: |-
  Voici où en est le sujet :

  {topic}
topic_from_facts: 'Ce sujet n’est pas dans le registre. Voici ce qui s’en approche le plus :'
no_topic: Je ne connais pas ce sujet.
questions: 'Toujours sans réponse :'
no_questions: Je ne connais aucune question sans réponse ici.
who_answered: 'Ces personnes ont répondu ou tranché à ce sujet :'
who_wrote: 'Ces personnes ont écrit à ce sujet :'
no_helper: À ma connaissance, personne n’a répondu à ce sujet.
tasks: 'Engagements en cours :'
tasks_how: '`{at}done NUMÉRO` en clôt un.'
tasks_lapsed: "Non affichés, car personne n’en a parlé récemment : {number}. `{at}todo all` les liste, et `{at}reopen` en garde un."
overdue: '**en retard depuis le {day}**'
task_added: 'C’est noté : {item}'
task_asked: demandée à {names}, pas encore acceptée
task_proposed: '{item} {name} peut l’accepter avec `{at}todo take {entry}` ou la refuser avec `{at}todo drop {entry}`.'
task_accepted: 'Acceptée : {item}'
task_dropped: 'Abandonnée : {item}'
task_for_other_in_group: >-
  Personne d’autre ne lit cette discussion. Demande-le-lui dans un groupe que vous avez en commun.
lists: |-
  Listes :

  {items}

  `{at}list NOM` en affiche une.
list_size: '{name} : {count}'
no_lists: Il n’y a aucune liste ici. « Ajoute du lait à la liste de courses » en commence une.
list: |-
  **{name}**

  {items}

  {more}
list_added: 'Ajouté à la liste **{name}** : {items}'
list_removed: 'Retiré de la liste **{name}** : {items}'
list_has_that: C’est déjà sur la liste **{name}**.
list_which: >-
  Je ne vois pas à quel élément correspond « {item} », je n’ai donc rien retiré. `{at}list {name}` les affiche.
offer_changes: |-
  Veux-tu que je fasse ceci ?

  {items}

  Réponds par `oui` ou `non`, ou par `confirm` suivi des numéros voulus.
change_add_task: 'Ajouter une tâche pour {name} : « {text} »'
change_add_item: Ajouter « {text} » à la liste « {list} »
change_close: Clore « {was} »
change_reopen: Rouvrir « {was} »
change_correct: Remplacer « {was} » par « {text} »
change_refused: 'Non effectué : {cause}'
changes_made: |-
  Voici où en sont les choses :

  {items}
