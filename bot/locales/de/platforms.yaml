status_working: denkt nach …
not_your_button: Das kann nur drücken, wer gefragt hat.
button_confirm: Bestätigen
button_cancel: Abbrechen
button_expired: Dieser Knopf gilt nicht mehr. Er wurde schon benutzt oder ist abgelaufen, oder du hast inzwischen um etwas anderes gebeten.
unconfirmed_chats: Ich konnte gerade nicht prüfen, wer einige andere Chats lesen darf, und habe sie ausgelassen. Frag in einer Minute noch einmal.
unconfirmed_named: Ich konnte gerade nicht prüfen, ob du {names} lesen darfst, und habe das ausgelassen. Frag in einer Minute noch einmal.
unconfirmed_named_and_more: Ich konnte gerade nicht prüfen, ob du {names} und einige andere Chats lesen darfst, und habe sie ausgelassen. Frag in einer Minute noch einmal.
