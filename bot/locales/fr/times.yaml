when_once: le {time} ({zone})
when_repeating: '{rhythm} ({zone}), la prochaine fois le {time}'
rhythm_daily: tous les jours
rhythm_weekdays: en semaine
rhythm_weekly: chaque {days}
rhythm_monthly: le {days} de chaque mois
rhythm_last_day: le dernier jour du mois
rhythm_nth: le {places} {days} du mois
rhythm_yearly: chaque année le {date}
rhythm_dates: le {dates}
rhythm_if: '{rule}, si c’est un {days},'
rhythm_at: à {times}
rhythm_steps: de {first} à {last}, à {length} d’intervalle
rhythm_interval: à {length} d’intervalle
rhythm_months: en {months}
rhythm_from: à partir du {date}
rhythm_until: jusqu’au {date}
rhythm_except: sauf {dates}
place_1: premier
place_2: deuxième
place_3: troisième
place_4: quatrième
place_5: cinquième
place_last: dernier
reminder_for_other: '⏰ Rappel pour {other}, de la part de {name} : {text}'
reminder_set_for_other: >-
  Je le rappellerai à {other} {when} : « {text} ». Pour annuler : `{at}reminders cancel {number}`
offer_reminder_for_chat: 'Veux-tu un rappel dans cette discussion {when} : « {text} » ? Réponds par `oui` ou `non`.'
offer_reminder_for_other: 'Veux-tu que je le rappelle à {other} {when} : « {text} » ? Réponds par `oui` ou `non`.'
remind_other_in_group: >-
  Je ne peux envoyer un rappel à quelqu’un d’autre que dans un groupe que vous avez en commun. Demande-le-moi là-bas.
remind_other_closed: Je ne peux pas envoyer de rappel à {other} ici.
move_when: Quand ? Je n’ai pas pu lire « {text} » comme une date à venir, je n’ai donc rien changé.
move_repeating: >-
  Ce rappel se répète. Indique son nouvel horaire en entier, par exemple `{at}reminders move {number} chaque vendredi à
  10h`.
nothing_to_snooze: Tu n’as reçu aucun rappel ici ces {hours} dernières heures.
about_snooze: Reporter le dernier rappel
