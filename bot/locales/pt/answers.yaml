found: |-
  Isto é o que eu lembro:

  {items}
found_nothing: Não encontrei nada sobre isso na minha memória.
past_part: '*(não vale mais: {text})*'
no_model: Não há modelo configurado, então respondo só de memória. Quem me administra pode adicionar um com `kith init`.
capped: Atingi meu limite de gastos, então por enquanto respondo só de memória.
too_often: Você atingiu o limite de respostas por hora, então esta vai só de memória.
model_key: 'Não consigo responder: o provedor do modelo recusa minha chave. Quem me administra precisa corrigir isso.'
model_quota: 'Não consigo responder: minha cota no provedor do modelo acabou.'
model_busy: O modelo não está respondendo agora. Tente de novo daqui a pouco.
model_refused: O modelo se recusou a responder isso.
model_empty: O modelo não deu resposta. Tente de novo, talvez com outras palavras.
model_overflow: Isso é longo demais para o modelo. Envie um trecho menor.
model_media: O modelo não conseguiu ler esse arquivo.
model_setup: >-
  Não consigo responder: o provedor do modelo recusa minha solicitação, e tentar de novo não vai adiantar. Quem me
  administra precisa corrigir isso.
model_other: O modelo não conseguiu responder. Tente de novo daqui a pouco.
failed: Algo deu errado do meu lado e não consegui processar essa mensagem.
stopped: Parei.
withdrawn: Retirei minha resposta, porque ela se baseava em algo que já foi esquecido.
question_cut: '*Sua mensagem era longa demais, então li só o começo.*'
pdf_cut: '*O modelo não aceita PDF, então leu o texto, e só a primeira parte coube.*'
file_cut: '*{name} é longo demais para ser lido inteiro em uma resposta, então li uma parte. Com `learn`, posso pesquisar em tudo.*'
pdf_scans_unseen: '*O modelo não conseguiu ver todas as páginas digitalizadas desse PDF.*'
reply_cut: '*Minha resposta foi cortada no limite de tamanho.*'
offer_note: Quer que eu guarde “{text}”? Responda `sim` ou `não`.
file_too_large: 'Não consigo ler {name}: é grande demais.'
file_too_many: 'Não li {name}: aceito {count:one=# arquivo|other=# arquivos} por vez.'
file_unknown_kind: Não consigo ler {name}. Leio imagens, PDFs, documentos de escritório, e-mails, texto e código.
file_not_fetched: Não consegui baixar {name}.
voice_no_provider: 'Não consigo ouvir áudios: nenhum provedor configurado transcreve fala.'
voice_failed: Não consegui transcrever esse áudio.
