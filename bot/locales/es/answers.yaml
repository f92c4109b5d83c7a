found: |-
  Esto es lo que recuerdo:

  {items}
found_nothing: No he encontrado nada sobre eso en mi memoria.
past_part: '*(ya no es así: {text})*'
no_model: >-
  No hay ningún modelo configurado, así que respondo solo de memoria. Quien me administra puede añadir uno con `kith
  init`.
capped: He llegado a mi límite de gasto, así que por ahora respondo solo de memoria.
too_often: Has llegado al límite de respuestas por hora, así que esta va solo de memoria.
model_key: 'No puedo responder: el proveedor del modelo rechaza mi clave. Tiene que arreglarlo quien me administra.'
model_quota: 'No puedo responder: he agotado mi cuota con el proveedor del modelo.'
model_busy: El modelo no responde ahora mismo. Inténtalo de nuevo en un momento.
model_refused: El modelo se ha negado a responder a eso.
model_empty: El modelo no ha dado respuesta. Inténtalo de nuevo, quizá con otras palabras.
model_overflow: Es demasiado largo para el modelo. Envía una parte más corta.
model_media: El modelo no ha podido leer ese archivo.
model_setup: >-
  No puedo responder: el proveedor del modelo rechaza mi solicitud, y reintentarlo no servirá. Tiene que arreglarlo
  quien me administra.
model_other: El modelo no ha podido responder. Inténtalo de nuevo en un momento.
failed: Algo ha fallado por mi parte y no he podido atender ese mensaje.
stopped: Detenido.
withdrawn: He retirado mi respuesta porque se basaba en algo que ya he olvidado.
question_cut: '*Tu mensaje era demasiado largo, así que solo he leído el principio.*'
pdf_cut: '*El modelo no admite PDF, así que ha leído el texto, y solo cabía la primera parte.*'
file_cut: '*{name} es demasiado largo para leerlo entero en una respuesta, así que he leído una parte. Con `learn` se puede buscar en todo.*'
pdf_scans_unseen: '*El modelo no ha podido ver todas las páginas escaneadas de ese PDF.*'
reply_cut: '*Mi respuesta se ha cortado al llegar al límite de longitud.*'
offer_note: ¿Quieres que recuerde «{text}»? Responde `sí` o `no`.
file_too_large: 'No puedo leer {name}: es demasiado grande.'
file_too_many: 'No he leído {name}: acepto {count:one=# archivo|other=# archivos} a la vez.'
file_unknown_kind: No puedo leer {name}. Leo imágenes, PDF, documentos de oficina, correos, texto y código.
file_not_fetched: No he podido descargar {name}.
voice_no_provider: 'No puedo escuchar notas de voz: ningún proveedor configurado transcribe audio.'
voice_failed: No he podido transcribir esa nota de voz.
