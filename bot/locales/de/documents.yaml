about_learn: Eine Seite oder Datei lesen und in diesem Chat daraus antworten.
learning: Ich lese es und melde mich, wenn ich fertig bin.
learned: "Ich habe {title} gelernt. Abschnitte: {passages}."
learned_in_part: "Ich kann jetzt aus {title} antworten, habe aber keinen Graphen daraus erstellt: {reason}."
learn_known: "{title} kenne ich schon, und es hat sich nicht geändert."
learn_failed: "{name} konnte ich nicht lernen: {reason}."
learn_overtaken: "{name} wurde entfernt oder ersetzt, während ich es las."
learn_too_many: Ich nehme {count} Dokumente auf einmal. Schick den Rest, wenn ich fertig bin.
learn_full: Ein Chat kann mir {count:one=# Dokument|other=# Dokumente} geben, und hier ist kein Platz für weitere. `learn list` zeigt sie.
documents: "Dokumente dieses Chats: {count}. Die neuesten:\n{items}\n\n`learn remove` mit einer Nummer entfernt eines."
no_documents: Dieser Chat hat keine Dokumente. `learn` mit einem Link oder einer Datei fügt eines hinzu.
other_documents: "Dokumente von anderswo, aus denen ich hier auch antworten kann: {count}."
no_such_document: Dieser Chat hat kein Dokument {number}. `learn list` zeigt die Nummern.
documents_removed: >-
  Entfernte Dokumente: {count}, samt allem, was ich daraus gemacht habe. Sicherungen und die Nachrichten im Chat
  bleiben bestehen.
file_in_part: "Ich habe {name} nicht ganz gelesen. Ausgelassen: {parts}."
location_page: Seite
location_slide: Folie
location_sheet: Blatt
link_unread: "{link} konnte ich nicht lesen: {reason}."
links_too_many: Ich habe nur die ersten {count} Links gelesen.
message_not_seen: Die Nachricht, auf die du antwortest, kann ich nicht sehen.
album_in_part: Von diesem Album sehe ich nur einen Teil.
learn_nothing_there: Diese Nachricht enthält keine Datei und keinen Link, die ich lernen könnte.
about_files: Ein- oder ausschalten, dass ich mir den Inhalt hier geteilter Dateien merke
files_on: >-
  Ich lese jetzt die Dokumente, die hier geteilt werden, und merke mir ihren Inhalt. Jedes verschwindet mit seiner
  Nachricht.
seen_by_files: Hier geteilte Bilder und Scans gehen zum Lesen an das Modell, auch wenn sie nicht an mich gerichtet waren.
files_off: Eine hier geteilte Datei lese ich nur, wenn jemand danach fragt. Mit `files on` merke ich mir alle.
files_counts: "Geteilte Dateien, die ich mir gemerkt habe: {count}. Noch zu lesen: {waiting}. Nicht lesbar: {failed}."
