offer_tool: |-
  Pour continuer, j’appellerais **{tool}** sur {server} en lui envoyant exactement ceci :

  {arguments}

  Envoie `{at}confirm` si tu es d’accord, ou `{at}cancel`.
tool_confirmed: J’appelle {tool} sur {server}.
tool_unseen: Je ne t’ai pas encore montré cet appel. Confirme-le une fois que tu l’auras lu.
tool_withdrawn: >-
  Cet appel s’appuyait sur quelque chose que j’ai oublié depuis, je ne le ferai donc pas. Redemande-le-moi.
tool_done: '*{tool} sur {server} a été exécuté.*'
tool_failed: '*{tool} sur {server} a renvoyé une erreur.*'
tool_unsent: '*{tool} sur {server} n’a pas été exécuté : {cause}.*'
tool_unknown: >-
  *Je ne sais pas si {tool} sur {server} a pris effet : {cause}. Je ne le relancerai pas, vérifie donc sur place.*
tool_server_down: '*Je n’ai pas accès aux outils de {server} pour le moment.*'
alert_tool_server: >-
  Le serveur d’outils {server} n’a pas pu démarrer : {cause}. Je continue d’essayer. `kith doctor` en dit plus.
status_tools: 'Outils de {name} : {state}'
tools_running: en service
tools_starting: en cours de démarrage
tools_idle: pas encore sollicités
tools_failing: en échec ({cause})
why_call: '{tool} sur {server} : {state} {arguments}'
call_approved: en attente
call_running: en cours
call_done: terminé
call_failed: erreur
call_unsent: non exécuté
call_unknown: résultat inconnu
about_websearch: M’autoriser ou non à chercher sur le web pour cette discussion
websearch_is_on: Je peux chercher sur le web ici. `{at}websearch off` y met fin.
websearch_is_off: Je ne cherche pas sur le web ici. Un propriétaire peut l’autoriser avec `{at}websearch on`.
websearch_announced: >-
  Désormais, je peux chercher sur le web pour vous répondre. Ces recherches, effectuées par {providers}, peuvent
  contenir des mots de vos questions et de ce dont je me souviens à leur sujet. Un propriétaire peut y mettre fin avec
  `{at}websearch off`.
websearch_needs_provider: Seuls Claude et Gemini peuvent chercher sur le web, et aucun des deux n’est configuré.
web_sources: 'Sur le web : {links}'
web_not_searched: '*Le modèle qui a répondu ne peut pas chercher sur le web.*'
