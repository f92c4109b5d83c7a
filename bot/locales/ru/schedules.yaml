about_catchup: Узнать в личном чате, что вы пропустили
about_summary: Кратко пересказать это обсуждение
about_digest: Показать, запланировать или удалить сводки этого чата
about_remind: Поставить напоминание себе, другому человеку или чату
about_reminders: Показать, перенести или отменить напоминания
digest_title: Сводка
catchup_title: Что вы пропустили
summary_title: Краткий пересказ
digest_messages: '{count:one=# сообщение|few=# сообщения|other=# сообщений}'
digest_cut: 'только {count:one=последнее # сообщение|few=последние # сообщения|other=последние # сообщений}'
digest_some: ({shown} из {count})
digest_with: '{count:one=# сообщение|few=# сообщения|other=# сообщений}, участники: {names}'
digest_changes: Что изменилось
digest_news: Новости
digest_overdue: Просрочено
digest_was: 'Было: {text}'
digest_topics: Темы
digest_decisions: Решения
digest_commitments: Задачи
digest_questions: Пока без ответа
digest_links: Ссылки
catchup_quiet: С {time} ничего важного не писали.
catchup_nowhere: Я не могу подтвердить ваш доступ ни к одной группе, поэтому пересказывать нечего.
summary_quiet: Здесь пока нечего пересказывать.
digest_set: 'Сводка `{number}` запланирована: {what}. Если в чате тихо, я ничего не отправляю.'
digest_how: >-
  Запланировать можно так: `digest каждый день 08:30 Europe/Moscow`, `digest по будням 9:00 in all` или `digest каждую
  пятницу 16:00: главное о релизах`.
digest_not_set: Я ничего не запланировал. {cause} {how} `{at}catchup` даст сводку прямо сейчас.
digest_too_often: Сводка может приходить не чаще раза в час.
schedule_unreadable: «{text}» — это не расписание.
schedule_out_of_range: На месте «{text}» в расписании допустимы значения от {lowest} до {highest}.
schedule_never: Такой даты не бывает.
digest_covers: 'охватывает: {chats}'
digest_playbook: плейбук {name}
digest_cannot_hear: Не знаю группы {name}, которая была бы доступна отсюда.
digests: |-
  Сводки этого чата:
  {items}
no_digests: В этом чате нет сводок.
which_digest: Какую? `digest` покажет сводки этого чата с номерами; затем напишите `digest remove НОМЕР`.
digest_removed: Сводка `{number}` удалена.
digest_is_configured: Эта сводка задана в конфигурации, поэтому удалить её может только администратор.
too_many_digests: В чате может быть не больше {limit:one=# сводки|few=# сводок|other=# сводок}. Сначала удалите одну.
no_such_playbook: Плейбука {name} не существует.
only_on_the_platform: >-
  Я ничего не запланировал: это было бы опубликовано от чьего-то имени. Попросите об этом в самом чате.
no_platform_here: >-
  Здесь я не могу писать первым, поэтому ничего не запланировал. Для напоминаний и сводок по расписанию нужен Telegram,
  Discord или Slack.
reminder: '⏰ Напоминание: {text}'
reminder_for_chat: '⏰ {name} напоминает: {text}'
reminder_late: Оно должно было прийти раньше ({time}), но тогда я не смог его отправить.
reminder_set: 'Напомню: «{text}» — {when}. Отменить: `{at}reminders cancel {number}`'
reminder_set_for_chat: 'Напомню в этом чате: «{text}» — {when}. Отменить: `{at}reminders cancel {number}`'
offer_reminder: 'Напомнить вам: «{text}» — {when}? Ответьте `да` или `нет`.'
remind_when: >-
  Когда? Я не смог целиком разобрать время в будущем и ничего не поставил. Попросите ещё раз, например: `напомни в
  пятницу в 9 продлить сертификат`.
message_of: сообщение от {time}
remind_of_what: 'О чём напомнить? Попросите ещё раз, например: `напомни через 20 минут выключить духовку`.'
reminder_too_often: Напоминание может повторяться не чаще раза в {minutes:one=# минуту|few=# минуты|other=# минут}.
reminder_too_far: Напоминание можно поставить не больше чем на {years:one=# год|few=# года|other=# лет} вперёд.
too_many_reminders: >-
  Достигнут предел: {limit:one=# напоминание|few=# напоминания|other=# напоминаний}. `reminders` покажет список, чтобы
  можно было отменить лишнее.
reminders: |-
  Напоминания:
  {items}

  Отменить: `{at}reminders cancel НОМЕР`
no_reminders: У вас здесь нет напоминаний.
no_such_reminder: У вас здесь нет такого напоминания. `reminders` покажет список.
reminders_cancelled: 'Отменено: напоминание {numbers}.'
run_none: ещё не было
run_last: 'последний раз: {time}, {outcome}'
run_writing: готовится
run_sending: ждёт, пока платформа примет
run_delivered: доставлено
run_quiet: было тихо, ничего не отправлено
run_missed: не отправлено вовремя
run_skipped: 'пропущено: {cause}'
run_failed: '**сбой**: {cause}'
a_direct_chat: личный чат
status_schedules: 'Сводок: {digests}. Напоминаний: {reminders}.'
status_digest: 'Сводка {number} ({chat}): {when}; {last}'
status_failed_digest: 'Сводка {number} ({chat}) не отправлена, {time}: {cause}'
status_failed_reminder: 'Напоминание {number} ({chat}) не отправлено, {time}: {cause}'
alert_digest: |-
  Сводка {number} ({chat}) не доставлена: {cause}
  Следующая охватит и этот период.
