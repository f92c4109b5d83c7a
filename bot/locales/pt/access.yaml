paired: Agora você é meu proprietário. Adicione-me a um grupo e envie `@{kith} allow` lá. `help` mostra o que sei fazer.
pairing_wrong: Esse não é o código.
pairing_later: Tentativas demais. Aguarde dez minutos, por favor.
closed_direct: >-
  Você não tem acesso, e não guardei nada disto. Um proprietário pode liberar seu acesso com `allow person` e este id:
  {address}
closed_group: >-
  Não estou ativado aqui e não guardo nada do que é dito. Um proprietário pode enviar `@{kith} allow`; quem me
  administra vira proprietário nesta plataforma com `kith pair`. Este chat é {address}
blocked: Você não pode me usar aqui.
you_opted_out: Você pediu para ficar de fora, então não guardo nem respondo suas mensagens. `{at}optin` desfaz isso.
introduction: >-
  Olá, eu sou {kith}. {keeps} {seen_by} Quem me administra pode ver tudo o que guardo. `{at}privacy` dá mais detalhes,
  `{at}forget` apaga e `{at}optout` deixa você de fora.
keeps_all: Eu me lembro do que é dito aqui, de quem disse e de quando, para poder responder perguntas a respeito.
keeps_addressed: Aqui só me lembro das mensagens dirigidas a mim e daquelas a que elas respondem ou se referem.
keeps_direct: Eu me lembro do que você me conta aqui e nunca repito em um grupo.
seen_by: Para escrever uma resposta ou um resumo, ou transcrever um áudio, envio o necessário para {providers}.
seen_by_nobody: Nenhum modelo de linguagem vê nada disso.
seen_by_embedder: Cada mensagem também pode ir para o Google, para que possa ser pesquisada.
seen_by_extraction: O modelo também lê todas as conversas, para manter um registro.
privacy: |-
  {keeps} {seen_by} {extras}

  - Só conto algo a quem poderia ter ouvido por conta própria.
  - Quem me administra pode ver tudo o que guardo, inclusive as conversas privadas.
  - Oculto as chaves e senhas que reconheço antes de guardar qualquer coisa.
  - `memories` mostra o que sei, e `export` dá uma cópia do que é seu.
  - `forget` apaga uma mensagem, `forgetme` apaga todas as suas, e com `optout` paro de guardá-las.
no_personal_facts: Aqui não anoto informações pessoais.
retention_is: As mensagens são apagadas depois de {days:one=# dia|other=# dias}.
shared_with: Este chat é compartilhado com {chats}.
allowed_group: O grupo {address} agora tem acesso.
allowed_space: Todos os canais de {address} têm acesso. `deny` em um canal deixa esse canal de fora.
allowed_person: '{address} já pode falar comigo no privado.'
allowed_owner: '{address} agora é proprietário.'
denied: '{address} não tem mais acesso. O que eu lembro fica guardado até que me peçam para esquecer.'
denied_owner: '{address} não é mais proprietário.'
set_in_config: Isso está no meu arquivo de configuração e só pode ser alterado lá.
last_owner: Esse é meu único proprietário. Nomeie outro antes.
access: |-
  Quem tem acesso e quem não tem:

  {items}
not_below_you: Um moderador pode bloquear membros; um proprietário, também moderadores.
person_blocked: Bloqueei {name} aqui. Não vou guardar nem responder as mensagens dessa pessoa.
person_unblocked: Desbloqueei {name} aqui.
cannot_read: Só um proprietário que possa ler este grupo pode compartilhá-lo.
shared: '{name} compartilhou este grupo com {chat}. A partir de agora, posso contar lá o que foi e o que for dito aqui.'
unshared: Este grupo não é mais compartilhado com {chat}.
not_shared: Este grupo não é compartilhado com {chat}.
alert_provider: 'O provedor de modelos {provider} está falhando: {cause}'
alert_platform: 'Minha conexão com {platform} caiu: {cause}'
alert_store: 'Não consigo gravar no meu banco de dados: {cause}'
alert_daily_cap: O uso chegou a {share} do limite de gastos de hoje. Passando dele, respondo só de memória.
alert_monthly_cap: O uso chegou a {share} do limite de gastos deste mês. Passando dele, respondo só de memória.
