about_routine: 'Agendar algo para eu fazer: `routine toda segunda às 9h, liste o que está atrasado`'
about_watch: Receber um aviso privado quando certas palavras surgirem em um chat que você pode ler
routine_how: >-
  Informe um horário que se repita, uma vírgula e o que fazer: `{at}routine toda segunda às 9h, liste o que está
  atrasado`.
routine_needs_model: >-
  Uma rotina precisa de um modelo, e não há nenhum configurado. Resumos e lembretes funcionam sem ele.
routine_too_often: Uma rotina pode rodar no máximo uma vez por hora.
too_many_routine: Este chat já tem suas {limit} rotinas. `{at}routine remove NÚMERO` abre espaço.
too_many_watch: Você já tem seus {limit} alertas. `{at}watch remove NÚMERO` abre espaço.
offer_routine: 'Quer que eu faça isto aqui {when}: “{text}”? Envie `{at}confirm` ou `{at}cancel`.'
routine_set: >-
  Rotina {number} agendada: {when}. Se não houver nada a dizer, não escrevo. `{at}routine remove {number}` a encerra.
routine_heading: '*Rotina: {text}*'
routines: |-
  Rotinas deste chat:
  {items}
no_routines: >-
  Não há rotinas aqui. Um moderador pode criar uma: `{at}routine toda segunda às 9h, liste o que está atrasado`.
routines_removed: Removi a rotina {number}.
watch_set: >-
  Vou avisar você no privado quando alguém mencionar “{text}” em um chat que você pode ler, no máximo a cada 30 minutos.
  `{at}watch remove {number}` encerra o alerta.
watch_needs_direct: >-
  Os alertas chegam no privado, e não consigo escrever para você. Fale comigo lá primeiro ou peça acesso a um
  proprietário.
watch_news: |-
  Menções a “{text}” ({count}):
  {items}

  `watch remove {number}` encerra este alerta.
watches: |-
  Seus alertas:
  {items}
no_watches: Você não tem alertas. `{at}watch PALAVRAS` cria um.
watches_removed: Removi o alerta {number}.
status_failed_routine: 'A rotina {number} de {chat} falhou em {time}: {cause}'
status_failed_watch: 'O alerta {number} falhou em {time}: {cause}'
scheduled_words: '{text} (agendado)'
which_to_remove: "Não sei a qual você se refere, então não removi nada. Escreva `{at}{name} remove` e o número."
