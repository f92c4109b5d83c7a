about_learn: Leer una página o un archivo y usarlo para responder en este chat
learning: Lo estoy leyendo. Avisaré cuando termine.
learned: 'He aprendido {title}. Fragmentos: {passages}.'
learned_in_part: 'Ya puedo responder a partir de {title}, pero no he creado su grafo: {reason}.'
learn_known: Ya conozco {title} y no ha cambiado.
learn_failed: 'No he podido aprender {name}: {reason}.'
learn_overtaken: '{name} se eliminó o se sustituyó mientras lo leía.'
learn_too_many: Acepto {count} documentos a la vez. Envía el resto cuando termine.
learn_full: >-
  Un chat puede darme {count:one=# documento|other=# documentos}, y en este ya no caben más. `learn list` los muestra.
documents: |-
  Documentos de este chat: {count}. Los últimos:
  {items}

  `learn remove` con un número elimina uno.
no_documents: Este chat no tiene documentos. `learn` con un enlace o un archivo añade uno.
other_documents: 'Documentos de otros sitios que también puedo usar aquí: {count}.'
no_such_document: Este chat no tiene el documento {number}. `learn list` muestra los números.
documents_removed: >-
  Documentos eliminados: {count}, con todo lo que hice a partir de ellos. Quedan las copias de seguridad y los mensajes
  del chat.
file_in_part: 'No he leído {name} entero. Falta: {parts}.'
location_page: página
location_slide: diapositiva
location_sheet: hoja
link_unread: 'No he podido leer {link}: {reason}.'
links_too_many: 'Solo leo {count:one=el primer enlace|other=los primeros # enlaces}.'
message_not_seen: No puedo ver el mensaje al que has respondido.
album_in_part: Solo puedo ver un elemento de ese álbum.
learn_nothing_there: Ese mensaje no tiene ningún archivo ni enlace que pueda aprender.
about_files: Elegir si recuerdo el contenido de los archivos que se comparten aquí
files_on: >-
  Desde ahora leo los documentos que se comparten aquí y recuerdo su contenido. Cada uno se borra junto con su mensaje.
seen_by_files: >-
  Las imágenes y los escaneos que se comparten aquí se envían al modelo para leerlos, aunque no vayan dirigidos a mí.
files_off: Solo leo un archivo compartido aquí cuando alguien pregunta por él. Con `files on` los recuerdo todos.
files_counts: 'Archivos compartidos que recuerdo: {count}. Por leer: {waiting}. Ilegibles: {failed}.'
