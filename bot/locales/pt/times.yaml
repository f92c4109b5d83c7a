when_once: em {time} ({zone})
when_repeating: '{rhythm} ({zone}), a próxima vez em {time}'
rhythm_daily: todos os dias
rhythm_weekdays: de segunda a sexta
rhythm_weekly: a cada {days}
rhythm_monthly: no dia {days} de cada mês
rhythm_last_day: no último dia do mês
rhythm_nth: a cada {days} da {places} semana do mês
rhythm_yearly: todo ano em {date}
rhythm_dates: em {dates}
rhythm_if: '{rule}, se for {days},'
rhythm_at: às {times}
rhythm_steps: a cada {length}, das {first} às {last}
rhythm_interval: a cada {length}
rhythm_months: em {months}
rhythm_from: a partir de {date}
rhythm_until: até {date}
rhythm_except: exceto {dates}
place_1: primeira
place_2: segunda
place_3: terceira
place_4: quarta
place_5: quinta
place_last: última
reminder_for_other: '⏰ Lembrete de {name} para {other}: {text}'
reminder_set_for_other: 'Vou lembrar {other} {when}: “{text}”. Para cancelar: `{at}reminders cancel {number}`'
offer_reminder_for_chat: 'Quer que eu lembre este chat {when}: “{text}”? Responda `sim` ou `não`.'
offer_reminder_for_other: 'Quer que eu lembre {other} {when}: “{text}”? Responda `sim` ou `não`.'
remind_other_in_group: Só posso lembrar outra pessoa em um grupo que vocês tenham em comum. Peça lá.
remind_other_closed: Não posso lembrar {other} aqui.
move_when: Quando? Não consegui entender “{text}” como uma data futura, então não mudei nada.
move_repeating: >-
  Esse lembrete se repete. Informe o novo horário completo, por exemplo: `{at}reminders move {number} toda sexta às
  10h`.
nothing_to_snooze: Nenhum lembrete seu chegou aqui nas últimas {hours} horas.
about_snooze: Adiar o último lembrete
