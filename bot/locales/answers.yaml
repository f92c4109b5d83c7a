found:
  en: |
    This is what I remember:

    {items}
  de: |
    Daran erinnere ich mich:

    {items}
found_nothing:
  en: I found nothing about that in my memory.
  de: Dazu finde ich nichts in meinem Gedächtnis.
past:
  en: "*(no longer current)*"
  de: "*(nicht mehr aktuell)*"
no_model:
  en: No model is set up, so I answer from memory alone. My operator can add one with `kith init`.
  de: >-
    Es ist kein Modell eingerichtet, daher antworte ich nur aus dem Gedächtnis. Mit `kith init` lässt sich eines
    hinzufügen.
capped:
  en: My spending cap is reached, so I answer from memory alone for now.
  de: Mein Kostenlimit ist erreicht, daher antworte ich vorerst nur aus dem Gedächtnis.
too_often:
  en: You have reached the hourly limit of answers, so this one is from memory alone.
  de: Du hast das Stundenlimit für Antworten erreicht, daher stammt diese nur aus dem Gedächtnis.
model_key:
  en: "I can't answer: the model's provider refuses my key. My operator has to mend that."
  de: "Ich kann nicht antworten: Der Modellanbieter lehnt meinen Schlüssel ab. Das muss der Betreiber beheben."
model_quota:
  en: "I can't answer: my quota with the model's provider is used up."
  de: "Ich kann nicht antworten: Mein Kontingent beim Modellanbieter ist aufgebraucht."
model_busy:
  en: The model is not answering just now. Please try again in a moment.
  de: Das Modell antwortet gerade nicht. Bitte versuch es gleich noch einmal.
model_refused:
  en: The model declined to answer that.
  de: Das Modell hat die Antwort darauf abgelehnt.
model_empty:
  en: The model gave no answer. Please try again, perhaps in other words.
  de: Das Modell hat keine Antwort gegeben. Bitte versuch es noch einmal, vielleicht mit anderen Worten.
model_overflow:
  en: That is too long for the model. Please send a shorter part.
  de: Das ist zu lang für das Modell. Bitte schick einen kürzeren Teil.
model_media:
  en: The model could not read that file.
  de: Das Modell konnte diese Datei nicht lesen.
model_other:
  en: The model failed to answer. Please try again in a moment.
  de: Das Modell konnte nicht antworten. Bitte versuch es gleich noch einmal.
failed:
  en: Something went wrong on my side, and I could not deal with that message.
  de: Bei mir ist etwas schiefgegangen, und ich konnte diese Nachricht nicht bearbeiten.
stopped:
  en: Stopped.
  de: Abgebrochen.
withdrawn:
  en: I have withdrawn my answer, since it drew on something that has now been forgotten.
  de: Ich habe meine Antwort zurückgezogen, weil sie auf etwas beruhte, das inzwischen vergessen wurde.
question_cut:
  en: "*Your message was too long, so I read only its start.*"
  de: "*Deine Nachricht war zu lang, daher habe ich nur den Anfang gelesen.*"
reply_cut:
  en: "*My answer was cut off at its length limit.*"
  de: "*Meine Antwort wurde an der Längengrenze abgeschnitten.*"
offer_note:
  en: Shall I remember “{text}”? Reply with `yes` or `no`.
  de: Soll ich mir „{text}“ merken? Antworte mit `ja` oder `nein`.
file_too_large:
  en: "I can't read {name}: it is too large."
  de: "Ich kann {name} nicht lesen: Die Datei ist zu groß."
file_too_many:
  en: "I did not read {name}: I take five files at a time."
  de: "{name} habe ich nicht gelesen: Ich nehme fünf Dateien auf einmal."
file_unknown_kind:
  en: I can't read {name}. I read images, PDFs, text and code.
  de: Ich kann {name} nicht lesen. Ich lese Bilder, PDFs, Text und Code.
file_not_fetched:
  en: I could not download {name}.
  de: Ich konnte {name} nicht herunterladen.
voice_no_provider:
  en: "I can't listen to voice notes: no provider that is set up transcribes speech."
  de: "Ich kann keine Sprachnachrichten anhören: Kein eingerichteter Anbieter transkribiert Sprache."
voice_failed:
  en: I could not transcribe that voice note.
  de: Ich konnte diese Sprachnachricht nicht transkribieren.
