help: >-
  É só me mencionar, me chamar pelo nome ou responder a uma mensagem minha, e eu respondo com base no que foi dito. Use
  os comandos pelo menu ou assim: `@{kith} help`.
for_member: Para todos
for_moderator: Para moderadores
for_owner: Para proprietários
about_remember: Guardar uma nota para sempre
about_memories: Ver o que eu sei, com as fontes
about_why: Ver em que se baseou minha última resposta
about_new: Começar uma conversa nova
about_stop: Parar a resposta que estou escrevendo
about_pin: Fixar uma mensagem para que não perca peso e apareça primeiro
about_unpin: Desafixar uma mensagem
about_forget: Apagar mensagens, por palavras ou respondendo a uma delas
about_forgetme: Apagar tudo o que guardo sobre você
about_todo: Ver as tarefas pendentes ou adicionar uma
about_done: Concluir um compromisso
about_privacy: Saber o que guardo e quem vê
about_export: Receber uma cópia das suas mensagens e informações
about_optout: Parar de guardar suas mensagens
about_optin: Voltar a guardar suas mensagens
about_link: Vincular suas contas de duas plataformas
about_unlink: Desvincular suas contas
about_timezone: Definir seu fuso horário ou o deste chat
about_listen: Guardar todas as mensagens ou só as dirigidas a mim
about_answer: Ativar ou desativar minhas respostas aqui
about_facts: Ativar ou desativar as informações pessoais aqui
about_persona: Definir meu estilo neste chat
about_language: Escolher o idioma dos meus avisos e resumos
about_model: Escolher o modelo deste chat
about_playbooks: Sempre carregar estes playbooks aqui
about_bots: Guardar as mensagens destes bots e webhooks
about_retention: Apagar as mensagens daqui depois de certo número de dias
about_block: Ignorar uma pessoa neste espaço
about_unblock: Deixar de ignorar uma pessoa
about_allow: Dar acesso a este grupo, a todo o espaço dele ou a uma pessoa
about_deny: Tirar o acesso deste grupo, do espaço dele ou de uma pessoa
about_access: Ver quem tem acesso
about_share: Deixar outro grupo ouvir este
about_unshare: Parar de compartilhar
about_usage: Ver tokens e custo
about_backfill: Ler o histórico anterior deste chat
about_status: Ver plataformas, filas e agendamentos
about_confirm: Dizer sim ao que perguntei
about_cancel: Dizer não ao que perguntei
about_help: Ver meus comandos
