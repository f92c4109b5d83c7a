paired:
  en: You are now my owner. Add me to a group and send `@{kith} allow` there. `help` lists what I can do.
  de: >-
    Du bist jetzt mein Eigentümer. Füg mich einer Gruppe hinzu und sende dort `@{kith} allow`. `help` zeigt, was ich
    kann.
pairing_wrong:
  en: That is not the code.
  de: Das ist nicht der Code.
pairing_later:
  en: Too many tries. Please wait ten minutes.
  de: Zu viele Versuche. Bitte warte zehn Minuten.
closed_direct:
  en: >-
    I am not open to you, and have kept nothing of this. An owner can let you in with `allow person` and this id:
    {address}
  de: >-
    Ich bin für dich nicht freigeschaltet und habe nichts gespeichert. Ein Eigentümer kann dich mit `allow person` und
    dieser ID zulassen: {address}
closed_group:
  en: >-
    I am not switched on here, and keep nothing that is said. An owner can send `@{kith} allow`; whoever runs me
    becomes one on this platform with `kith pair`. This chat is {address}
  de: >-
    Ich bin hier nicht freigeschaltet und speichere nichts. Ein Eigentümer kann `@{kith} allow` senden; wer
    mich betreibt, wird es auf dieser Plattform mit `kith pair`. Dieser Chat ist {address}
blocked:
  en: You can't use me here.
  de: Du kannst mich hier nicht verwenden.
you_opted_out:
  en: You have opted out, so I neither keep nor answer your messages. `{at}optin` undoes that.
  de: >-
    Du hast widersprochen, daher speichere und beantworte ich deine Nachrichten nicht. `{at}optin` macht das rückgängig.
introduction:
  en: >-
    Hello, I'm {kith}. {keeps} {seen_by} Whoever runs me can see all that I keep. `{at}privacy` tells more,
    `{at}forget` erases, and `{at}optout` keeps you out of it.
  de: >-
    Hallo, ich bin {kith}. {keeps} {seen_by} Wer mich betreibt, kann alles sehen, was ich speichere. `{at}privacy`
    erklärt mehr, `{at}forget` löscht, und mit `{at}optout` bleibst du außen vor.
keeps_all:
  en: I remember what is said here, with who said it and when, so that I can answer questions about it.
  de: Ich merke mir, was hier gesagt wird, von wem und wann, damit ich Fragen dazu beantworten kann.
keeps_addressed:
  en: Here I remember only what is said to me.
  de: Hier merke ich mir nur, was an mich gerichtet ist.
keeps_direct:
  en: I remember what you tell me here, and never repeat it in a group.
  de: Ich merke mir, was du mir hier sagst, und wiederhole es nie in einer Gruppe.
seen_by:
  en: To write an answer or a digest, or to transcribe a voice note, I send what it needs to {providers}.
  de: >-
    Für Antworten, Zusammenfassungen und das Transkribieren von Sprachnachrichten sende ich das Nötige an {providers}.
seen_by_nobody:
  en: No language model sees any of it.
  de: Kein Sprachmodell sieht etwas davon.
seen_by_embedder:
  en: Every message may also go to Google, to be made searchable.
  de: Außerdem kann jede Nachricht an Google gehen, um durchsuchbar zu werden.
seen_by_extraction:
  en: The model also reads every conversation, to note its facts.
  de: Das Modell liest außerdem jede Unterhaltung, um Fakten festzuhalten.
privacy:
  en: |
    {keeps} {seen_by} {extras}

    - I recall something only to people who could have heard it themselves.
    - Whoever runs me can see all that I keep, direct chats included.
    - Keys and passwords that I recognise are masked before I store anything.
    - `memories` shows what I know, and `export` gives you a copy of what is yours.
    - `forget` erases a message, `forgetme` all of yours, and `optout` stops me from keeping more.
  de: |
    {keeps} {seen_by} {extras}

    - Ich erinnere nur Leute an etwas, die es selbst hätten hören können.
    - Wer mich betreibt, kann alles sehen, was ich speichere, auch Direktnachrichten.
    - Schlüssel und Passwörter, die ich erkenne, werden vor dem Speichern unkenntlich gemacht.
    - `memories` zeigt, was ich weiß, und `export` gibt dir eine Kopie deiner Daten.
    - `forget` löscht eine Nachricht, `forgetme` alle von dir, und nach `optout` speichere ich keine mehr.
