about_catchup:
  en: Tell me privately what I missed
  de: Mir privat sagen, was ich verpasst habe
about_summary:
  en: Sum up this thread
  de: Diesen Thread zusammenfassen
about_digest:
  en: List, schedule or remove this chat's digests
  de: Zusammenfassungen dieses Chats auflisten, planen oder entfernen
about_remind:
  en: Set a reminder for you or for the chat
  de: Eine Erinnerung für dich oder den Chat stellen
about_reminders:
  en: List or cancel reminders
  de: Erinnerungen auflisten oder löschen
digest_title:
  en: Digest
  de: Überblick
catchup_title:
  en: What you missed
  de: Was du verpasst hast
summary_title:
  en: Summary
  de: Zusammenfassung
digest_one_message:
  en: 1 message
  de: 1 Nachricht
digest_messages:
  en: '{count} messages'
  de: '{count} Nachrichten'
digest_cut:
  en: only the last {count} messages
  de: nur die letzten {count} Nachrichten
digest_some:
  en: ({shown} of {count})
  de: ({shown} von {count})
digest_with:
  en: '{count} messages with {names}'
  de: '{count} Nachrichten mit {names}'
digest_topics:
  en: Topics
  de: Themen
digest_decisions:
  en: Decisions
  de: Entscheidungen
digest_commitments:
  en: Commitments
  de: Zusagen
digest_questions:
  en: Still unanswered
  de: Noch unbeantwortet
digest_links:
  en: Links
  de: Links
catchup_quiet:
  en: Nothing of note has been said since {time}.
  de: Seit {time} wurde nichts Nennenswertes gesagt.
catchup_nowhere:
  en: I know of no group that I can confirm you may read, so there is nothing to catch up on.
  de: Ich kenne keine Gruppe, die du nachweislich lesen darfst, also gibt es nichts nachzuholen.
summary_quiet:
  en: There is nothing here to sum up yet.
  de: Hier gibt es noch nichts zusammenzufassen.
digest_set:
  en: 'Digest `{number}` is set: {what}. A quiet period sends nothing.'
  de: 'Überblick `{number}` ist geplant: {what}. War nichts los, kommt auch nichts.'
digest_how:
  en: >-
    Set one like this: `digest daily 08:30 Europe/Berlin`, `digest weekdays 9:00 in all` or `digest weekly fri 16:00:
    focus on releases`.
  de: >-
    So planst du einen: `digest täglich 08:30 Europe/Berlin`, `digest werktags 9:00 in allen` oder `digest wöchentlich
    fr 16:00: vor allem Releases`.
digest_not_set:
  en: I have scheduled nothing. {cause} {how} `{at}catchup` gives you a digest now.
  de: Ich habe nichts geplant. {cause} {how} `{at}catchup` gibt dir sofort einen Überblick.
digest_too_often:
  en: A digest can come once an hour at most.
  de: Ein Überblick kommt höchstens einmal pro Stunde.
schedule_unreadable:
  en: “{text}” is not a schedule.
  de: „{text}“ ist kein Zeitplan.
schedule_out_of_range:
  en: Where it says “{text}”, a schedule takes {lowest} to {highest}.
  de: Wo „{text}“ steht, sind {lowest} bis {highest} möglich.
schedule_never:
  en: That date never comes.
  de: Dieses Datum kommt nie.
digest_covers:
  en: covering {chats}
  de: aus {chats}
digest_playbook:
  en: playbook {name}
  de: Playbook {name}
digest_cannot_hear:
  en: I know no group called {name} that may be heard here.
  de: Ich kenne keine Gruppe namens {name}, die hier gehört werden darf.
digests:
  en: |-
    Digests in this chat:
    {items}
  de: |-
    Überblicke in diesem Chat:
    {items}
no_digests:
  en: This chat has no digest.
  de: Dieser Chat hat keinen Überblick.
which_digest:
  en: Which one? `digest` lists this chat's with their numbers; then write `digest remove NUMBER`.
  de: Welchen? `digest` listet die dieses Chats mit Nummern auf; schreib dann `digest remove NUMMER`.
digest_removed:
  en: Digest `{number}` is removed.
  de: Überblick `{number}` ist entfernt.
digest_is_configured:
  en: That digest is set in my config, so only my operator can remove it.
  de: Dieser Überblick steht in meiner Konfiguration, also kann ihn nur mein Betreiber entfernen.
too_many_digests:
  en: A chat can have {limit} digests. Remove one first.
  de: Ein Chat kann {limit} Überblicke haben. Entferne zuerst einen.
no_such_playbook:
  en: There is no playbook called {name}.
  de: Es gibt kein Playbook namens {name}.
no_platform_here:
  en: >-
    I can't write here unasked, so nothing is set. Reminders and scheduled digests need Telegram, Discord or Slack.
  de: >-
    Hier kann ich nicht von mir aus schreiben, also ist nichts geplant. Erinnerungen und geplante Überblicke brauchen
    Telegram, Discord oder Slack.
reminder:
  en: '⏰ Reminder: {text}'
  de: '⏰ Erinnerung: {text}'
reminder_for_chat:
  en: '⏰ Reminder from {name}: {text}'
  de: '⏰ Erinnerung von {name}: {text}'
