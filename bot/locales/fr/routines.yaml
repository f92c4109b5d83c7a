about_routine: 'Me confier une tâche régulière : `routine chaque lundi à 9h, liste les retards`'
about_watch: Recevoir une alerte privée quand certains mots apparaissent dans une discussion que tu peux lire
routine_how: >-
  Indique un horaire récurrent, une virgule, puis quoi faire : `{at}routine chaque lundi à 9h, liste les retards`.
routine_needs_model: Une routine nécessite un modèle, et aucun n’est configuré. Les récaps et les rappels s’en passent.
routine_too_often: Une routine peut s’exécuter une fois par heure au plus.
too_many_routine: Cette discussion a déjà ses {limit} routines. `{at}routine remove NUMÉRO` libère une place.
too_many_watch: Tu as déjà tes {limit} alertes. `{at}watch remove NUMÉRO` libère une place.
offer_routine: 'Veux-tu que je fasse ceci ici {when} : « {text} » ? Envoie `{at}confirm` ou `{at}cancel`.'
routine_set: >-
  La routine {number} est programmée : {when}. S’il n’y a rien à dire, je n’écris pas. `{at}routine remove {number}` y
  met fin.
routine_heading: '*Routine : {text}*'
routines: |-
  Routines de cette discussion :
  {items}
no_routines: >-
  Il n’y a aucune routine ici. Un modérateur peut en créer une : `{at}routine chaque lundi à 9h, liste les retards`.
routines_removed: La routine {number} est supprimée.
watch_set: >-
  Je te préviendrai en privé quand quelqu’un mentionnera « {text} » dans une discussion que tu peux lire, au plus toutes
  les 30 minutes. `{at}watch remove {number}` y met fin.
watch_needs_direct: >-
  Les alertes arrivent en privé, et je ne peux pas t’écrire. Écris-moi d’abord, ou demande l’accès à un propriétaire.
watch_news: |-
  Il a été question de « {text} » {count} fois :
  {items}

  `watch remove {number}` met fin à cette alerte.
watches: |-
  Tes alertes :
  {items}
no_watches: Tu n’as aucune alerte. `{at}watch MOTS` en crée une.
watches_removed: L’alerte {number} est supprimée.
status_failed_routine: 'La routine {number} de {chat} a échoué le {time} : {cause}'
status_failed_watch: 'L’alerte {number} a échoué le {time} : {cause}'
scheduled_words: '{text} (programmé)'
which_to_remove: "Je ne sais pas de quoi il s’agit, donc rien n’est supprimé. Il me faut `{at}{name} remove` suivi du numéro."
