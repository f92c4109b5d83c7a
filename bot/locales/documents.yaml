about_learn:
  en: Read a page or file, and answer from it in this chat.
  de: Eine Seite oder Datei lesen und in diesem Chat daraus antworten.
learning:
  en: I'm reading it, and will say when I'm done.
  de: Ich lese es und melde mich, wenn ich fertig bin.
learned:
  en: "I have learned {title}. Passages: {passages}."
  de: "Ich habe {title} gelernt. Abschnitte: {passages}."
learned_in_part:
  en: "I can now answer from {title}, but have not drawn its graph: {reason}."
  de: "Ich kann jetzt aus {title} antworten, habe aber keinen Graphen daraus erstellt: {reason}."
learn_known:
  en: I already know {title}, and it has not changed.
  de: "{title} kenne ich schon, und es hat sich nicht geändert."
learn_failed:
  en: "I could not learn {name}: {reason}."
  de: "{name} konnte ich nicht lernen: {reason}."
learn_overtaken:
  en: "{name} was removed or replaced while I was reading it."
  de: "{name} wurde entfernt oder ersetzt, während ich es las."
learn_too_many:
  en: I take {count} documents at a time. Send the rest when I'm done.
  de: Ich nehme {count} Dokumente auf einmal. Schick den Rest, wenn ich fertig bin.
learn_full:
  en: A chat can give me {count} documents, and this one has no room for more. `learn list` shows them.
  de: Ein Chat kann mir {count} Dokumente geben, und hier ist kein Platz für weitere. `learn list` zeigt sie.
documents:
  en: "Documents of this chat: {count}. The latest:\n{items}\n\n`learn remove` with a number removes one."
  de: "Dokumente dieses Chats: {count}. Die neuesten:\n{items}\n\n`learn remove` mit einer Nummer entfernt eines."
no_documents:
  en: This chat has no documents. `learn` with a link or a file adds one.
  de: Dieser Chat hat keine Dokumente. `learn` mit einem Link oder einer Datei fügt eines hinzu.
other_documents:
  en: "Documents from elsewhere that I can also answer from here: {count}."
  de: "Dokumente von anderswo, aus denen ich hier auch antworten kann: {count}."
no_such_document:
  en: This chat has no document {number}. `learn list` shows the numbers.
  de: Dieser Chat hat kein Dokument {number}. `learn list` zeigt die Nummern.
documents_removed:
  en: "Documents removed: {count}, with all that I made from them. Backups and the chat's own messages remain."
  de: >-
    Entfernte Dokumente: {count}, samt allem, was ich daraus gemacht habe. Sicherungen und die Nachrichten im Chat
    bleiben bestehen.
link_unread:
  en: "I could not read {link}: {reason}."
  de: "{link} konnte ich nicht lesen: {reason}."
links_too_many:
  en: I read only the first {count} links.
  de: Ich habe nur die ersten {count} Links gelesen.
