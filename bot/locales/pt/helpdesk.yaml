about_helpdesk: Fazer com que eu responda o que ninguém responde, se a resposta já estiver neste chat
about_faq: Ver as perguntas mais frequentes, as respostas e as que ficaram sem resposta
helpdesk_is_on: A central de ajuda está ativada. Olho uma pergunta depois de {minutes} min sem resposta.
helpdesk_is_off: A central de ajuda está desativada. Um moderador pode ativá-la com `{at}helpdesk on`.
helpdesk_needs_group: >-
  A central de ajuda é para grupos em uma plataforma de chat. Aqui eu já respondo todas as perguntas.
helpdesk_needs_more: >-
  A central de ajuda precisa de um modelo, e de que eu leia todas as mensagens daqui (`{at}listen all`).
helpdesk_announced: >-
  A partir de agora respondo aqui as perguntas que ficarem {minutes} min sem resposta, se a resposta estiver em
  mensagens anteriores ou nos documentos deste chat. Para isso, envio para {providers} a pergunta, a conversa em torno
  dela e o que eu lembro. Um 👎 remove essa resposta. Um moderador pode desativar isto com `{at}helpdesk off`.
helpdesk_footer: '*Com base no que já foi dito. Um 👎 remove esta resposta.*'
faq_often: |-
  **Mais perguntadas**
  {items}
faq_open: |-
  **Perguntas para as quais não vejo resposta**
  {items}
faq_line: '{count}× {question} → {answer}'
faq_open_line: '{count}× {question}'
faq_none: Nos últimos {days} dias, não vejo aqui nenhuma pergunta repetida ou sem resposta.
