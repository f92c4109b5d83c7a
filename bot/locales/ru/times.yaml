when_once: '{time} ({zone})'
when_repeating: '{rhythm} ({zone}), в следующий раз: {time}'
rhythm_daily: каждый день
rhythm_weekdays: по будням
rhythm_weekly: по дням недели ({days})
rhythm_monthly: '{days} числа каждого месяца'
rhythm_last_day: в последний день месяца
rhythm_nth: каждый месяц ({days} {places} недели)
rhythm_yearly: каждый год {date}
rhythm_dates: '{dates}'
rhythm_if: '{rule}, если это {days},'
rhythm_at: в {times}
rhythm_steps: с {first} до {last} с интервалом {length}
rhythm_interval: с интервалом {length}
rhythm_months: 'месяцы: {months}'
rhythm_from: начиная с {date}
rhythm_until: по {date}
rhythm_except: кроме {dates}
place_1: первой
place_2: второй
place_3: третьей
place_4: четвёртой
place_5: пятой
place_last: последней
reminder_for_other: '⏰ {other}, {name} напоминает: {text}'
reminder_set_for_other: 'Напомню пользователю {other}: «{text}» — {when}. Отменить: `{at}reminders cancel {number}`'
offer_reminder_for_chat: 'Напомнить в этом чате: «{text}» — {when}? Ответьте `да` или `нет`.'
offer_reminder_for_other: 'Напомнить пользователю {other}: «{text}» — {when}? Ответьте `да` или `нет`.'
remind_other_in_group: Напомнить другому человеку я могу только в вашей общей группе. Попросите меня там.
remind_other_closed: Здесь я не могу ничего напомнить пользователю {other}.
move_when: Когда? Я не смог разобрать «{text}» как время в будущем и ничего не изменил.
move_repeating: >-
  Это напоминание повторяется. Укажите новое расписание целиком, например: `{at}reminders move {number} каждую пятницу в
  10`.
nothing_to_snooze: >-
  За {hours:one=последний # час|few=последние # часа|other=последние # часов} вам здесь не приходило напоминаний.
about_snooze: Отложить последнее напоминание
