help:
  en: >-
    Mention me, call me by name or reply to me, and I answer from what was said. Give a command from the menu, or as
    `@{kith} help`.
  de: >-
    Erwähne mich, nenn meinen Namen oder antworte mir, und ich antworte aus dem, was gesagt wurde. Befehle gibst du
    über das Menü oder als `@{kith} help`.
for_member:
  en: For everyone
  de: Für alle
for_moderator:
  en: For moderators
  de: Für Moderatoren
for_owner:
  en: For owners
  de: Für Eigentümer
about_remember:
  en: Keep a note for good
  de: Eine Notiz dauerhaft merken
about_memories:
  en: List the facts I know, with sources
  de: Bekannte Fakten mit Quellen zeigen
about_why:
  en: Show what my last answer drew on
  de: Zeigen, worauf meine letzte Antwort beruhte
about_new:
  en: Start a fresh conversation
  de: Eine neue Unterhaltung beginnen
about_stop:
  en: Stop the reply I am writing
  de: Die laufende Antwort abbrechen
about_pin:
  en: Keep a message from fading, and rank it higher
  de: Eine Nachricht anheften und höher einstufen
about_unpin:
  en: Take a pin away
  de: Eine Nachricht loslösen
about_forget:
  en: Erase messages, by words or as a reply to one
  de: Nachrichten löschen, nach Wörtern oder als Antwort
about_forgetme:
  en: Erase all that I keep about you
  de: Alles über dich löschen
about_todo:
  en: List open commitments
  de: Offene Zusagen auflisten
about_done:
  en: Close a commitment
  de: Eine Zusage abschließen
about_privacy:
  en: Say what I keep and who sees it
  de: Erklären, was ich speichere und wer es sieht
about_export:
  en: Send you a copy of your messages and facts
  de: Dir eine Kopie deiner Nachrichten und Fakten senden
about_optout:
  en: Stop keeping your messages
  de: Deine Nachrichten nicht mehr speichern
about_optin:
  en: Keep your messages again
  de: Deine Nachrichten wieder speichern
about_link:
  en: Link your accounts on two platforms
  de: Deine Konten auf zwei Plattformen verknüpfen
about_unlink:
  en: Undo a link
  de: Eine Verknüpfung aufheben
about_timezone:
  en: Set your time zone, or this chat's
  de: Deine Zeitzone oder die des Chats setzen
about_listen:
  en: Keep every message, or only those to me
  de: Alle Nachrichten speichern oder nur die an mich
about_answer:
  en: Switch my answers here on or off
  de: Meine Antworten hier ein- oder ausschalten
about_facts:
  en: Switch personal facts here on or off
  de: Persönliche Fakten hier ein- oder ausschalten
about_persona:
  en: Give me a manner for this chat
  de: Mir eine Rolle für diesen Chat geben
about_language:
  en: Set the language of my notices and digests
  de: Die Sprache meiner Hinweise und Zusammenfassungen setzen
about_model:
  en: Choose the model for this chat
  de: Das Modell für diesen Chat wählen
about_playbooks:
  en: Always load these playbooks here
  de: Diese Playbooks hier immer laden
about_bots:
  en: Remember posts by these bots and webhooks
  de: Beiträge dieser Bots und Webhooks speichern
about_retention:
  en: Delete messages here after so many days
  de: Nachrichten hier nach so vielen Tagen löschen
about_block:
  en: Ignore a person in this space
  de: Eine Person hier ignorieren
about_unblock:
  en: Stop ignoring a person
  de: Eine Person nicht mehr ignorieren
about_allow:
  en: Let in this group, its whole space, or a person
  de: Diese Gruppe, den ganzen Bereich oder eine Person zulassen
about_deny:
  en: Shut out this group, its space, or a person
  de: Diese Gruppe, den Bereich oder eine Person ausschließen
about_access:
  en: List who is let in
  de: Auflisten, wer zugelassen ist
about_share:
  en: Let another group hear this one
  de: Eine andere Gruppe diese hören lassen
about_unshare:
  en: End a share
  de: Das Teilen beenden
about_usage:
  en: Show tokens and cost
  de: Tokens und Kosten zeigen
about_backfill:
  en: Read this chat's earlier history
  de: Den früheren Verlauf dieses Chats lesen
about_status:
  en: Show platforms, queues and schedules
  de: Plattformen, Warteschlangen und Zeitpläne zeigen
about_confirm:
  en: Say yes to what I asked you
  de: Meine Rückfrage bejahen
about_cancel:
  en: Say no to what I asked you
  de: Meine Rückfrage verneinen
about_help:
  en: List my commands
  de: Meine Befehle auflisten
