usage_of:
  en: "Write it like this: {form}"
  de: "Schreib es so: {form}"
unknown_command:
  en: I have no command called {name}. {cure}
  de: Einen Befehl {name} kenne ich nicht. {cure}
help_lists_them:
  en: "`{at}help` lists them."
  de: "`{at}help` listet alle auf."
needs_moderator:
  en: Only a moderator can do that.
  de: Das kann nur ein Moderator.
needs_owner:
  en: Only an owner can do that.
  de: Das kann nur ein Eigentümer.
only_direct:
  en: That works only in a direct chat with me.
  de: Das geht nur in einem Direktchat mit mir.
only_groups:
  en: That works only in a group.
  de: Das geht nur in einer Gruppe.
not_delivered:
  en: That answer is private, and I can't write to you directly. Open a direct chat with me, then ask again.
  de: >-
    Diese Antwort ist privat, und ich kann dir nicht direkt schreiben. Öffne einen Direktchat mit mir und frag dann
    noch einmal.
which_person:
  en: I can't tell who {name} is. Mention them, or reply to one of their messages.
  de: Ich weiß nicht, wer {name} ist. Erwähne die Person oder antworte auf eine ihrer Nachrichten.
which_group:
  en: I know no single group called {name}. Use its id, as `access` shows it.
  de: Ich kenne keine eindeutige Gruppe namens {name}. Nimm ihre ID, wie `access` sie zeigt.
nothing_to_confirm:
  en: Nothing is waiting for your confirmation.
  de: Nichts wartet auf deine Bestätigung.
cancelled:
  en: Cancelled. Nothing has changed.
  de: Abgebrochen. Nichts wurde geändert.
remembered:
  en: I'll remember that.
  de: Das merke ich mir.
no_memories:
  en: I know no such facts here.
  de: Solche Fakten kenne ich hier nicht.
memories:
  en: |
    What I know:

    {items}

    {more}
  de: |
    Was ich weiß:

    {items}

    {more}
more_memories:
  en: And {count} more. `{at}memories WORDS` narrows them down.
  de: Und {count} weitere. `{at}memories WÖRTER` grenzt sie ein.
no_answer_yet:
  en: There is no answer of mine here that I could explain.
  de: Hier gibt es keine Antwort von mir, die ich erklären könnte.
why:
  en: |
    That answer drew on the conversation and on these memories (✔ cited):

    {items}

    Model: {model}. Playbooks: {playbooks}.
  de: |
    Diese Antwort beruhte auf der Unterhaltung und diesen Erinnerungen (✔ zitiert):

    {items}

    Modell: {model}. Playbooks: {playbooks}.
nothing_recalled:
  en: None.
  de: Keine.
pinned:
  en: "Pinned: {item}"
  de: "Angeheftet: {item}"
unpinned:
  en: "No longer pinned: {item}"
  de: "Nicht mehr angeheftet: {item}"
fresh_start:
  en: A fresh conversation. I still remember the earlier ones.
  de: Eine neue Unterhaltung. An die früheren erinnere ich mich weiterhin.
nothing_to_stop:
  en: I am not writing anything for you.
  de: Ich schreibe gerade nichts für dich.
will_forget:
  en: |
    I will forget these messages, their facts, and all that I wrote from them:

    {items}

    {more} Send `{at}confirm` within ten minutes, `{at}confirm 1 2` for just some, or `{at}cancel`.
  de: |
    Ich vergesse diese Nachrichten, ihre Fakten und alles, was ich daraus geschrieben habe:

    {items}

    {more} Sende innerhalb von zehn Minuten `{at}confirm`, für einzelne `{at}confirm 1 2`, oder `{at}cancel`.
more_to_forget:
  en: "{count} more match; ask again afterwards."
  de: "{count} weitere passen; frag danach noch einmal."
will_forget_reply:
  en: I will forget that reply of mine. Send `{at}confirm` within ten minutes, or `{at}cancel`.
  de: Ich vergesse diese Antwort von mir. Sende innerhalb von zehn Minuten `{at}confirm`, oder `{at}cancel`.
