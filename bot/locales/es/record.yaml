about_decisions: Ver qué se decidió y a qué sustituyó
about_topic: Ver cómo está un tema y cómo llegó ahí
about_questions: Ver lo que nadie ha respondido
about_who: Saber quién ha respondido sobre un tema
about_list: Ver una lista, añadirle algo o quitárselo
about_correct: Sustituir una entrada por tus propias palabras
about_close: Cerrar una entrada que ya no vale
about_reopen: Reabrir una entrada cerrada por error
about_split: Crear un tema con una entrada y lo que vino después
about_merge: Unir los temas de dos entradas
about_record: Ver si aquí se lleva el registro; un propietario lo activa o desactiva
record_announced: >-
  Desde ahora llevo un registro de las decisiones, tareas y preguntas abiertas de este chat. Para ello, {providers} lee
  la conversación cuando se calma, empezando por los últimos siete días, vaya o no dirigida a mí. `{at}decisions`,
  `{at}topic` y `{at}todo` muestran el registro. `{at}optout` deja fuera tus mensajes, y un propietario lo detiene con
  `{at}record off`.
record_ended: Ya no envío la conversación de este chat a un modelo para el registro. Lo anotado hasta ahora se conserva.
record_switched_on: 'El registro está activado. Chats en los que acabo de anunciarlo: {count}.'
record_switched_off: 'El registro está desactivado. Chats en los que acabo de avisar: {count}.'
record_is_on: 'Aquí el registro está activado. Entradas: {count}.'
record_is_off: 'Aquí el registro está desactivado. Entradas: {count}. Un propietario lo activa con `{at}record on`.'
record_needs_model: El registro necesita un modelo, y no tengo ninguno.
record_would_help: Me entero de mucho más donde un propietario ha enviado `{at}record on`.
record_no_entry: Aquí no conozco la entrada {entry}.
record_not_yours: Solo pueden cambiar {entry} la persona a la que se refiere, quien lo dijo o un moderador de su chat.
record_not_asked: '{entry} no es una tarea que te hayan pedido.'
record_not_correctable: >-
  La entrada {entry} está cerrada o en una lista. Corrige la que la sustituyó, o quítala y añádela de nuevo.
record_opted_out: No se puede anotar nada para quien ha pedido quedar fuera.
record_length: Hace falta un texto, de {limit} caracteres como máximo.
record_too_many: Indica entre 1 y {limit} elementos cada vez.
record_full: Este chat ya tiene {limit} tareas y elementos abiertos. Cierra algunos antes.
record_taken_back: Ese mensaje se ha olvidado, así que no anoto nada.
entry_replaced: sustituida
entry_done: hecha
entry_answered: respondida
entry_dropped: descartada
entry_lapsed: sin novedades hace tiempo
entry_corrected: 'Corregido: {item}'
entry_now: 'Ahora queda así: {item}'
decisions: 'Decisiones:'
no_decisions: No conozco ninguna decisión así.
topics: 'Los últimos temas:'
topic_earlier: 'Cómo se llegó ahí:'
topic_near: 'Relacionado:'
topic_more: 'Entradas que no se muestran: {count}.'
topic_now: |-
  El tema queda así:

  {topic}
topic_from_facts: 'El registro no tiene ese tema. Estos datos son lo más parecido:'
no_topic: No conozco ese tema.
questions: 'Aún sin respuesta:'
no_questions: No conozco preguntas sin responder aquí.
who_answered: 'Han respondido o decidido algo al respecto:'
who_wrote: 'Han escrito al respecto:'
no_helper: No sé de nadie que haya respondido sobre eso.
tasks: 'Compromisos pendientes:'
tasks_how: '`{at}done NÚMERO` cierra uno.'
tasks_lapsed: "Sin mostrar, porque nadie los ha mencionado últimamente: {number}. `{at}todo all` los muestra y `{at}reopen` conserva uno."
overdue: '**con retraso desde el {day}**'
task_added: 'Anotado: {item}'
task_asked: pedida a {names}, aún sin aceptar
task_proposed: '{item} {name} puede aceptarla con `{at}todo take {entry}` o rechazarla con `{at}todo drop {entry}`.'
task_accepted: 'Aceptada: {item}'
task_dropped: 'Descartada: {item}'
task_for_other_in_group: Nadie más oye este chat. Pídeselo en un grupo que tengan en común.
lists: |-
  Listas:

  {items}

  `{at}list NOMBRE` muestra una.
list_size: '{name}: {count}'
no_lists: Aquí no hay ninguna lista. «Añade leche a la lista de la compra» empieza una.
list: |-
  **{name}**

  {items}

  {more}
list_added: 'Añadido a la lista **{name}**: {items}'
list_removed: 'Quitado de la lista **{name}**: {items}'
list_has_that: Eso ya está en la lista **{name}**.
list_which: No sé qué elemento es «{item}», así que no he quitado nada. `{at}list {name}` los muestra.
offer_changes: |-
  ¿Hago esto?

  {items}

  Responde `sí` o `no`, o `confirm` con los números de los que quieras.
change_add_task: 'Añadir una tarea para {name}: «{text}»'
change_add_item: Añadir «{text}» a la lista «{list}»
change_close: Cerrar «{was}»
change_reopen: Reabrir «{was}»
change_correct: Poner «{text}» en lugar de «{was}»
change_refused: 'No se ha hecho: {cause}'
changes_made: |-
  Ahora queda así:

  {items}
