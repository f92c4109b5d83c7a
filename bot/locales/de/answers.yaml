found: |
  Daran erinnere ich mich:

  {items}
found_nothing: Dazu finde ich nichts in meinem Gedächtnis.
past_part: "*(nicht mehr aktuell: {text})*"
no_model: >-
  Es ist kein Modell eingerichtet, daher antworte ich nur aus dem Gedächtnis. Mit `kith init` lässt sich eines
  hinzufügen.
capped: Mein Kostenlimit ist erreicht, daher antworte ich vorerst nur aus dem Gedächtnis.
too_often: Du hast das Stundenlimit für Antworten erreicht, daher stammt diese nur aus dem Gedächtnis.
model_key: "Ich kann nicht antworten: Der Modellanbieter lehnt meinen Schlüssel ab. Das muss der Betreiber beheben."
model_quota: "Ich kann nicht antworten: Mein Kontingent beim Modellanbieter ist aufgebraucht."
model_busy: Das Modell antwortet gerade nicht. Bitte versuch es gleich noch einmal.
model_refused: Das Modell hat die Antwort darauf abgelehnt.
model_empty: Das Modell hat keine Antwort gegeben. Bitte versuch es noch einmal, vielleicht mit anderen Worten.
model_overflow: Das ist zu lang für das Modell. Bitte schick einen kürzeren Teil.
model_media: Das Modell konnte diese Datei nicht lesen.
model_setup: "Ich kann nicht antworten: Der Modellanbieter lehnt meine Anfrage ab, und ein neuer Versuch hilft nicht. Das muss der Betreiber beheben."
model_other: Das Modell konnte nicht antworten. Bitte versuch es gleich noch einmal.
failed: Bei mir ist etwas schiefgegangen, und ich konnte diese Nachricht nicht bearbeiten.
stopped: Abgebrochen.
withdrawn: Ich habe meine Antwort zurückgezogen, weil sie auf etwas beruhte, das inzwischen vergessen wurde.
question_cut: "*Deine Nachricht war zu lang, daher habe ich nur den Anfang gelesen.*"
pdf_cut: "*Das Modell nimmt keine PDF-Dateien an. Es hat den Text gelesen, und davon passte nur der erste Teil.*"
file_cut: "*{name} ist für eine Antwort zu lang, daher habe ich nur einen Teil gelesen. Mit `learn` wird alles durchsuchbar.*"
pdf_scans_unseen: "*Das Modell konnte nicht alle gescannten Seiten dieser PDF-Datei ansehen.*"
reply_cut: "*Meine Antwort wurde an der Längengrenze abgeschnitten.*"
offer_note: Soll ich mir „{text}“ merken? Antworte mit `ja` oder `nein`.
file_too_large: "Ich kann {name} nicht lesen: Die Datei ist zu groß."
file_too_many: "{name} habe ich nicht gelesen: Ich nehme {count} Dateien auf einmal."
file_unknown_kind: Ich kann {name} nicht lesen. Ich lese Bilder, PDFs, Office-Dokumente, E-Mails, Text und Code.
file_not_fetched: Ich konnte {name} nicht herunterladen.
voice_no_provider: "Ich kann keine Sprachnachrichten anhören: Kein eingerichteter Anbieter transkribiert Sprache."
voice_failed: Ich konnte diese Sprachnachricht nicht transkribieren.
