about_catchup: Apprendre en privé ce que tu as manqué
about_summary: Résumer ce fil
about_digest: Voir, programmer ou supprimer les récaps de cette discussion
about_remind: Créer un rappel pour toi, pour quelqu’un d’autre ou pour la discussion
about_reminders: Voir, déplacer ou annuler des rappels
digest_title: Récap
catchup_title: Ce que tu as manqué
summary_title: Résumé
digest_messages: '{count:one=# message|other=# messages}'
digest_cut: seulement les {count} derniers messages
digest_some: ({shown} sur {count})
digest_with: '{count:one=# message|other=# messages} avec {names}'
digest_changes: Ce qui a changé
digest_news: Nouvelles
digest_overdue: En retard
digest_was: 'Avant : {text}'
digest_topics: Sujets
digest_decisions: Décisions
digest_commitments: Engagements
digest_questions: Toujours sans réponse
digest_links: Liens
catchup_quiet: Rien de notable n’a été dit depuis le {time}.
catchup_nowhere: Je ne peux confirmer ton accès à aucun groupe, il n’y a donc rien à rattraper.
summary_quiet: Il n’y a encore rien à résumer ici.
digest_set: 'Le récap `{number}` est programmé : {what}. S’il ne se passe rien, je n’envoie rien.'
digest_how: >-
  Programme-le ainsi : `digest tous les jours 08:30 Europe/Paris`, `digest en semaine 9:00 in all` ou `digest chaque
  vendredi 16:00: surtout les mises en production`.
digest_not_set: Je n’ai rien programmé. {cause} {how} `{at}catchup` te donne un récap tout de suite.
digest_too_often: Un récap peut arriver une fois par heure au plus.
schedule_unreadable: « {text} » n’est pas un horaire.
schedule_out_of_range: À la place de « {text} », un horaire accepte de {lowest} à {highest}.
schedule_never: Cette date n’arrive jamais.
digest_covers: couvre {chats}
digest_playbook: playbook {name}
digest_cannot_hear: Je ne connais aucun groupe nommé {name} qui soit accessible d’ici.
digests: |-
  Récaps de cette discussion :
  {items}
no_digests: Cette discussion n’a aucun récap programmé.
which_digest: >-
  Lequel ? `digest` affiche ceux de cette discussion avec leur numéro ; écris ensuite `digest remove NUMÉRO`.
digest_removed: Le récap `{number}` est supprimé.
digest_is_configured: >-
  Ce récap est défini dans ma configuration : seule la personne qui m’administre peut le supprimer.
too_many_digests: Une discussion peut avoir {limit} récaps. Supprimes-en un d’abord.
no_such_playbook: Il n’existe aucun playbook nommé {name}.
only_on_the_platform: >-
  Je n’ai rien programmé, car ce serait publié au nom de quelqu’un. Demande-le dans la discussion elle-même.
no_platform_here: >-
  Ici, je ne peux pas écrire de moi-même, je n’ai donc rien programmé. Les rappels et les récaps programmés nécessitent
  Telegram, Discord ou Slack.
reminder: '⏰ Rappel : {text}'
reminder_for_chat: '⏰ Rappel de la part de {name} : {text}'
reminder_late: C’était prévu le {time}, mais je n’ai pas pu l’envoyer à ce moment-là.
reminder_set: 'Je te le rappellerai {when} : « {text} ». Pour annuler : `{at}reminders cancel {number}`'
reminder_set_for_chat: 'Je le rappellerai ici {when} : « {text} ». Pour annuler : `{at}reminders cancel {number}`'
offer_reminder: 'Veux-tu un rappel {when} : « {text} » ? Réponds par `oui` ou `non`.'
remind_when: >-
  Quand ? Je n’ai pas pu lire en entier une date à venir, je n’ai donc rien programmé. Redemande, par exemple :
  `rappelle-moi vendredi à 9h de renouveler le certificat`.
message_of: le message du {time}
remind_of_what: >-
  Te rappeler quoi ? Redemande en le précisant, par exemple : `rappelle-moi dans 20 minutes de sortir le linge`.
reminder_too_often: Un rappel peut se répéter toutes les {minutes} minutes au plus.
reminder_too_far: Un rappel peut être programmé {years} ans à l’avance au plus.
too_many_reminders: >-
  La limite de {limit} rappels est atteinte. `reminders` les affiche, pour que tu puisses en annuler un.
reminders: |-
  Rappels :
  {items}

  Pour en annuler un : `{at}reminders cancel NUMÉRO`
no_reminders: Tu n’as aucun rappel ici.
no_such_reminder: Tu n’as pas ce rappel ici. `reminders` les affiche.
reminders_cancelled: 'Annulé : rappel {numbers}.'
run_none: pas encore exécuté
run_last: dernière fois le {time}, {outcome}
run_writing: en cours de rédaction
run_sending: en attente d’acceptation par la plateforme
run_delivered: envoyé
run_quiet: rien à signaler, donc aucun envoi
run_missed: manqué
run_skipped: 'ignoré : {cause}'
run_failed: '**échec** : {cause}'
a_direct_chat: une discussion privée
status_schedules: 'Récaps : {digests}. Rappels : {reminders}.'
status_digest: 'Récap {number} dans {chat} : {when} ; {last}'
status_failed_digest: 'Le récap {number} dans {chat} a échoué le {time} : {cause}'
status_failed_reminder: 'Le rappel {number} dans {chat} a échoué le {time} : {cause}'
alert_digest: |-
  Le récap {number} pour {chat} n’a pas été envoyé : {cause}
  Le prochain couvrira aussi cette période.