will_forget_you:
  en: >-
    I will forget every message of yours in every chat, the facts about you with their sources, and all that I wrote
    from them. This can't be undone. Send `{at}confirm` within ten minutes, or `{at}cancel`.
  de: >-
    Ich vergesse jede deiner Nachrichten in jedem Chat, die Fakten über dich samt Quellen und alles, was ich daraus
    geschrieben habe. Das lässt sich nicht rückgängig machen. Sende innerhalb von zehn Minuten `{at}confirm`, oder
    `{at}cancel`.
not_yours:
  en: You can have me forget your own words and facts about you. For anyone else's, ask a moderator.
  de: >-
    Du kannst mich deine eigenen Worte und Fakten über dich vergessen lassen. Für die anderer frag einen Moderator.
no_such_number:
  en: That number is not in the list.
  de: Diese Nummer steht nicht in der Liste.
forgotten:
  en: >-
    Forgotten (messages: {count}). Within ten minutes it is also gone from my files. The platform's own copy remains,
    and so do backups until they expire.
  de: >-
    Vergessen (Nachrichten: {count}). Innerhalb von zehn Minuten ist es auch aus meinen Dateien verschwunden. Die
    Kopie der Plattform bleibt, ebenso Backups, bis sie ablaufen.
exported:
  en: "Here is what I keep about you (messages: {messages}, facts: {facts})."
  de: "Das speichere ich über dich (Nachrichten: {messages}, Fakten: {facts})."
exported_in_part:
  en: >-
    Here is as much as fits one file (messages: {messages}, facts: {facts}). My operator can give you the rest with
    `kith memory export`.
  de: >-
    So viel passt in eine Datei (Nachrichten: {messages}, Fakten: {facts}). Den Rest gibt dir der Betreiber mit `kith
    memory export`.
opted_out:
  en: >-
    From now on I neither keep, import nor answer your messages, and leave you out of digests. `forgetme` erases what
    I already have, and `{at}optin` undoes this.
  de: >-
    Ab jetzt speichere, importiere und beantworte ich deine Nachrichten nicht und lasse dich in Zusammenfassungen aus.
    `forgetme` löscht, was ich schon habe, und `{at}optin` macht dies rückgängig.
opted_in:
  en: I keep and answer your messages from now on.
  de: Ab jetzt speichere und beantworte ich deine Nachrichten.
link_code:
  en: >-
    Within ten minutes, send me this in a direct chat from your other account: `link` {code}. Give it to nobody else.
  de: >-
    Sende mir innerhalb von zehn Minuten im Direktchat von deinem anderen Konto: `link` {code}. Gib den Code niemandem
    sonst.
link_wrong:
  en: That code is wrong or has expired. Send `link` for a new one.
  de: Der Code ist falsch oder abgelaufen. Sende `link` für einen neuen.
link_confirm:
  en: >-
    Link this account with {account}? Each would then hear, in its direct chat, all that the other may. If it is
    yours, send `{at}confirm`; otherwise `{at}cancel`.
  de: >-
    Dieses Konto mit {account} verknüpfen? Jedes erfährt dann im Direktchat alles, was das andere darf. Wenn es deines
    ist, sende `{at}confirm`, sonst `{at}cancel`.
link_other_side:
  en: Now confirm it from the other account.
  de: Bestätige es jetzt vom anderen Konto aus.
linked:
  en: This account is now linked with {account}. `unlink` undoes it.
  de: Dieses Konto ist jetzt mit {account} verknüpft. `unlink` macht das rückgängig.
unlinked:
  en: This account stands alone again.
  de: Dieses Konto steht wieder für sich.
not_linked:
  en: This account is not linked.
  de: Dieses Konto ist nicht verknüpft.
todo:
  en: |
    Open commitments:

    {items}

    {more} `{at}done NUMBER` closes one.
  de: |
    Offene Zusagen:

    {items}

    {more} `{at}done NUMMER` schließt eine.
more_to_do:
  en: And {count} more.
  de: Und {count} weitere.
due:
  en: "**due {day}**"
  de: "**fällig am {day}**"
nothing_to_do:
  en: I know of no open commitments here.
  de: Ich kenne hier keine offenen Zusagen.
which_commitment:
  en: I can't tell which of your commitments you mean. `{at}todo` lists them with their numbers.
  de: Ich weiß nicht, welche deiner Zusagen du meinst. `{at}todo` listet sie mit Nummern auf.
