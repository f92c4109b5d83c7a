offer_tool: |-
  Para continuar, eu chamaria **{tool}** em {server} e enviaria exatamente isto:

  {arguments}

  Envie `{at}confirm` se eu puder, ou `{at}cancel`.
tool_confirmed: Estou chamando {tool} em {server}.
tool_unseen: Ainda não mostrei essa chamada a você. Confirme depois de ler.
tool_withdrawn: Essa chamada se baseava em algo que já foi esquecido, então não vou fazê-la. Peça de novo.
tool_done: '*{tool} em {server} foi executada.*'
tool_failed: '*{tool} em {server} deu erro.*'
tool_unsent: '*{tool} em {server} não foi executada: {cause}.*'
tool_unknown: '*Não sei se {tool} em {server} teve efeito: {cause}. Não vou repetir, então confira por lá.*'
tool_server_down: '*Não consigo acessar as ferramentas de {server} agora.*'
alert_tool_server: >-
  Não foi possível iniciar o servidor de ferramentas {server}: {cause}. Continuo tentando. `kith doctor` dá mais
  detalhes.
status_tools: 'Ferramentas de {name}: {state}'
tools_running: em execução
tools_starting: iniciando
tools_idle: ainda não foram necessárias
tools_failing: com falha ({cause})
why_call: '{tool} em {server}: {state} {arguments}'
call_approved: na fila
call_running: em execução
call_done: concluída
call_failed: erro
call_unsent: não executada
call_unknown: resultado desconhecido
about_websearch: Permitir ou impedir que eu pesquise na web neste chat
websearch_is_on: Aqui posso pesquisar na web. `{at}websearch off` desativa isso.
websearch_is_off: Aqui não pesquiso na web. Um proprietário pode permitir com `{at}websearch on`.
websearch_announced: >-
  A partir de agora posso pesquisar na web para responder. Essas pesquisas, feitas por {providers}, podem incluir
  palavras das perguntas e do que eu lembro para respondê-las. Um proprietário pode desativar isso com `{at}websearch
  off`.
websearch_needs_provider: Só o Claude e o Gemini pesquisam na web, e nenhum dos dois está configurado.
web_sources: 'Da web: {links}'
web_not_searched: '*O modelo que respondeu não pesquisa na web.*'
