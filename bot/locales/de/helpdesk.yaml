about_helpdesk: Lass mich offene Fragen beantworten, wenn dieser Chat die Antwort schon enthält.
about_faq: Zeigt, was hier am häufigsten gefragt wird, mit den Antworten, und was keine hat.
helpdesk_is_on: Der Helpdesk ist an. Ich sehe mir eine Frage an, wenn sie {minutes} Min. auf Antwort gewartet hat.
helpdesk_is_off: Der Helpdesk ist aus. Wer moderiert, kann ihn mit `{at}helpdesk on` einschalten.
helpdesk_needs_group: Der Helpdesk ist für Gruppen auf einer Chat-Plattform. Hier beantworte ich ohnehin jede Frage.
helpdesk_needs_more: Der Helpdesk braucht ein Modell, und ich muss hier jede Nachricht hören (`{at}listen all`).
helpdesk_announced: >-
  Ab jetzt beantworte ich hier eine Frage, auf die {minutes} Min. lang niemand geantwortet hat, wenn frühere Nachrichten
  oder die Dokumente dieses Chats die Antwort enthalten. Dafür gehen die Frage, das Gespräch darum und meine
  Erinnerungen an {providers}. Ein 👎 entfernt so eine Antwort. Wer moderiert, beendet das mit `{at}helpdesk off`.
helpdesk_footer: "*Aus dem, was früher gesagt wurde. 👎 entfernt diese Antwort.*"
faq_often: "**Am häufigsten gefragt**\n{items}"
faq_open: "**Gefragt, ohne dass ich eine Antwort sehe**\n{items}"
faq_line: "{count}× {question} → {answer}"
faq_open_line: "{count}× {question}"
faq_none: In den letzten {days} Tagen sehe ich hier keine Frage, die mehrmals gestellt wurde oder ohne Antwort blieb.
