offer_tool: |-
  Чтобы продолжить, мне нужно вызвать **{tool}** на {server} и отправить ровно это:

  {arguments}

  Если можно, отправьте `{at}confirm`, иначе — `{at}cancel`.
tool_confirmed: Вызываю {tool} на {server}.
tool_unseen: Я ещё не показывал вам этот вызов. Подтвердите его, когда прочитаете.
tool_withdrawn: Этот вызов опирался на то, что теперь забыто, поэтому я не буду его выполнять. Попросите ещё раз.
tool_done: '*Вызов {tool} на {server} выполнен.*'
tool_failed: '*Вызов {tool} на {server} завершился ошибкой.*'
tool_unsent: '*Вызов {tool} на {server} не выполнен: {cause}.*'
tool_unknown: >-
  *Не знаю, сработал ли вызов {tool} на {server}: {cause}. Повторять его я не буду, поэтому проверьте там.*
tool_server_down: '*Инструменты {server} сейчас недоступны.*'
alert_tool_server: >-
  Не удалось запустить сервер инструментов {server}: {cause}. Продолжаю попытки. Подробнее: `kith doctor`.
status_tools: 'Инструменты {name}: {state}'
tools_running: работают
tools_starting: запускаются
tools_idle: пока не понадобились
tools_failing: сбой ({cause})
why_call: '{tool} на {server}: {state} {arguments}'
call_approved: ждёт запуска
call_running: выполняется
call_done: выполнено
call_failed: ошибка
call_unsent: не выполнено
call_unknown: результат неизвестен
about_websearch: Разрешить или запретить мне искать в интернете для этого чата
websearch_is_on: 'Здесь я могу искать в интернете. Запретить: `{at}websearch off`.'
websearch_is_off: 'Здесь я не ищу в интернете. Владелец может разрешить: `{at}websearch on`.'
websearch_announced: >-
  Теперь я могу искать в интернете, чтобы отвечать вам. В поисковые запросы, которые выполняет {providers}, могут
  попасть слова из ваших вопросов и из того, что я вспомню для ответа. Владелец может это запретить: `{at}websearch
  off`.
websearch_needs_provider: Искать в интернете умеют только Claude и Gemini, и ни один из них не настроен.
web_sources: 'Из интернета: {links}'
web_not_searched: '*Ответившая модель не умеет искать в интернете.*'