no_personal_facts:
  en: I note no personal facts here.
  de: Persönliche Fakten halte ich hier nicht fest.
retention_is:
  en: Messages are deleted after {days} days.
  de: Nachrichten werden nach {days} Tagen gelöscht.
shared_with:
  en: This chat is shared with {chats}.
  de: Dieser Chat wird mit {chats} geteilt.
allowed_group:
  en: The group {address} is allowed.
  de: Die Gruppe {address} ist freigeschaltet.
allowed_space:
  en: Every channel of {address} is allowed. `deny` in a channel leaves that one out.
  de: Alle Kanäle von {address} sind freigeschaltet. `deny` in einem Kanal nimmt ihn aus.
allowed_person:
  en: "{address} may now write to me directly."
  de: "{address} darf mir jetzt direkt schreiben."
allowed_owner:
  en: "{address} is now an owner."
  de: "{address} ist jetzt Eigentümer."
denied:
  en: "{address} is no longer allowed. What I remember stays until it is forgotten."
  de: "{address} ist nicht mehr freigeschaltet. Was ich mir gemerkt habe, bleibt, bis es gelöscht wird."
denied_owner:
  en: "{address} is no longer an owner."
  de: "{address} ist nicht mehr Eigentümer."
set_in_config:
  en: That is set in my config file, and can only be changed there.
  de: Das steht in meiner Konfigurationsdatei und lässt sich nur dort ändern.
last_owner:
  en: That is my only owner. Name another first.
  de: Das ist mein einziger Eigentümer. Ernenne zuerst einen weiteren.
access:
  en: |
    Who is let in and kept out:

    {items}
  de: |
    Wer zugelassen und ausgeschlossen ist:

    {items}
not_below_you:
  en: A moderator can block members, and an owner moderators too.
  de: Moderatoren können Mitglieder sperren, Eigentümer auch Moderatoren.
person_blocked:
  en: "{name} is blocked here. I will neither keep nor answer their messages."
  de: "{name} ist hier gesperrt. Ich speichere und beantworte keine Nachrichten dieser Person."
person_unblocked:
  en: "{name} is no longer blocked here."
  de: "{name} ist hier nicht mehr gesperrt."
cannot_read:
  en: Only an owner who can read this group may share it.
  de: Nur ein Eigentümer, der diese Gruppe lesen kann, darf sie teilen.
shared:
  en: "{name} has shared this group with {chat}. From now on I may recall there what was and is said here."
  de: >-
    {name} hat diese Gruppe mit {chat} geteilt. Ab jetzt darf ich dort wiedergeben, was hier gesagt wurde und wird.
unshared:
  en: This group is no longer shared with {chat}.
  de: Diese Gruppe wird nicht mehr mit {chat} geteilt.
not_shared:
  en: This group is not shared with {chat}.
  de: Diese Gruppe wird nicht mit {chat} geteilt.
alert_provider:
  en: "The model provider {provider} is failing: {cause}"
  de: "Der Modellanbieter {provider} funktioniert nicht: {cause}"
alert_platform:
  en: "My connection to {platform} has stopped: {cause}"
  de: "Meine Verbindung zu {platform} ist beendet: {cause}"
alert_store:
  en: "I can't write to my database: {cause}"
  de: "Ich kann nicht in meine Datenbank schreiben: {cause}"
alert_daily_cap:
  en: "{share} of today's spending cap is used. Past it, I answer from memory alone."
  de: "{share} des heutigen Kostenlimits sind verbraucht. Danach antworte ich nur aus dem Gedächtnis."
alert_monthly_cap:
  en: "{share} of this month's spending cap is used. Past it, I answer from memory alone."
  de: "{share} des Kostenlimits für diesen Monat sind verbraucht. Danach antworte ich nur aus dem Gedächtnis."
