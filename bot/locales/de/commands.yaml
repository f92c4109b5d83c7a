usage_of: "Schreib es so: {form}"
unknown_command: Einen Befehl {name} kenne ich nicht. {cure}
help_lists_them: "`{at}help` listet alle auf."
needs_moderator: Das kann nur ein Moderator.
needs_owner: Das kann nur ein Eigentümer.
only_direct: Das geht nur in einem Direktchat mit mir.
only_groups: Das geht nur in einer Gruppe.
not_delivered: >-
  Diese Antwort ist privat, und ich kann dir nicht direkt schreiben. Öffne einen Direktchat mit mir und frag dann
  noch einmal.
which_person: Ich weiß nicht, wer {name} ist. Erwähne die Person oder antworte auf eine ihrer Nachrichten.
which_group: Ich kenne keine eindeutige Gruppe namens {name}. Nimm ihre ID, wie `access` sie zeigt.
nothing_to_confirm: Nichts wartet auf deine Bestätigung.
cancelled: Abgebrochen. Nichts wurde geändert.
remembered: Das merke ich mir.
no_memories: Solche Fakten kenne ich hier nicht.
memories: |
  Was ich weiß:

  {items}

  {more}
more_memories: Und {count} weitere. `{at}memories WÖRTER` grenzt sie ein.
no_answer_yet: Hier gibt es keine Antwort von mir, die ich erklären könnte.
why: |
  Diese Antwort beruhte auf der Unterhaltung und diesen Erinnerungen (✔ zitiert):

  {items}

  Modell: {model}. Playbooks: {playbooks}.
more_recalled: "Weitere, weniger wichtige Nachrichten: {count}."
nothing_recalled: Keine.
pinned: "Angeheftet: {item}"
unpinned: "Nicht mehr angeheftet: {item}"
fresh_start: Eine neue Unterhaltung. An die früheren erinnere ich mich weiterhin.
nothing_to_stop: Ich schreibe gerade nichts für dich.
will_forget: |
  Ich vergesse diese Nachrichten, ihre Fakten und alles, was ich daraus geschrieben habe:

  {items}

  {more} Sende innerhalb von zehn Minuten `{at}confirm`, für einzelne `{at}confirm 1 2`, oder `{at}cancel`.
more_to_forget: "{count:one=# weitere passt|other=# weitere passen}; frag danach noch einmal."
will_forget_reply: Ich vergesse diese Antwort von mir. Sende innerhalb von zehn Minuten `{at}confirm`, oder `{at}cancel`.
will_forget_you: >-
  Ich vergesse jede deiner Nachrichten in jedem Chat, die Fakten über dich samt Quellen und alles, was ich daraus
  geschrieben habe. Das lässt sich nicht rückgängig machen. Sende innerhalb von zehn Minuten `{at}confirm`, oder
  `{at}cancel`.
not_yours: >-
  Du kannst mich deine eigenen Worte und Fakten über dich vergessen lassen. Für die anderer frag einen Moderator.
no_such_number: Diese Nummer steht nicht in der Liste.
forgotten: >-
  Vergessen (Nachrichten: {count}). Innerhalb von zehn Minuten ist es auch aus meinen Dateien verschwunden. Die
  Kopie der Plattform bleibt, ebenso Backups, bis sie ablaufen.
exported: "Das speichere ich über dich (Nachrichten: {messages}, Fakten: {facts})."
exported_in_part: >-
  So viel passt in eine Datei (Nachrichten: {messages}, Fakten: {facts}). Den Rest gibt dir der Betreiber mit `kith
  memory export`.
opted_out: >-
  Ab jetzt speichere, importiere und beantworte ich deine Nachrichten nicht und lasse dich in Zusammenfassungen aus.
  `forgetme` löscht, was ich schon habe, und `{at}optin` macht dies rückgängig.
opted_in: Ab jetzt speichere und beantworte ich deine Nachrichten.
link_code: >-
  Sende mir innerhalb von zehn Minuten im Direktchat von deinem anderen Konto: `link` {code}. Gib den Code niemandem
  sonst.
link_wrong: Der Code ist falsch oder abgelaufen. Sende `link` für einen neuen.
link_confirm: >-
  Dieses Konto mit {account} verknüpfen? Jedes erfährt dann im Direktchat alles, was das andere darf. Wenn es deines
  ist, sende `{at}confirm`, sonst `{at}cancel`.
link_other_side: Bestätige es jetzt vom anderen Konto aus.
linked: Dieses Konto ist jetzt mit {account} verknüpft. `unlink` macht das rückgängig.
unlinked: Dieses Konto steht wieder für sich.
not_linked: Dieses Konto ist nicht verknüpft.
more_to_do: Und {count} weitere.
due: "**fällig am {day}**"
nothing_to_do: Ich kenne hier keine offenen Zusagen.
which_commitment: Ich weiß nicht, welche deiner Zusagen du meinst. `{at}todo` listet sie mit Nummern auf.
closed: "Erledigt: {item}"
setting: "**{name}** in diesem Chat: {value}"
choices: "Zur Wahl stehen: {choices}; oder `default`."
too_long: Das ist länger als {limit} Zeichen.
timezones: "Deine Zeitzone: {own}. Die dieses Chats: {chat}."
own_timezone: "Deine Zeitzone: {zone}"
no_such_zone: Eine Zeitzone {name} kenne ich nicht. {cure}
backfill_started: Ich lese den Verlauf dieses Chats seit {day} und sage Bescheid, wenn ich fertig bin.
backfill_done: "Ich habe den Verlauf dieses Chats gelesen (Nachrichten: {count})."
backfill_refused: >-
  Die Plattform lässt mich den Verlauf dieses Chats nicht lesen. Der Betreiber kann mit `kith import` einen Export
  einlesen.
amount: "{tokens} Tokens, {cost} $"
amount_in_part: "{tokens} Tokens, {cost} $ und einige mit unbekanntem Preis"
amount_unknown: "{tokens} Tokens, Kosten unbekannt"
usage: |
  Dieser Chat in diesem Monat: {total}

  {items}
usage_line: "{name}: {amount}"
spending: "Alle Chats heute: {today} ({daily} des Limits). In diesem Monat: {month} ({monthly})."
status_up: "{name}: verbunden"
status_elsewhere: "{name}: von einem anderen Prozess gehalten"
status_down: "{name}: **getrennt**, {cause}"
status_models: "Modelle: {models}"
status_queue: "{name}: {waiting} wartend, {failed} fehlgeschlagen"
status_failure: "Fehlgeschlagen auf {name}, {time}: {cause}"
did_you_mean: Meinst du {name}?
zone_how: Nenne eine Zone wie Europe/Vienna oder die Stadt, nach der deine heißt, etwa Berlin oder New York.
since_when: Seit wann? Schreib es etwa als 12h, 3d, 2 Wochen, gestern oder Montag.
nothing_to_forget: >-
  Keine Nachricht, die ich hier abrufen kann, enthält all diese Wörter, also ist nichts vergessen. Nimm weniger
  Wörter oder antworte auf die Nachricht mit `{at}forget`. `{at}forgetme` löscht alle von dir.
forgotten_reply: Ich habe diese Antwort vergessen. Die Kopie der Plattform bleibt, ebenso Backups, bis sie ablaufen.
