about_catchup: Mir privat sagen, was ich verpasst habe
about_summary: Diesen Thread zusammenfassen
about_digest: Zusammenfassungen dieses Chats auflisten, planen oder entfernen
about_remind: Eine Erinnerung für dich, andere oder den Chat stellen
about_reminders: Erinnerungen auflisten, verschieben oder löschen
digest_title: Überblick
catchup_title: Was du verpasst hast
summary_title: Zusammenfassung
digest_messages: '{count:one=# Nachricht|other=# Nachrichten}'
digest_cut: nur die letzten {count} Nachrichten
digest_some: ({shown} von {count})
digest_with: '{count:one=# Nachricht|other=# Nachrichten} mit {names}'
digest_changes: Was sich geändert hat
digest_news: Neuigkeiten
digest_overdue: Überfällig
digest_was: 'Vorher: {text}'
digest_topics: Themen
digest_decisions: Entscheidungen
digest_commitments: Zusagen
digest_questions: Noch unbeantwortet
digest_links: Links
catchup_quiet: Seit {time} wurde nichts Nennenswertes gesagt.
catchup_nowhere: Ich kenne keine Gruppe, die du nachweislich lesen darfst, also gibt es nichts nachzuholen.
summary_quiet: Hier gibt es noch nichts zusammenzufassen.
digest_set: 'Überblick `{number}` ist geplant: {what}. War nichts los, kommt auch nichts.'
digest_how: >-
  So planst du einen: `digest täglich 08:30 Europe/Berlin`, `digest werktags 9:00 in allen` oder `digest wöchentlich
  fr 16:00: vor allem Releases`.
digest_not_set: Ich habe nichts geplant. {cause} {how} `{at}catchup` gibt dir sofort einen Überblick.
digest_too_often: Ein Überblick kommt höchstens einmal pro Stunde.
schedule_unreadable: „{text}“ ist kein Zeitplan.
schedule_out_of_range: Wo „{text}“ steht, sind {lowest} bis {highest} möglich.
schedule_never: Dieses Datum kommt nie.
digest_covers: aus {chats}
digest_playbook: Playbook {name}
digest_cannot_hear: Ich kenne keine Gruppe namens {name}, die hier gehört werden darf.
digests: |-
  Überblicke in diesem Chat:
  {items}
no_digests: Dieser Chat hat keinen Überblick.
which_digest: Welchen? `digest` listet die dieses Chats mit Nummern auf; schreib dann `digest remove NUMMER`.
digest_removed: Überblick `{number}` ist entfernt.
digest_is_configured: Dieser Überblick steht in meiner Konfiguration, also kann ihn nur mein Betreiber entfernen.
too_many_digests: Ein Chat kann {limit} Überblicke haben. Entferne zuerst einen.
no_such_playbook: Es gibt kein Playbook namens {name}.
only_on_the_platform: >-
  Nichts ist geplant, denn es würde in jemandes Namen gepostet. Bitte im Chat selbst darum.
no_platform_here: >-
  Hier kann ich nicht von mir aus schreiben, also ist nichts geplant. Erinnerungen und geplante Überblicke brauchen
  Telegram, Discord oder Slack.
reminder: '⏰ Erinnerung: {text}'
reminder_for_chat: '⏰ Erinnerung von {name}: {text}'
reminder_late: Das war {time} fällig, aber da konnte ich es nicht senden.
reminder_set: 'Ich erinnere dich {when}: „{text}“. Zum Löschen: `{at}reminders cancel {number}`'
reminder_set_for_chat: 'Ich erinnere diesen Chat {when}: „{text}“. Zum Löschen: `{at}reminders cancel {number}`'
offer_reminder: 'Soll ich dich {when} erinnern: „{text}“? Antworte mit `ja` oder `nein`.'
remind_when: >-
  Wann? Ich konnte keine künftige Zeit ganz lesen und habe nichts gestellt. Frag noch einmal, etwa `erinnere mich am Freitag
  um 9 an das Zertifikat`.
message_of: die Nachricht vom {time}
remind_of_what: Woran? Frag noch einmal, etwa `erinnere mich in 20 Minuten an den Build`.
reminder_too_often: Eine Erinnerung kann sich höchstens alle {minutes} Minuten wiederholen.
reminder_too_far: Eine Erinnerung kann höchstens {years} Jahre in der Zukunft liegen.
too_many_reminders: Die Grenze von {limit} Erinnerungen ist erreicht. `reminders` listet sie auf, damit du eine löschen kannst.
reminders: |-
  Erinnerungen:
  {items}

  Zum Löschen: `{at}reminders cancel NUMMER`
no_reminders: Du hast hier keine Erinnerungen.
no_such_reminder: So eine Erinnerung hast du hier nicht. `reminders` listet sie auf.
reminders_cancelled: 'Gelöscht: Erinnerung {numbers}.'
run_none: noch nicht gelaufen
run_last: zuletzt {time}, {outcome}
run_writing: wird geschrieben
run_sending: wartet auf die Plattform
run_delivered: zugestellt
run_quiet: nichts los, daher nichts gesendet
run_missed: verpasst
run_skipped: 'übersprungen: {cause}'
run_failed: '**fehlgeschlagen**: {cause}'
a_direct_chat: einem Direktchat
status_schedules: 'Überblicke: {digests}. Erinnerungen: {reminders}.'
status_digest: 'Überblick {number} in {chat}: {when}; {last}'
status_failed_digest: 'Überblick {number} in {chat} fehlgeschlagen, {time}: {cause}'
status_failed_reminder: 'Erinnerung {number} in {chat} fehlgeschlagen, {time}: {cause}'
alert_digest: |-
  Überblick {number} für {chat} wurde nicht zugestellt: {cause}
  Der nächste deckt diesen Zeitraum mit ab.
