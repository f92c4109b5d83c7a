paired: >-
  Du bist jetzt mein Eigentümer. Füg mich einer Gruppe hinzu und sende dort `@{kith} allow`. `help` zeigt, was ich
  kann.
pairing_wrong: Das ist nicht der Code.
pairing_later: Zu viele Versuche. Bitte warte zehn Minuten.
closed_direct: >-
  Ich bin für dich nicht freigeschaltet und habe nichts gespeichert. Ein Eigentümer kann dich mit `allow person` und
  dieser ID zulassen: {address}
closed_group: >-
  Ich bin hier nicht freigeschaltet und speichere nichts. Ein Eigentümer kann `@{kith} allow` senden; wer
  mich betreibt, wird es auf dieser Plattform mit `kith pair`. Dieser Chat ist {address}
blocked: Du kannst mich hier nicht verwenden.
you_opted_out: >-
  Du hast widersprochen, daher speichere und beantworte ich deine Nachrichten nicht. `{at}optin` macht das rückgängig.
introduction: >-
  Hallo, ich bin {kith}. {keeps} {seen_by} Wer mich betreibt, kann alles sehen, was ich speichere. `{at}privacy`
  erklärt mehr, `{at}forget` löscht, und mit `{at}optout` bleibst du außen vor.
keeps_all: Ich merke mir, was hier gesagt wird, von wem und wann, damit ich Fragen dazu beantworten kann.
keeps_addressed: Hier merke ich mir nur, was an mich gerichtet ist, und die Nachricht, auf die es sich bezieht.
keeps_direct: Ich merke mir, was du mir hier sagst, und wiederhole es nie in einer Gruppe.
seen_by: >-
  Für Antworten, Zusammenfassungen und das Transkribieren von Sprachnachrichten sende ich das Nötige an {providers}.
seen_by_nobody: Kein Sprachmodell sieht etwas davon.
seen_by_embedder: Außerdem kann jede Nachricht an Google gehen, um durchsuchbar zu werden.
seen_by_extraction: Das Modell liest außerdem jede Unterhaltung, um Protokoll zu führen.
privacy: |
  {keeps} {seen_by} {extras}

  - Ich erinnere nur Leute an etwas, die es selbst hätten hören können.
  - Wer mich betreibt, kann alles sehen, was ich speichere, auch Direktnachrichten.
  - Schlüssel und Passwörter, die ich erkenne, werden vor dem Speichern unkenntlich gemacht.
  - `memories` zeigt, was ich weiß, und `export` gibt dir eine Kopie deiner Daten.
  - `forget` löscht eine Nachricht, `forgetme` alle von dir, und nach `optout` speichere ich keine mehr.
no_personal_facts: Persönliche Fakten halte ich hier nicht fest.
retention_is: Nachrichten werden nach {days:one=# Tag|other=# Tagen} gelöscht.
shared_with: Dieser Chat wird mit {chats} geteilt.
allowed_group: Die Gruppe {address} ist freigeschaltet.
allowed_space: Alle Kanäle von {address} sind freigeschaltet. `deny` in einem Kanal nimmt ihn aus.
allowed_person: "{address} darf mir jetzt direkt schreiben."
allowed_owner: "{address} ist jetzt Eigentümer."
denied: "{address} ist nicht mehr freigeschaltet. Was ich mir gemerkt habe, bleibt, bis es gelöscht wird."
denied_owner: "{address} ist nicht mehr Eigentümer."
set_in_config: Das steht in meiner Konfigurationsdatei und lässt sich nur dort ändern.
last_owner: Das ist mein einziger Eigentümer. Ernenne zuerst einen weiteren.
access: |
  Wer zugelassen und ausgeschlossen ist:

  {items}
not_below_you: Moderatoren können Mitglieder sperren, Eigentümer auch Moderatoren.
person_blocked: "{name} ist hier gesperrt. Ich speichere und beantworte keine Nachrichten dieser Person."
person_unblocked: "{name} ist hier nicht mehr gesperrt."
cannot_read: Nur ein Eigentümer, der diese Gruppe lesen kann, darf sie teilen.
shared: >-
  {name} hat diese Gruppe mit {chat} geteilt. Ab jetzt darf ich dort wiedergeben, was hier gesagt wurde und wird.
unshared: Diese Gruppe wird nicht mehr mit {chat} geteilt.
not_shared: Diese Gruppe wird nicht mit {chat} geteilt.
alert_provider: "Der Modellanbieter {provider} funktioniert nicht: {cause}"
alert_platform: "Meine Verbindung zu {platform} ist beendet: {cause}"
alert_store: "Ich kann nicht in meine Datenbank schreiben: {cause}"
alert_daily_cap: "{share} des heutigen Kostenlimits sind verbraucht. Danach antworte ich nur aus dem Gedächtnis."
alert_monthly_cap: "{share} des Kostenlimits für diesen Monat sind verbraucht. Danach antworte ich nur aus dem Gedächtnis."
