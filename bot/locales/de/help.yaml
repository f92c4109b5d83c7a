help: >-
  Erwähne mich, nenn meinen Namen oder antworte mir, und ich antworte aus dem, was gesagt wurde. Befehle gibst du
  über das Menü oder als `@{kith} help`.
for_member: Für alle
for_moderator: Für Moderatoren
for_owner: Für Eigentümer
about_remember: Eine Notiz dauerhaft merken
about_memories: Bekannte Fakten mit Quellen zeigen
about_why: Zeigen, worauf meine letzte Antwort beruhte
about_new: Eine neue Unterhaltung beginnen
about_stop: Die laufende Antwort abbrechen
about_pin: Eine Nachricht anheften und höher einstufen
about_unpin: Eine Nachricht loslösen
about_forget: Nachrichten löschen, nach Wörtern oder als Antwort
about_forgetme: Alles über dich löschen
about_todo: Offene Aufgaben auflisten oder eine anlegen
about_done: Eine Zusage abschließen
about_privacy: Erklären, was ich speichere und wer es sieht
about_export: Dir eine Kopie deiner Nachrichten und Fakten senden
about_optout: Deine Nachrichten nicht mehr speichern
about_optin: Deine Nachrichten wieder speichern
about_link: Deine Konten auf zwei Plattformen verknüpfen
about_unlink: Eine Verknüpfung aufheben
about_timezone: Deine Zeitzone oder die des Chats setzen
about_listen: Alle Nachrichten speichern oder nur die an mich
about_answer: Meine Antworten hier ein- oder ausschalten
about_facts: Persönliche Fakten hier ein- oder ausschalten
about_persona: Mir eine Rolle für diesen Chat geben
about_language: Die Sprache meiner Hinweise und Zusammenfassungen setzen
about_model: Das Modell für diesen Chat wählen
about_playbooks: Diese Playbooks hier immer laden
about_bots: Beiträge dieser Bots und Webhooks speichern
about_retention: Nachrichten hier nach so vielen Tagen löschen
about_block: Eine Person hier ignorieren
about_unblock: Eine Person nicht mehr ignorieren
about_allow: Diese Gruppe, den ganzen Bereich oder eine Person zulassen
about_deny: Diese Gruppe, den Bereich oder eine Person ausschließen
about_access: Auflisten, wer zugelassen ist
about_share: Eine andere Gruppe diese hören lassen
about_unshare: Das Teilen beenden
about_usage: Tokens und Kosten zeigen
about_backfill: Den früheren Verlauf dieses Chats lesen
about_status: Plattformen, Warteschlangen und Zeitpläne zeigen
about_confirm: Meine Rückfrage bejahen
about_cancel: Meine Rückfrage verneinen
about_help: Meine Befehle auflisten
