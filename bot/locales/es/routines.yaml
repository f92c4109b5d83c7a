about_routine: 'Encargarme algo periódico: `routine cada lunes a las 9, dime qué va con retraso`'
about_watch: Recibir un aviso privado cuando salgan ciertas palabras en un chat que puedas leer
routine_how: >-
  Indica un horario que se repita, una coma y qué hacer: `{at}routine cada lunes a las 9, dime qué va con retraso`.
routine_needs_model: >-
  Una rutina necesita un modelo, y no hay ninguno configurado. Los resúmenes y los recordatorios funcionan sin él.
routine_too_often: Una rutina puede ejecutarse una vez por hora como mucho.
too_many_routine: Este chat ya tiene sus {limit} rutinas. `{at}routine remove NÚMERO` deja sitio para otra.
too_many_watch: Ya tienes tus {limit} alertas. `{at}watch remove NÚMERO` deja sitio para otra.
offer_routine: '¿Hago esto aquí {when}: «{text}»? Envía `{at}confirm` o `{at}cancel`.'
routine_set: >-
  Rutina {number} programada: {when}. Si no hay nada que contar, no escribo. `{at}routine remove {number}` la elimina.
routine_heading: '*Rutina: {text}*'
routines: |-
  Rutinas de este chat:
  {items}
no_routines: >-
  Aquí no hay rutinas. Un moderador puede crear una: `{at}routine cada lunes a las 9, dime qué va con retraso`.
routines_removed: He eliminado la rutina {number}.
watch_set: >-
  Te avisaré en privado cuando alguien mencione «{text}» en un chat que puedas leer, como mucho cada 30 minutos.
  `{at}watch remove {number}` elimina la alerta.
watch_needs_direct: >-
  Las alertas llegan por privado, y no puedo escribirte. Escríbeme tú primero o pide a un propietario que te dé acceso.
watch_news: |-
  Menciones de «{text}» ({count}):
  {items}

  `watch remove {number}` elimina esta alerta.
watches: |-
  Tus alertas:
  {items}
no_watches: No tienes alertas. `{at}watch PALABRAS` crea una.
watches_removed: He eliminado la alerta {number}.
status_failed_routine: 'La rutina {number} de {chat} falló el {time}: {cause}'
status_failed_watch: 'La alerta {number} falló el {time}: {cause}'
scheduled_words: '{text} (programado)'
which_to_remove: "No sé a cuál te refieres, así que no he quitado nada. Escribe `{at}{name} remove` y su número."
