when_once: el {time} ({zone})
when_repeating: '{rhythm} ({zone}), la próxima vez el {time}'
rhythm_daily: todos los días
rhythm_weekdays: de lunes a viernes
rhythm_weekly: cada {days}
rhythm_monthly: el día {days} de cada mes
rhythm_last_day: el último día del mes
rhythm_nth: el {places} {days} del mes
rhythm_yearly: cada año el {date}
rhythm_dates: el {dates}
rhythm_if: '{rule}, si cae en {days},'
rhythm_at: a las {times}
rhythm_steps: cada {length} de {first} a {last}
rhythm_interval: cada {length}
rhythm_months: en {months}
rhythm_from: desde el {date}
rhythm_until: hasta el {date}
rhythm_except: excepto {dates}
place_1: primer
place_2: segundo
place_3: tercer
place_4: cuarto
place_5: quinto
place_last: último
reminder_for_other: '⏰ Recordatorio para {other} de {name}: {text}'
reminder_set_for_other: 'Se lo recordaré a {other} {when}: «{text}». Para cancelarlo: `{at}reminders cancel {number}`'
offer_reminder_for_chat: '¿Lo recuerdo en este chat {when}: «{text}»? Responde `sí` o `no`.'
offer_reminder_for_other: '¿Se lo recuerdo a {other} {when}: «{text}»? Responde `sí` o `no`.'
remind_other_in_group: Solo puedo recordarle algo a otra persona en un grupo que tengan en común. Pídemelo allí.
remind_other_closed: Aquí no puedo recordarle nada a {other}.
move_when: ¿Cuándo? No he podido entender «{text}» como una fecha futura, así que no he cambiado nada.
move_repeating: >-
  Ese recordatorio se repite. Indica el nuevo horario completo, por ejemplo: `{at}reminders move {number} cada viernes a
  las 10`.
nothing_to_snooze: No te ha llegado ningún recordatorio aquí en las últimas {hours} horas.
about_snooze: Posponer el último recordatorio
