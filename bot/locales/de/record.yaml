about_decisions: Auflisten, was entschieden wurde und was es ersetzt hat
about_topic: Zeigen, wie eine Sache steht und wie es dazu kam
about_questions: Auflisten, was niemand beantwortet hat
about_who: Sagen, wer zu einer Sache geantwortet hat
about_list: Eine Liste zeigen, etwas hinzufügen oder streichen
about_correct: Einen Eintrag durch deine eigenen Worte ersetzen
about_close: Einen Eintrag schließen, der nicht mehr gilt
about_reopen: Einen versehentlich geschlossenen Eintrag wieder öffnen
about_split: Einen Eintrag samt Folgen zu einem eigenen Thema machen
about_merge: Die Themen zweier Einträge zusammenlegen
about_record: Sagen, ob hier Protokoll geführt wird; ein Owner schaltet es ein oder aus
record_announced: >-
  Ab jetzt führe ich Protokoll über Entscheidungen, Aufgaben und offene Fragen dieses Chats. Dafür liest {providers} die
  Gespräche hier, sobald sie zur Ruhe gekommen sind, beginnend mit den letzten sieben Tagen, auch wenn sie nicht an mich
  gerichtet waren. `{at}decisions`, `{at}topic` und `{at}todo` zeigen das Protokoll. `{at}optout` hält deine Nachrichten
  heraus, und ein Owner beendet es mit `{at}record off`.
record_ended: Ich schicke die Gespräche hier nicht mehr für das Protokoll an ein Modell. Was schon darin steht, bleibt.
record_switched_on: "Das Protokoll ist an. Chats, in denen ich es eben angekündigt habe: {count}."
record_switched_off: "Das Protokoll ist aus. Chats, in denen ich das eben gesagt habe: {count}."
record_is_on: "Das Protokoll ist hier an. Einträge: {count}."
record_is_off: "Das Protokoll ist hier aus. Einträge: {count}. Ein Owner schaltet es mit `{at}record on` ein."
record_needs_model: Das Protokoll braucht ein Modell, und ich habe keines.
record_would_help: Wo ein Owner `{at}record on` gegeben hat, bemerke ich weit mehr.
record_no_entry: Ich kenne hier keinen Eintrag {entry}.
record_not_yours: "{entry} kann nur ändern, wen es betrifft, wer es gesagt hat oder wer seinen Chat moderiert."
record_not_asked: "{entry} ist keine Aufgabe, um die du gebeten wurdest."
record_not_correctable: "{entry} ist geschlossen oder steht auf einer Liste. Korrigiere den Nachfolger, oder trag es neu ein."
record_opted_out: Für jemanden, der sich abgemeldet hat, kann nichts eingetragen werden.
record_length: Das braucht ein paar Worte und höchstens {limit} Zeichen.
record_too_many: Nenne 1 bis {limit} Dinge auf einmal.
record_full: Dieser Chat hat schon {limit} offene Aufgaben und Listenpunkte. Schließ erst ein paar.
record_taken_back: Diese Nachricht wurde vergessen, also wird nichts eingetragen.
entry_replaced: ersetzt
entry_done: erledigt
entry_answered: beantwortet
entry_dropped: verworfen
entry_lapsed: längst überholt
entry_corrected: "Korrigiert: {item}"
entry_now: "Jetzt steht es so: {item}"
decisions: "Entscheidungen:"
no_decisions: Ich kenne keine solche Entscheidung.
topics: "Die neuesten Themen:"
topic_earlier: "Wie es dazu kam:"
topic_near: "Ähnlich:"
topic_more: "Nicht gezeigte Einträge: {count}."
topic_now: |
  Das Thema steht jetzt so:

  {topic}
topic_from_facts: "Das Protokoll hat kein solches Thema. Diese Fakten kommen ihm am nächsten:"
no_topic: Ich kenne kein solches Thema.
questions: "Noch unbeantwortet:"
no_questions: Ich kenne hier keine unbeantwortete Frage.
who_answered: "Diese Leute haben dazu geantwortet oder etwas geklärt:"
who_wrote: "Diese Leute haben darüber geschrieben:"
no_helper: Ich kenne niemanden, der dazu geantwortet hat.
tasks: "Offene Zusagen:"
tasks_how: "`{at}done NUMMER` schließt eine."
tasks_lapsed: "Ausgelassen, weil zuletzt niemand davon sprach: {number}. `{at}todo all` zeigt sie, und `{at}reopen` behält eine."
overdue: "**überfällig seit {day}**"
task_added: "Notiert: {item}"
task_asked: "{names} wurde gefragt, noch nicht angenommen"
task_proposed: "{item} {name} kann mit `{at}todo take {entry}` annehmen oder mit `{at}todo drop {entry}` ablehnen."
task_accepted: "Angenommen: {item}"
task_dropped: "Verworfen: {item}"
task_for_other_in_group: Diesen Chat hört niemand sonst. Frag in einer gemeinsamen Gruppe.
lists: |
  Listen:

  {items}

  `{at}list NAME` zeigt eine.
list_size: "{name}: {count}"
no_lists: Hier gibt es keine Liste. „Setz Hafermilch auf die Einkaufsliste“ beginnt eine.
list: |
  **{name}**

  {items}

  {more}
list_added: "Zu **{name}** hinzugefügt: {items}"
list_removed: "Von **{name}** gestrichen: {items}"
list_has_that: Das steht schon auf **{name}**.
list_which: Ich weiß nicht, welcher Punkt „{item}“ ist, und habe nichts gestrichen. `{at}list {name}` zeigt sie.
offer_changes: |
  Soll ich das tun?

  {items}

  Antworte mit `ja` oder `nein`, oder mit `confirm` und den Nummern einzelner.
change_add_task: "Aufgabe für {name} anlegen: „{text}“"
change_add_item: "„{text}“ auf die Liste „{list}“ setzen"
change_close: "„{was}“ schließen"
change_reopen: "„{was}“ wieder öffnen"
change_correct: "„{was}“ durch „{text}“ ersetzen"
change_refused: "Nicht gemacht: {cause}"
changes_made: |
  So steht es jetzt:

  {items}
