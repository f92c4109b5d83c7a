about_learn: Ler uma página ou um arquivo e usá-lo para responder neste chat
learning: Estou lendo. Aviso quando terminar.
learned: 'Aprendi {title}. Trechos: {passages}.'
learned_in_part: 'Já consigo responder com base em {title}, mas não montei o grafo: {reason}.'
learn_known: Já conheço {title}, e nada mudou.
learn_failed: 'Não consegui aprender {name}: {reason}.'
learn_overtaken: O documento {name} foi removido ou substituído enquanto eu lia.
learn_too_many: Aceito {count} documentos por vez. Envie o resto quando eu terminar.
learn_full: >-
  Um chat pode me dar {count:one=# documento|other=# documentos}, e neste não cabem mais. `learn list` mostra quais são.
documents: |-
  Documentos deste chat: {count}. Os mais recentes:
  {items}

  `learn remove` com um número remove um deles.
no_documents: Este chat não tem documentos. `learn` com um link ou um arquivo adiciona um.
other_documents: 'Documentos de outros lugares que também posso usar aqui: {count}.'
no_such_document: Este chat não tem o documento {number}. `learn list` mostra os números.
documents_removed: >-
  Documentos removidos: {count}, com tudo o que fiz a partir deles. Os backups e as mensagens do chat permanecem.
file_in_part: 'Não li {name} por inteiro. Ficou de fora: {parts}.'
location_page: página
location_slide: slide
location_sheet: planilha
link_unread: 'Não consegui ler {link}: {reason}.'
links_too_many: 'Só leio {count:one=o primeiro link|other=os primeiros # links}.'
message_not_seen: Não consigo ver a mensagem a que você respondeu.
album_in_part: Só consigo ver um item desse álbum.
learn_nothing_there: Essa mensagem não tem arquivo nem link que eu possa aprender.
about_files: Escolher se guardo o conteúdo dos arquivos compartilhados aqui
files_on: >-
  A partir de agora leio os documentos compartilhados aqui e guardo o conteúdo deles. Cada um é apagado junto com a
  mensagem em que veio.
seen_by_files: >-
  As imagens e digitalizações compartilhadas aqui são enviadas ao modelo para leitura, mesmo que não sejam dirigidas a
  mim.
files_off: Só leio um arquivo compartilhado aqui quando alguém pergunta sobre ele. Com `files on`, guardo todos.
files_counts: 'Arquivos compartilhados que guardo: {count}. Ainda por ler: {waiting}. Ilegíveis: {failed}.'
