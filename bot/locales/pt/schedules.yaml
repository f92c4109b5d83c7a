about_catchup: Saber no privado o que você perdeu
about_summary: Resumir esta conversa
about_digest: Ver, agendar ou remover os resumos deste chat
about_remind: Criar um lembrete para você, para outra pessoa ou para o chat
about_reminders: Ver, remarcar ou cancelar lembretes
digest_title: Resumo
catchup_title: O que você perdeu
summary_title: Resumo da conversa
digest_messages: '{count:one=# mensagem|other=# mensagens}'
digest_cut: só as últimas {count} mensagens
digest_some: ({shown} de {count})
digest_with: '{count:one=# mensagem|other=# mensagens} com {names}'
digest_changes: O que mudou
digest_news: Novidades
digest_overdue: Em atraso
digest_was: 'Antes: {text}'
digest_topics: Assuntos
digest_decisions: Decisões
digest_commitments: Compromissos
digest_questions: Ainda sem resposta
digest_links: Links
catchup_quiet: Nada de importante foi dito desde {time}.
catchup_nowhere: Não consigo confirmar seu acesso a nenhum grupo, então não há nada para contar.
summary_quiet: Ainda não há nada para resumir aqui.
digest_set: 'Resumo `{number}` agendado: {what}. Se não houver movimento, não envio nada.'
digest_how: >-
  Agende assim: `digest todo dia 08:30 America/Sao_Paulo`, `digest dias úteis 9:00 in all` ou `digest toda sexta 16:00:
  foque nos lançamentos`.
digest_not_set: Não agendei nada. {cause} {how} `{at}catchup` faz um resumo agora.
digest_too_often: Um resumo pode chegar no máximo uma vez por hora.
schedule_unreadable: “{text}” não é um horário.
schedule_out_of_range: Onde está “{text}”, o horário aceita de {lowest} a {highest}.
schedule_never: Essa data nunca chega.
digest_covers: abrange {chats}
digest_playbook: playbook {name}
digest_cannot_hear: Não conheço nenhum grupo chamado {name} que possa ser ouvido aqui.
digests: |-
  Resumos deste chat:
  {items}
no_digests: Este chat não tem resumos agendados.
which_digest: Qual deles? `digest` mostra os deste chat com os números; depois escreva `digest remove NÚMERO`.
digest_removed: Removi o resumo `{number}`.
digest_is_configured: Esse resumo está na minha configuração, então só quem me administra pode removê-lo.
too_many_digests: Um chat pode ter {limit} resumos. Remova um antes.
no_such_playbook: Não existe nenhum playbook chamado {name}.
only_on_the_platform: >-
  Não agendei nada, pois seria publicado em nome de alguém. Peça na própria conversa.
no_platform_here: >-
  Aqui não posso escrever por iniciativa própria, então não agendei nada. Lembretes e resumos agendados precisam do
  Telegram, do Discord ou do Slack.
reminder: '⏰ Lembrete: {text}'
reminder_for_chat: '⏰ Lembrete de {name}: {text}'
reminder_late: Era para {time}, mas não consegui enviar na hora.
reminder_set: 'Vou lembrar você {when}: “{text}”. Para cancelar: `{at}reminders cancel {number}`'
reminder_set_for_chat: 'Vou lembrar este chat {when}: “{text}”. Para cancelar: `{at}reminders cancel {number}`'
offer_reminder: 'Quer que eu lembre você {when}: “{text}”? Responda `sim` ou `não`.'
remind_when: >-
  Quando? Não consegui entender por inteiro uma data futura, então não agendei nada. Peça de novo, por exemplo: `me
  lembre sexta às 9h de renovar o certificado`.
message_of: a mensagem de {time}
remind_of_what: 'Lembrar de quê? Peça de novo, por exemplo: `me lembre em 20 minutos de tirar a roupa da máquina`.'
reminder_too_often: Um lembrete pode se repetir no máximo a cada {minutes} minutos.
reminder_too_far: Um lembrete pode ser marcado com no máximo {years} anos de antecedência.
too_many_reminders: O limite de {limit} lembretes foi atingido. `reminders` mostra todos, para você cancelar algum.
reminders: |-
  Lembretes:
  {items}

  Para cancelar um: `{at}reminders cancel NÚMERO`
no_reminders: Você não tem lembretes aqui.
no_such_reminder: Você não tem esse lembrete aqui. `reminders` mostra todos.
reminders_cancelled: 'Cancelado: lembrete {numbers}.'
run_none: ainda não rodou
run_last: 'última vez: {time}, {outcome}'
run_writing: sendo escrito
run_sending: esperando a plataforma aceitar
run_delivered: entregue
run_quiet: sem movimento, nada foi enviado
run_missed: não saiu a tempo
run_skipped: 'pulado: {cause}'
run_failed: '**falhou**: {cause}'
a_direct_chat: uma conversa privada
status_schedules: 'Resumos: {digests}. Lembretes: {reminders}.'
status_digest: 'Resumo {number} em {chat}: {when}; {last}'
status_failed_digest: 'O resumo {number} em {chat} falhou, {time}: {cause}'
status_failed_reminder: 'O lembrete {number} em {chat} falhou, {time}: {cause}'
alert_digest: |-
  O resumo {number} de {chat} não foi entregue: {cause}
  O próximo vai cobrir também esse período.
