about_routine: 'Дать поручение по расписанию: `routine каждый понедельник в 9, перечисли просроченное`'
about_watch: Узнавать в личном чате, когда в доступном вам чате встретятся нужные слова
routine_how: >-
  Укажите повторяющееся время и через запятую — что делать: `{at}routine каждый понедельник в 9, перечисли
  просроченное`.
routine_needs_model: Для поручений нужна модель, а она не настроена. Сводки и напоминания работают и без неё.
routine_too_often: Поручение может выполняться не чаще раза в час.
too_many_routine: >-
  В этом чате уже {limit:one=# поручение|few=# поручения|other=# поручений}, больше нельзя. `{at}routine remove НОМЕР`
  освободит место.
too_many_watch: >-
  У вас уже {limit:one=# подписка|few=# подписки|other=# подписок}, больше нельзя. `{at}watch remove НОМЕР` освободит
  место.
offer_routine: Выполнять здесь «{text}» — {when}? Отправьте `{at}confirm` или `{at}cancel`.
routine_set: >-
  Поручение {number} запланировано: {when}. Если сказать нечего, я промолчу. Отменить: `{at}routine remove {number}`.
routine_heading: '*Поручение: {text}*'
routines: |-
  Поручения в этом чате:
  {items}
no_routines: >-
  Здесь нет поручений. Модератор может добавить: `{at}routine каждый понедельник в 9, перечисли просроченное`.
routines_removed: Поручение {number} удалено.
watch_set: >-
  Я напишу вам лично, когда кто-нибудь упомянет «{text}» в доступном вам чате, но не чаще раза в 30 минут. Отменить:
  `{at}watch remove {number}`.
watch_needs_direct: >-
  Уведомления по подписке приходят в личный чат, а написать вам я не могу. Сначала напишите мне сами или попросите
  доступ у владельца.
watch_news: |-
  «{text}» упомянули {count:one=# раз|few=# раза|other=# раз}:
  {items}

  Отменить подписку: `watch remove {number}`.
watches: |-
  Ваши подписки:
  {items}
no_watches: 'У вас нет подписок. Создать: `{at}watch СЛОВА`.'
watches_removed: Подписка {number} удалена.
status_failed_routine: 'Поручение {number} для чата {chat} не выполнено ({time}): {cause}'
status_failed_watch: 'Подписка {number} не сработала ({time}): {cause}'
scheduled_words: '{text} (по расписанию)'
