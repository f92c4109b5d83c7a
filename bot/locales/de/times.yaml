when_once: am {time} ({zone})
when_repeating: '{rhythm} ({zone}), als Nächstes am {time}'
rhythm_daily: täglich
rhythm_weekdays: werktags
rhythm_weekly: jeden {days}
rhythm_monthly: an Tag {days} des Monats
rhythm_last_day: am letzten Tag des Monats
rhythm_nth: am {places} {days} des Monats
rhythm_yearly: jedes Jahr am {date}
rhythm_dates: am {dates}
rhythm_if: '{rule}, wenn das ein {days} ist,'
rhythm_at: um {times}
rhythm_steps: von {first} bis {last} im Takt von {length}
rhythm_interval: alle {length}
rhythm_months: im {months}
rhythm_from: ab {date}
rhythm_until: bis {date}
rhythm_except: außer {dates}
place_1: ersten
place_2: zweiten
place_3: dritten
place_4: vierten
place_5: fünften
place_last: letzten
reminder_for_other: '⏰ Erinnerung für {other} von {name}: {text}'
reminder_set_for_other: 'Ich erinnere {other} {when}: „{text}“. Zum Löschen: `{at}reminders cancel {number}`'
offer_reminder_for_chat: 'Soll ich diesen Chat {when} erinnern: „{text}“? Antworte mit `ja` oder `nein`.'
offer_reminder_for_other: 'Soll ich {other} {when} erinnern: „{text}“? Antworte mit `ja` oder `nein`.'
remind_other_in_group: Andere kann ich nur in einer gemeinsamen Gruppe erinnern. Frag mich dort.
remind_other_closed: '{other} kann ich hier nicht erinnern.'
move_when: Wann? Ich konnte „{text}“ nicht als künftige Zeit lesen und habe nichts geändert.
move_repeating: >-
  Diese Erinnerung wiederholt sich. Nenn den ganzen neuen Rhythmus, etwa `{at}reminders move {number} jeden Freitag um 10`.
nothing_to_snooze: In den letzten {hours} Stunden kam hier keine Erinnerung für dich.
about_snooze: Die letzte Erinnerung später noch einmal senden
