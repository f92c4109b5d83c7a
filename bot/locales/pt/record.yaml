about_decisions: Ver o que foi decidido e o que isso substituiu
about_topic: Ver como está um assunto e como chegou até aí
about_questions: Ver o que ninguém respondeu
about_who: Saber quem já respondeu sobre um assunto
about_list: Ver uma lista, adicionar ou tirar algo dela
about_correct: Substituir um item do registro pelas suas palavras
about_close: Encerrar um item do registro que não vale mais
about_reopen: Reabrir um item do registro encerrado por engano
about_split: Criar um assunto com um item do registro e o que veio depois
about_merge: Juntar os assuntos de dois itens do registro
about_record: Ver se o registro é mantido aqui; um proprietário o ativa ou desativa
record_announced: >-
  A partir de agora mantenho um registro das decisões, tarefas e perguntas em aberto deste chat. Para isso, {providers}
  lê a conversa quando ela se acalma, começando pelos últimos sete dias, seja ou não dirigida a mim. `{at}decisions`,
  `{at}topic` e `{at}todo` mostram o registro. `{at}optout` deixa suas mensagens de fora, e um proprietário o encerra
  com `{at}record off`.
record_ended: Não envio mais a conversa deste chat a um modelo para o registro. O que já foi anotado permanece.
record_switched_on: 'O registro está ativado. Chats em que acabei de anunciar: {count}.'
record_switched_off: 'O registro está desativado. Chats em que acabei de avisar: {count}.'
record_is_on: 'O registro está ativado aqui. Itens: {count}.'
record_is_off: 'O registro está desativado aqui. Itens: {count}. Um proprietário o ativa com `{at}record on`.'
record_needs_model: O registro precisa de um modelo, e não tenho nenhum.
record_would_help: Percebo muito mais coisas onde um proprietário enviou `{at}record on`.
record_no_entry: Não conheço o item {entry} aqui.
record_not_yours: >-
  Só pode alterar {entry} a pessoa a quem o item se refere, quem disse aquilo ou um moderador daquele chat.
record_not_asked: '{entry} não é uma tarefa que pediram a você.'
record_not_correctable: >-
  O item {entry} está encerrado ou em uma lista. Corrija o que o substituiu, ou tire-o e adicione de novo.
record_opted_out: Não posso anotar nada para quem pediu para ficar de fora.
record_length: É preciso um texto, de no máximo {limit} caracteres.
record_too_many: Informe de 1 a {limit} itens por vez.
record_full: Este chat já tem {limit} tarefas e itens em aberto. Encerre alguns antes.
record_taken_back: Essa mensagem foi esquecida, então não anotei nada.
entry_replaced: substituído
entry_done: feito
entry_answered: respondido
entry_dropped: descartado
entry_lapsed: parado há muito tempo
entry_corrected: 'Corrigido: {item}'
entry_now: 'Agora está assim: {item}'
decisions: 'Decisões:'
no_decisions: Não sei de nenhuma decisão assim.
topics: 'Últimos assuntos:'
topic_earlier: 'Como chegou até aí:'
topic_near: 'Relacionados:'
topic_more: 'Itens não exibidos: {count}.'
topic_now: |-
  O assunto agora está assim:

  {topic}
topic_from_facts: 'Esse assunto não está no registro. Estas informações são as mais próximas:'
no_topic: Não conheço esse assunto.
questions: 'Ainda sem resposta:'
no_questions: Não sei de nenhuma pergunta sem resposta aqui.
who_answered: 'Quem respondeu ou decidiu algo a respeito:'
who_wrote: 'Quem escreveu a respeito:'
no_helper: Não sei de ninguém que tenha respondido sobre isso.
tasks: 'Compromissos pendentes:'
tasks_how: '`{at}done NÚMERO` conclui um deles.'
tasks_lapsed: "Fora da lista, porque ninguém os mencionou ultimamente: {number}. `{at}todo all` os mostra, e `{at}reopen` mantém um deles."
overdue: '**em atraso desde {day}**'
task_added: 'Anotado: {item}'
task_asked: pedida a {names}, ainda não aceita
task_proposed: '{item} {name} pode aceitar com `{at}todo take {entry}` ou recusar com `{at}todo drop {entry}`.'
task_accepted: 'Aceita: {item}'
task_dropped: 'Descartada: {item}'
task_for_other_in_group: Ninguém mais lê este chat. Peça em um grupo que vocês tenham em comum.
lists: |-
  Listas:

  {items}

  `{at}list NOME` mostra uma delas.
list_size: '{name}: {count}'
no_lists: Não há nenhuma lista aqui. “Adicione leite à lista de compras” começa uma.
list: |-
  **{name}**

  {items}

  {more}
list_added: 'Adicionei à lista **{name}**: {items}'
list_removed: 'Tirei da lista **{name}**: {items}'
list_has_that: Isso já está na lista **{name}**.
list_which: Não sei qual item é “{item}”, então não tirei nada. `{at}list {name}` mostra todos.
offer_changes: |-
  Posso fazer isto?

  {items}

  Responda `sim` ou `não`, ou `confirm` com os números que quiser.
change_add_task: 'Adicionar uma tarefa para {name}: “{text}”'
change_add_item: Adicionar “{text}” à lista “{list}”
change_close: Encerrar “{was}”
change_reopen: Reabrir “{was}”
change_correct: Trocar “{was}” por “{text}”
change_refused: 'Não foi feito: {cause}'
changes_made: |-
  Agora está assim:

  {items}
