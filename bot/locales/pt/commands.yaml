usage_of: 'Escreva assim: {form}'
unknown_command: Não tenho nenhum comando chamado {name}. {cure}
help_lists_them: '`{at}help` mostra todos.'
needs_moderator: Só um moderador pode fazer isso.
needs_owner: Só um proprietário pode fazer isso.
only_direct: Isso só funciona em uma conversa privada comigo.
only_groups: Isso só funciona em um grupo.
not_delivered: >-
  Essa resposta é privada, e não consigo escrever diretamente para você. Abra uma conversa privada comigo e peça de
  novo.
which_person: Não sei quem é {name}. Mencione a pessoa ou responda a uma mensagem dela.
which_group: Não identifico um único grupo chamado {name}. Use o id, como aparece em `access`.
nothing_to_confirm: Não há nada esperando sua confirmação.
cancelled: Cancelado. Nada mudou.
remembered: Vou me lembrar disso.
no_memories: Não tenho nenhuma informação assim aqui.
memories: |-
  O que eu sei:

  {items}

  {more}
more_memories: E mais {count}. Dá para filtrar com `{at}memories PALAVRAS`.
no_answer_yet: Não há aqui nenhuma resposta minha para explicar.
why: |-
  Essa resposta se baseou na conversa e nestas lembranças (✔ citada):

  {items}

  Modelo: {model}. Playbooks: {playbooks}.
nothing_recalled: Nenhuma.
more_recalled: 'Outras mensagens, menos relevantes: {count}.'
pinned: 'Fixado: {item}'
unpinned: 'Não está mais fixado: {item}'
fresh_start: Conversa nova. Continuo me lembrando das anteriores.
nothing_to_stop: Não estou escrevendo nada para você.
will_forget: |-
  Vou esquecer estas mensagens, as informações tiradas delas e tudo o que escrevi a partir delas:

  {items}

  {more} Envie `{at}confirm` em até dez minutos, `{at}confirm 1 2` para escolher só algumas, ou `{at}cancel`.
more_to_forget: Há mais {count:one=# resultado|other=# resultados}; peça de novo depois.
will_forget_reply: Vou esquecer essa minha resposta. Envie `{at}confirm` em até dez minutos, ou `{at}cancel`.
will_forget_you: >-
  Vou esquecer todas as suas mensagens em todos os chats, as informações sobre você com as respectivas fontes e tudo o
  que escrevi a partir delas. Não dá para desfazer. Envie `{at}confirm` em até dez minutos, ou `{at}cancel`.
not_yours: >-
  Você pode me pedir para esquecer suas palavras e as informações sobre você. Para as de outras pessoas, fale com um
  moderador.
no_such_number: Esse número não está na lista.
forgotten: >-
  Esquecido (mensagens: {count}). Em até dez minutos, some também dos meus arquivos. A cópia da plataforma permanece,
  assim como os backups, até expirarem.
exported: 'Isto é o que guardo sobre você (mensagens: {messages}, informações: {facts}).'
exported_in_part: >-
  Isto é o que cabe em um arquivo (mensagens: {messages}, informações: {facts}). Quem me administra pode entregar o
  resto com `kith memory export`.
opted_out: >-
  A partir de agora não guardo, não importo nem respondo suas mensagens, e deixo você fora dos resumos. `forgetme` apaga
  o que já tenho, e `{at}optin` desfaz isto.
opted_in: A partir de agora guardo e respondo suas mensagens.
link_code: >-
  Em até dez minutos, envie isto para mim no privado, da sua outra conta: `link` {code}. Não passe para mais ninguém.
link_wrong: Esse código está errado ou expirou. Envie `link` para receber outro.
link_confirm: >-
  Vincular esta conta a {account}? Cada uma passaria a ouvir, no privado, tudo o que a outra pode ouvir. Se ela for sua,
  envie `{at}confirm`; se não, `{at}cancel`.
link_other_side: Agora confirme pela outra conta.
linked: Esta conta agora está vinculada a {account}. `unlink` desfaz isso.
unlinked: Esta conta voltou a ser independente.
not_linked: Esta conta não está vinculada.
more_to_do: E mais {count}.
due: '**prazo: {day}**'
nothing_to_do: Não sei de nenhum compromisso pendente aqui.
which_commitment: Não sei de qual compromisso você está falando. `{at}todo` mostra todos, com os números.
closed: 'Feito: {item}'
setting: '**{name}** neste chat: {value}'
choices: 'Escolha entre: {choices}; ou `default`.'
too_long: Isso passa de {limit} caracteres.
timezones: 'Seu fuso horário: {own}. O deste chat: {chat}.'
own_timezone: 'Seu fuso horário: {zone}'
no_such_zone: Não conheço nenhum fuso horário chamado {name}. {cure}
backfill_started: Estou lendo o histórico deste chat desde {day}. Aviso quando terminar.
backfill_done: 'Li o histórico deste chat (mensagens: {count}).'
backfill_refused: >-
  A plataforma não me deixa ler o histórico deste chat. Quem me administra pode importar uma exportação com `kith
  import`.
amount: '{tokens} tokens, US$ {cost}'
amount_in_part: '{tokens} tokens, US$ {cost} e uma parte de preço desconhecido'
amount_unknown: '{tokens} tokens, custo desconhecido'
usage: |-
  Este chat, neste mês: {total}

  {items}
usage_line: '{name}: {amount}'
spending: 'Todos os chats, hoje: {today} ({daily} do limite). Neste mês: {month} ({monthly}).'
status_up: '{name}: conectado'
status_elsewhere: '{name}: em uso por outro processo'
status_down: '{name}: **fora do ar**, {cause}'
status_models: 'Modelos: {models}'
status_queue: '{name}: {waiting} na fila, {failed} com falha'
status_failure: 'Falha em {name}, {time}: {cause}'
did_you_mean: Você quis dizer {name}?
zone_how: Informe um fuso como America/Sao_Paulo, ou a cidade que dá nome ao seu, como Manaus ou Luanda.
since_when: Desde quando? Escreva, por exemplo, 12h, 3d, 2 semanas, ontem ou desde segunda.
nothing_to_forget: >-
  Nenhuma mensagem de que eu possa me lembrar aqui contém todas essas palavras, então não esqueci nada. Tente com menos
  palavras ou responda à mensagem com `{at}forget`. `{at}forgetme` apaga todas as suas.
forgotten_reply: Esqueci essa resposta. A cópia da plataforma permanece, assim como os backups, até expirarem.
