about_routine: "Lass mich etwas regelmäßig tun: `routine jeden Montag um 9, liste auf, was überfällig ist`."
about_watch: Erfahre privat, wenn bestimmte Wörter in einem Chat fallen, den du lesen kannst.
routine_how: "Nenne eine wiederkehrende Zeit, ein Komma und die Aufgabe: `{at}routine jeden Montag um 9, liste auf, was überfällig ist`."
routine_needs_model: Eine Routine braucht ein Modell, und es ist keines eingerichtet. Übersichten und Erinnerungen gehen auch ohne.
routine_too_often: Eine Routine kann höchstens einmal pro Stunde laufen.
too_many_routine: Dieser Chat hat schon {limit} Routinen. `{at}routine remove NUMMER` schafft Platz.
too_many_watch: Du beobachtest schon {limit} Begriffe. `{at}watch remove NUMMER` schafft Platz.
offer_routine: "Soll ich das hier {when} tun: „{text}“? Sag `{at}confirm` oder `{at}cancel`."
routine_set: "Routine {number} steht: {when}. Gibt es nichts zu sagen, bleibe ich still. `{at}routine remove {number}` beendet sie."
routine_heading: "*Routine: {text}*"
routines: "Die Routinen hier:\n{items}"
no_routines: "Hier gibt es keine Routine. Wer moderiert, kann eine anlegen: `{at}routine jeden Montag um 9, liste auf, was überfällig ist`."
routines_removed: Routine {number} ist entfernt.
watch_set: >-
  Ich sage dir privat Bescheid, wenn jemand „{text}“ in einem Chat erwähnt, den du lesen kannst, höchstens alle 30 Minuten.
  `{at}watch remove {number}` beendet das.
watch_needs_direct: Dafür muss ich dir direkt schreiben, und das kann ich nicht. Schreib mir zuerst dort, oder bitte einen Owner um Freigabe.
watch_news: "„{text}“ kam {count}× vor:\n{items}\n\n`watch remove {number}` beendet diese Beobachtung."
watches: "Du beobachtest:\n{items}"
no_watches: Du beobachtest nichts. `{at}watch WÖRTER` richtet es ein.
watches_removed: Beobachtung {number} ist entfernt.
status_failed_routine: "Routine {number} für {chat} scheiterte am {time}: {cause}"
status_failed_watch: "Beobachtung {number} scheiterte am {time}: {cause}"
scheduled_words: "{text} (geplant)"
which_to_remove: "Ich weiß nicht, was davon du meinst, und habe nichts entfernt. Schreib `{at}{name} remove` und die Nummer."
