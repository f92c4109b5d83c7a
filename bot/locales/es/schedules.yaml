about_catchup: Contarte en privado lo que te perdiste
about_summary: Resumir este hilo
about_digest: Ver, programar o quitar los resúmenes de este chat
about_remind: Poner un recordatorio para ti, para otra persona o para el chat
about_reminders: Ver, mover o cancelar recordatorios
digest_title: Resumen
catchup_title: Lo que te perdiste
summary_title: Resumen del hilo
digest_messages: '{count:one=# mensaje|other=# mensajes}'
digest_cut: solo los últimos {count} mensajes
digest_some: ({shown} de {count})
digest_with: '{count:one=# mensaje|other=# mensajes} con {names}'
digest_changes: Qué ha cambiado
digest_news: Novedades
digest_overdue: Con retraso
digest_was: 'Antes: {text}'
digest_topics: Temas
digest_decisions: Decisiones
digest_commitments: Compromisos
digest_questions: Aún sin respuesta
digest_links: Enlaces
catchup_quiet: No se ha dicho nada importante desde el {time}.
catchup_nowhere: No puedo confirmar que tengas acceso a ningún grupo, así que no hay nada que contarte.
summary_quiet: Aquí todavía no hay nada que resumir.
digest_set: 'Resumen `{number}` programado: {what}. Si no hay actividad, no envío nada.'
digest_how: >-
  Prográmalo así: `digest todos los días 08:30 Europe/Madrid`, `digest entre semana 9:00 in all` o `digest cada viernes
  16:00: céntrate en los lanzamientos`.
digest_not_set: No he programado nada. {cause} {how} `{at}catchup` te da un resumen ahora.
digest_too_often: Un resumen puede llegar una vez por hora como mucho.
schedule_unreadable: «{text}» no es un horario.
schedule_out_of_range: Donde dice «{text}», el horario admite de {lowest} a {highest}.
schedule_never: Esa fecha no llega nunca.
digest_covers: abarca {chats}
digest_playbook: playbook {name}
digest_cannot_hear: No conozco ningún grupo llamado {name} que se pueda oír aquí.
digests: |-
  Resúmenes de este chat:
  {items}
no_digests: Este chat no tiene resúmenes programados.
which_digest: ¿Cuál? `digest` muestra los de este chat con su número; luego escribe `digest remove NÚMERO`.
digest_removed: He quitado el resumen `{number}`.
digest_is_configured: Ese resumen está en mi configuración, así que solo puede quitarlo quien me administra.
too_many_digests: Un chat puede tener {limit} resúmenes. Quita uno antes.
no_such_playbook: No hay ningún playbook llamado {name}.
only_on_the_platform: >-
  No he programado nada, porque se publicaría en nombre de alguien. Pídelo en el propio chat.
no_platform_here: >-
  Aquí no puedo escribir por iniciativa propia, así que no he programado nada. Los recordatorios y los resúmenes
  programados necesitan Telegram, Discord o Slack.
reminder: '⏰ Recordatorio: {text}'
reminder_for_chat: '⏰ Recordatorio de {name}: {text}'
reminder_late: Era para el {time}, pero entonces no pude enviarlo.
reminder_set: 'Te lo recordaré {when}: «{text}». Para cancelarlo: `{at}reminders cancel {number}`'
reminder_set_for_chat: 'Lo recordaré en este chat {when}: «{text}». Para cancelarlo: `{at}reminders cancel {number}`'
offer_reminder: '¿Te lo recuerdo {when}: «{text}»? Responde `sí` o `no`.'
remind_when: >-
  ¿Cuándo? No he podido entender del todo una fecha futura, así que no he programado nada. Pídelo de nuevo, por ejemplo:
  `recuérdame el viernes a las 9 renovar el certificado`.
message_of: el mensaje del {time}
remind_of_what: '¿Qué te recuerdo? Pídelo de nuevo, por ejemplo: `recuérdame en 20 minutos sacar la ropa`.'
reminder_too_often: Un recordatorio puede repetirse cada {minutes} minutos como mucho.
reminder_too_far: Un recordatorio puede ponerse a {years} años vista como mucho.
too_many_reminders: Se ha llegado al límite de {limit} recordatorios. `reminders` los muestra, para que canceles alguno.
reminders: |-
  Recordatorios:
  {items}

  Para cancelar uno: `{at}reminders cancel NÚMERO`
no_reminders: No tienes recordatorios aquí.
no_such_reminder: No tienes ese recordatorio aquí. `reminders` los muestra.
reminders_cancelled: 'Cancelado: recordatorio {numbers}.'
run_none: aún no se ha ejecutado
run_last: 'última vez: {time}, {outcome}'
run_writing: escribiéndose
run_sending: esperando a que la plataforma lo acepte
run_delivered: entregado
run_quiet: sin actividad, no se envió nada
run_missed: no se envió a tiempo
run_skipped: 'omitido: {cause}'
run_failed: '**falló**: {cause}'
a_direct_chat: un chat privado
status_schedules: 'Resúmenes: {digests}. Recordatorios: {reminders}.'
status_digest: 'Resumen {number} en {chat}: {when}; {last}'
status_failed_digest: 'El resumen {number} en {chat} falló, {time}: {cause}'
status_failed_reminder: 'El recordatorio {number} en {chat} falló, {time}: {cause}'
alert_digest: |-
  El resumen {number} de {chat} no se entregó: {cause}
  El próximo cubrirá también ese periodo.
