usage_of: 'Escríbelo así: {form}'
unknown_command: No tengo ningún comando llamado {name}. {cure}
help_lists_them: '`{at}help` los muestra todos.'
needs_moderator: Eso solo puede hacerlo un moderador.
needs_owner: Eso solo puede hacerlo un propietario.
only_direct: Eso solo funciona en un chat privado conmigo.
only_groups: Eso solo funciona en un grupo.
not_delivered: >-
  Esa respuesta es privada y no puedo escribirte directamente. Abre un chat privado conmigo y vuelve a pedirla.
which_person: No sé quién es {name}. Menciona a esa persona o responde a uno de sus mensajes.
which_group: No conozco un único grupo llamado {name}. Usa su id, tal como lo muestra `access`.
nothing_to_confirm: No tienes nada pendiente de confirmar.
cancelled: Cancelado. No ha cambiado nada.
remembered: Lo recordaré.
no_memories: Aquí no conozco ningún dato así.
memories: |-
  Lo que sé:

  {items}

  {more}
more_memories: Y {count} más. Puedes filtrar con `{at}memories PALABRAS`.
no_answer_yet: Aquí no hay ninguna respuesta mía que pueda explicar.
why: |-
  Esa respuesta se basó en la conversación y en estos recuerdos (✔ citado):

  {items}

  Modelo: {model}. Playbooks: {playbooks}.
nothing_recalled: Ninguno.
more_recalled: 'Otros mensajes, menos relevantes: {count}.'
pinned: 'Fijado: {item}'
unpinned: 'Ya no está fijado: {item}'
fresh_start: Conversación nueva. Sigo recordando las anteriores.
nothing_to_stop: No te estoy escribiendo nada.
will_forget: |-
  Olvidaré estos mensajes, sus datos y todo lo que escribí a partir de ellos:

  {items}

  {more} Envía `{at}confirm` en menos de diez minutos, `{at}confirm 1 2` para elegir algunos, o `{at}cancel`.
more_to_forget: Hay {count:one=# coincidencia|other=# coincidencias} más; vuelve a pedirlo después.
will_forget_reply: Olvidaré esa respuesta mía. Envía `{at}confirm` en menos de diez minutos, o `{at}cancel`.
will_forget_you: >-
  Olvidaré todos tus mensajes en todos los chats, los datos sobre ti con sus fuentes y todo lo que escribí a partir de
  ellos. No se puede deshacer. Envía `{at}confirm` en menos de diez minutos, o `{at}cancel`.
not_yours: >-
  Puedes pedirme que olvide tus palabras y los datos sobre ti. Para lo de otras personas, habla con un moderador.
no_such_number: Ese número no está en la lista.
forgotten: >-
  Olvidado (mensajes: {count}). En diez minutos como mucho desaparecerá también de mis archivos. Queda la copia de la
  plataforma, y las copias de seguridad hasta que caduquen.
exported: 'Esto es lo que guardo sobre ti (mensajes: {messages}, datos: {facts}).'
exported_in_part: >-
  Esto es lo que cabe en un archivo (mensajes: {messages}, datos: {facts}). Quien me administra puede darte el resto con
  `kith memory export`.
opted_out: >-
  Desde ahora no guardo, importo ni respondo tus mensajes, y te dejo fuera de los resúmenes. `forgetme` borra lo que ya
  tengo y `{at}optin` deshace esto.
opted_in: Desde ahora guardo y respondo tus mensajes.
link_code: >-
  En menos de diez minutos, envíame esto por privado desde tu otra cuenta: `link` {code}. No se lo des a nadie.
link_wrong: Ese código es incorrecto o ha caducado. Envía `link` para obtener otro.
link_confirm: >-
  ¿Vinculo esta cuenta con {account}? Cada una podría oír en su chat privado todo lo que puede oír la otra. Si es tuya,
  envía `{at}confirm`; si no, `{at}cancel`.
link_other_side: Ahora confírmalo desde la otra cuenta.
linked: Esta cuenta ya está vinculada con {account}. `unlink` lo deshace.
unlinked: Esta cuenta vuelve a ser independiente.
not_linked: Esta cuenta no está vinculada.
more_to_do: Y {count} más.
due: '**vence: {day}**'
nothing_to_do: No conozco compromisos pendientes aquí.
which_commitment: No sé a cuál de tus compromisos te refieres. `{at}todo` los muestra con su número.
closed: 'Hecho: {item}'
setting: '**{name}** en este chat: {value}'
choices: 'Elige entre: {choices}; o `default`.'
too_long: Eso supera los {limit} caracteres.
timezones: 'Tu zona horaria: {own}. La de este chat: {chat}.'
own_timezone: 'Tu zona horaria: {zone}'
no_such_zone: No conozco ninguna zona horaria llamada {name}. {cure}
backfill_started: Estoy leyendo el historial de este chat desde el {day}. Avisaré cuando termine.
backfill_done: 'He leído el historial de este chat (mensajes: {count}).'
backfill_refused: >-
  La plataforma no me deja leer el historial de este chat. Quien me administra puede importar una exportación con `kith
  import`.
amount: '{tokens} tokens, {cost} USD'
amount_in_part: '{tokens} tokens, {cost} USD y una parte de precio desconocido'
amount_unknown: '{tokens} tokens, costo desconocido'
usage: |-
  Este chat, este mes: {total}

  {items}
usage_line: '{name}: {amount}'
spending: 'Todos los chats, hoy: {today} ({daily} del límite). Este mes: {month} ({monthly}).'
status_up: '{name}: conectado'
status_elsewhere: '{name}: en uso por otro proceso'
status_down: '{name}: **caído**, {cause}'
status_models: 'Modelos: {models}'
status_queue: '{name}: {waiting} en espera, {failed} con error'
status_failure: 'Error en {name}, {time}: {cause}'
did_you_mean: ¿Querías decir {name}?
zone_how: Indica una zona como America/Bogota, o la ciudad que da nombre a la tuya, como Madrid o Lima.
since_when: ¿Desde cuándo? Escríbelo como 12h, 3d, ayer o desde el lunes.
nothing_to_forget: >-
  Ningún mensaje que pueda recordar aquí contiene todas esas palabras, así que no he olvidado nada. Prueba con menos
  palabras o responde al mensaje con `{at}forget`. `{at}forgetme` borra todos los tuyos.
forgotten_reply: >-
  He olvidado esa respuesta. Queda la copia de la plataforma, y las copias de seguridad hasta que caduquen.
