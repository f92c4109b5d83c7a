usage_of: 'Écris-le ainsi : {form}'
unknown_command: Je n’ai pas de commande {name}. {cure}
help_lists_them: '`{at}help` en donne la liste.'
needs_moderator: Seul un modérateur peut faire cela.
needs_owner: Seul un propriétaire peut faire cela.
only_direct: Cela ne fonctionne qu’en message privé avec moi.
only_groups: Cela ne fonctionne que dans un groupe.
not_delivered: >-
  Cette réponse est privée, et je ne peux pas t’écrire directement. Ouvre une discussion privée avec moi, puis
  redemande.
which_person: Je ne vois pas qui est {name}. Mentionne cette personne ou réponds à l’un de ses messages.
which_group: Je ne trouve pas de groupe unique nommé {name}. Utilise son identifiant, tel que l’affiche `access`.
nothing_to_confirm: Rien n’attend ta confirmation.
cancelled: Annulé. Rien n’a changé.
remembered: Je m’en souviendrai.
no_memories: Je n’ai aucune information de ce genre ici.
memories: |-
  Ce que je sais :

  {items}

  {more}
more_memories: Et {count} de plus. `{at}memories MOTS` permet de filtrer.
no_answer_yet: Il n’y a ici aucune réponse de ma part à expliquer.
why: |-
  Cette réponse s’appuyait sur la conversation et sur ces souvenirs (✔ cité) :

  {items}

  Modèle : {model}. Playbooks : {playbooks}.
nothing_recalled: Aucun.
more_recalled: 'Autres messages, moins déterminants : {count}.'
pinned: 'Épinglé : {item}'
unpinned: 'Désépinglé : {item}'
fresh_start: Nouvelle conversation. Je me souviens toujours des précédentes.
nothing_to_stop: Je ne suis pas en train de t’écrire.
will_forget: |-
  Je vais oublier ces messages, les informations qui en viennent et tout ce que j’ai écrit à partir d’eux :

  {items}

  {more} Envoie `{at}confirm` dans les dix minutes, `{at}confirm 1 2` pour n’en choisir que certains, ou `{at}cancel`.
more_to_forget: Il reste {count:one=# autre résultat|other=# autres résultats} ; redemande ensuite.
will_forget_reply: Je vais oublier cette réponse. Envoie `{at}confirm` dans les dix minutes, ou `{at}cancel`.
will_forget_you: >-
  Je vais oublier tous tes messages dans toutes les discussions, les informations sur toi avec leurs sources, et tout ce
  que j’ai écrit à partir de là. C’est irréversible. Envoie `{at}confirm` dans les dix minutes, ou `{at}cancel`.
not_yours: >-
  Tu peux me faire oublier tes propres mots et ce qui te concerne. Pour ceux des autres, demande à un modérateur.
no_such_number: Ce numéro n’est pas dans la liste.
forgotten: >-
  C’est oublié (messages : {count}). D’ici dix minutes, cela aura aussi disparu de mes fichiers. La copie de la
  plateforme demeure, ainsi que les sauvegardes jusqu’à leur expiration.
exported: 'Voici ce que je garde sur toi (messages : {messages}, informations : {facts}).'
exported_in_part: >-
  Voici ce qui tient dans un fichier (messages : {messages}, informations : {facts}). La personne qui m’administre peut
  te donner le reste avec `kith memory export`.
opted_out: >-
  Désormais, je ne garde ni n’importe tes messages, je n’y réponds pas et tu ne figures plus dans les récaps. `forgetme`
  efface ce que j’ai déjà, et `{at}optin` annule ce choix.
opted_in: Désormais, je garde tes messages et j’y réponds.
link_code: >-
  Dans les dix minutes, envoie-moi ceci en privé depuis ton autre compte : `link` {code}. Ne le donne à personne.
link_wrong: Ce code est incorrect ou a expiré. Envoie `link` pour en obtenir un autre.
link_confirm: >-
  Lier ce compte à {account} ? Chacun aurait alors accès, en privé, à tout ce que l’autre peut entendre. Si c’est bien
  le tien, envoie `{at}confirm` ; sinon, `{at}cancel`.
link_other_side: Confirme maintenant depuis l’autre compte.
linked: Ce compte est maintenant lié à {account}. `unlink` défait ce lien.
unlinked: Ce compte est de nouveau indépendant.
not_linked: Ce compte n’est lié à aucun autre.
more_to_do: Et {count} de plus.
due: '**échéance : {day}**'
nothing_to_do: Je ne connais aucun engagement en cours ici.
which_commitment: Je ne vois pas de quel engagement tu parles. `{at}todo` les affiche avec leur numéro.
closed: 'Fait : {item}'
setting: '**{name}** dans cette discussion : {value}'
choices: 'Choix possibles : {choices} ; ou `default`.'
too_long: Cela dépasse {limit} caractères.
timezones: 'Ton fuseau horaire : {own}. Celui de cette discussion : {chat}.'
own_timezone: 'Ton fuseau horaire : {zone}'
no_such_zone: Je ne connais pas de fuseau horaire nommé {name}. {cure}
backfill_started: Je lis l’historique de cette discussion depuis le {day}. Je préviendrai quand j’aurai fini.
backfill_done: 'J’ai lu l’historique de cette discussion (messages : {count}).'
backfill_refused: >-
  La plateforme ne me laisse pas lire l’historique de cette discussion. La personne qui m’administre peut importer un
  export avec `kith import`.
amount: '{tokens} tokens, {cost} $'
amount_in_part: '{tokens} tokens, {cost} $ et une part au prix inconnu'
amount_unknown: '{tokens} tokens, coût inconnu'
usage: |-
  Cette discussion, ce mois-ci : {total}

  {items}
usage_line: '{name} : {amount}'
spending: 'Toutes les discussions, aujourd’hui : {today} ({daily} du plafond). Ce mois-ci : {month} ({monthly}).'
status_up: '{name} : connecté'
status_elsewhere: '{name} : utilisé par un autre processus'
status_down: '{name} : **hors service**, {cause}'
status_models: 'Modèles : {models}'
status_queue: '{name} : {waiting} en attente, {failed} en échec'
status_failure: 'Échec sur {name}, {time} : {cause}'
did_you_mean: Voulais-tu dire {name} ?
zone_how: Indique un fuseau comme Europe/Paris, ou la ville qui donne son nom au tien, comme Dakar ou Toronto.
since_when: Depuis quand ? Écris par exemple 12h, 3j, 2 semaines, hier ou depuis lundi.
nothing_to_forget: >-
  Aucun message dont je peux me souvenir ici ne contient tous ces mots : je n’ai donc rien oublié. Essaie avec moins de
  mots, ou réponds au message avec `{at}forget`. `{at}forgetme` efface tous les tiens.
forgotten_reply: >-
  J’ai oublié cette réponse. La copie de la plateforme demeure, ainsi que les sauvegardes jusqu’à leur expiration.