reminder_late:
  en: This was due {time}, when I couldn't send it.
  de: Das war {time} fällig, aber da konnte ich es nicht senden.
reminder_set:
  en: 'I''ll remind you {when}: “{text}”. To cancel: `{at}reminders cancel {number}`'
  de: 'Ich erinnere dich {when}: „{text}“. Zum Löschen: `{at}reminders cancel {number}`'
reminder_set_for_chat:
  en: 'I''ll remind this chat {when}: “{text}”. To cancel: `{at}reminders cancel {number}`'
  de: 'Ich erinnere diesen Chat {when}: „{text}“. Zum Löschen: `{at}reminders cancel {number}`'
offer_reminder:
  en: 'Shall I remind you {when}: “{text}”? Reply with `yes` or `no`.'
  de: 'Soll ich dich {when} erinnern: „{text}“? Antworte mit `ja` oder `nein`.'
remind_when:
  en: >-
    When? I found no time in that which is still to come. Ask again with one, like `remind me on Friday at 9 to renew
    the certificate`.
  de: >-
    Wann? Ich habe darin keine Zeit gefunden, die noch kommt. Frag noch einmal mit einer, etwa `erinnere mich am Freitag
    um 9 an das Zertifikat`.
message_of:
  en: the message of {time}
  de: die Nachricht vom {time}
remind_of_what:
  en: Of what? Ask again with it, like `remind me in 20 minutes to check the build`.
  de: Woran? Frag noch einmal, etwa `erinnere mich in 20 Minuten an den Build`.
reminder_too_often:
  en: A reminder can repeat every {minutes} minutes at most.
  de: Eine Erinnerung kann sich höchstens alle {minutes} Minuten wiederholen.
reminder_too_far:
  en: A reminder can be {years} years ahead at most.
  de: Eine Erinnerung kann höchstens {years} Jahre in der Zukunft liegen.
too_many_reminders:
  en: The limit of {limit} reminders is reached. `reminders` lists them, so that you can cancel one.
  de: Die Grenze von {limit} Erinnerungen ist erreicht. `reminders` listet sie auf, damit du eine löschen kannst.
reminders:
  en: |-
    Reminders:
    {items}

    To cancel one: `{at}reminders cancel NUMBER`
  de: |-
    Erinnerungen:
    {items}

    Zum Löschen: `{at}reminders cancel NUMMER`
no_reminders:
  en: You have no reminders here.
  de: Du hast hier keine Erinnerungen.
no_such_reminder:
  en: You have no such reminder here. `reminders` lists them.
  de: So eine Erinnerung hast du hier nicht. `reminders` listet sie auf.
reminders_cancelled:
  en: 'Cancelled: reminder {numbers}.'
  de: 'Gelöscht: Erinnerung {numbers}.'
day_names:
  en: Sun Mon Tue Wed Thu Fri Sat
  de: So Mo Di Mi Do Fr Sa
when_once:
  en: on {time} ({zone})
  de: am {time} ({zone})
when_repeating:
  en: '{rhythm} ({zone}), next on {time}'
  de: '{rhythm} ({zone}), als Nächstes am {time}'
rhythm_daily:
  en: daily at {time}
  de: täglich um {time}
rhythm_weekdays:
  en: on weekdays at {time}
  de: werktags um {time}
rhythm_weekly:
  en: every {days} at {time}
  de: jeden {days} um {time}
rhythm_monthly:
  en: on day {day} of each month at {time}
  de: an jedem {day}. des Monats um {time}
rhythm_cron:
  en: by the cron line {line}
  de: nach der Cron-Zeile {line}
run_none:
  en: not run yet
  de: noch nicht gelaufen
run_last:
  en: last {time}, {outcome}
  de: zuletzt {time}, {outcome}
run_writing:
  en: being written
  de: wird geschrieben
run_sending:
  en: waiting for the platform to accept it
  de: wartet auf die Plattform
run_delivered:
  en: delivered
  de: zugestellt
run_quiet:
  en: quiet, so nothing was sent
  de: nichts los, daher nichts gesendet
run_missed:
  en: missed
  de: verpasst
run_skipped:
  en: 'skipped: {cause}'
  de: 'übersprungen: {cause}'
run_failed:
  en: '**failed**: {cause}'
  de: '**fehlgeschlagen**: {cause}'
a_direct_chat:
  en: a direct chat
  de: einem Direktchat
status_schedules:
  en: 'Digests: {digests}. Reminders: {reminders}.'
  de: 'Überblicke: {digests}. Erinnerungen: {reminders}.'
status_digest:
  en: 'Digest {number} in {chat}: {when}; {last}'
  de: 'Überblick {number} in {chat}: {when}; {last}'
status_failed_digest:
  en: 'Digest {number} in {chat} failed, {time}: {cause}'
  de: 'Überblick {number} in {chat} fehlgeschlagen, {time}: {cause}'
status_failed_reminder:
  en: 'Reminder {number} in {chat} failed, {time}: {cause}'
  de: 'Erinnerung {number} in {chat} fehlgeschlagen, {time}: {cause}'
alert_digest:
  en: |-
    Digest {number} for {chat} was not delivered: {cause}
    The next one will cover its period too.
  de: |-
    Überblick {number} für {chat} wurde nicht zugestellt: {cause}
    Der nächste deckt diesen Zeitraum mit ab.