closed:
  en: "Done: {item}"
  de: "Erledigt: {item}"
setting:
  en: "**{name}** in this chat: {value}"
  de: "**{name}** in diesem Chat: {value}"
choices:
  en: "Choose from: {choices}; or `default`."
  de: "Zur Wahl stehen: {choices}; oder `default`."
too_long:
  en: That is longer than {limit} characters.
  de: Das ist länger als {limit} Zeichen.
timezones:
  en: "Your time zone: {own}. This chat's: {chat}."
  de: "Deine Zeitzone: {own}. Die dieses Chats: {chat}."
own_timezone:
  en: "Your time zone: {zone}"
  de: "Deine Zeitzone: {zone}"
no_such_zone:
  en: I know no time zone called {name}. {cure}
  de: Eine Zeitzone {name} kenne ich nicht. {cure}
backfill_started:
  en: I am reading this chat's history since {day}, and will say when I am done.
  de: Ich lese den Verlauf dieses Chats seit {day} und sage Bescheid, wenn ich fertig bin.
backfill_done:
  en: "I have read this chat's history (messages: {count})."
  de: "Ich habe den Verlauf dieses Chats gelesen (Nachrichten: {count})."
backfill_refused:
  en: The platform does not let me read this chat's history. My operator can import an export with `kith import`.
  de: >-
    Die Plattform lässt mich den Verlauf dieses Chats nicht lesen. Der Betreiber kann mit `kith import` einen Export
    einlesen.
amount:
  en: "{tokens} tokens, ${cost}"
  de: "{tokens} Tokens, {cost} $"
amount_in_part:
  en: "{tokens} tokens, ${cost} and some of unknown price"
  de: "{tokens} Tokens, {cost} $ und einige mit unbekanntem Preis"
amount_unknown:
  en: "{tokens} tokens, cost unknown"
  de: "{tokens} Tokens, Kosten unbekannt"
usage:
  en: |
    This chat this month: {total}

    {items}
  de: |
    Dieser Chat in diesem Monat: {total}

    {items}
usage_line:
  en: "{name}: {amount}"
  de: "{name}: {amount}"
spending:
  en: "All chats today: {today} ({daily} of the cap). This month: {month} ({monthly})."
  de: "Alle Chats heute: {today} ({daily} des Limits). In diesem Monat: {month} ({monthly})."
status_up:
  en: "{name}: connected"
  de: "{name}: verbunden"
status_elsewhere:
  en: "{name}: held by another process"
  de: "{name}: von einem anderen Prozess gehalten"
status_down:
  en: "{name}: **down**, {cause}"
  de: "{name}: **getrennt**, {cause}"
status_models:
  en: "Models: {models}"
  de: "Modelle: {models}"
status_queue:
  en: "{name}: {waiting} waiting, {failed} failed"
  de: "{name}: {waiting} wartend, {failed} fehlgeschlagen"
status_failure:
  en: "Failed on {name}, {time}: {cause}"
  de: "Fehlgeschlagen auf {name}, {time}: {cause}"
did_you_mean:
  en: Did you mean {name}?
  de: Meinst du {name}?
zone_how:
  en: Give a zone such as Asia/Kolkata, or the city that yours is named after, such as Berlin or New York.
  de: Nenne eine Zone wie Europe/Vienna oder die Stadt, nach der deine heißt, etwa Berlin oder New York.
since_when:
  en: Since when? Write it like 12h, 3d, 2 weeks, yesterday or Monday.
  de: Seit wann? Schreib es etwa als 12h, 3d, 2 Wochen, gestern oder Montag.
nothing_to_forget:
  en: >-
    No message that I can recall here holds all of those words, so nothing is forgotten. Try fewer words, or reply to
    the message with `{at}forget`. `{at}forgetme` erases all of yours.
  de: >-
    Keine Nachricht, die ich hier abrufen kann, enthält all diese Wörter, also ist nichts vergessen. Nimm weniger
    Wörter oder antworte auf die Nachricht mit `{at}forget`. `{at}forgetme` löscht alle von dir.
forgotten_reply:
  en: I have forgotten that reply. The platform's own copy remains, and so do backups until they expire.
  de: Ich habe diese Antwort vergessen. Die Kopie der Plattform bleibt, ebenso Backups, bis sie ablaufen.
