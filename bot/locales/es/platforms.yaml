status_working: está pensando…
not_your_button: Solo puede pulsarlo quien lo pidió.
button_confirm: Confirmar
button_cancel: Cancelar
button_expired: Ese botón ya no vale. Se ha usado o ha caducado, o has pedido otra cosa después.
unconfirmed_chats: >-
  No he podido comprobar quién puede leer otros chats, así que los he omitido. Vuelve a preguntar en un minuto.
unconfirmed_named: >-
  No he podido comprobar si puedes leer {names}, así que lo he omitido. Vuelve a preguntar en un minuto.
unconfirmed_named_and_more: >-
  No he podido comprobar si puedes leer {names} y otros chats, así que los he omitido. Vuelve a preguntar en un minuto.
