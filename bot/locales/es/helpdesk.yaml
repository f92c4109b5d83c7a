about_helpdesk: Hacer que responda lo que nadie contesta, si la respuesta ya está en este chat
about_faq: Ver las preguntas más frecuentes, sus respuestas y las que no tienen
helpdesk_is_on: La mesa de ayuda está activada. Atiendo una pregunta cuando lleva {minutes} min sin respuesta.
helpdesk_is_off: La mesa de ayuda está desactivada. Un moderador puede activarla con `{at}helpdesk on`.
helpdesk_needs_group: La mesa de ayuda es para grupos de una plataforma de chat. Aquí ya respondo a todas las preguntas.
helpdesk_needs_more: La mesa de ayuda necesita un modelo, y que yo lea todos los mensajes de aquí (`{at}listen all`).
helpdesk_announced: >-
  Desde ahora respondo a las preguntas que lleven {minutes} min sin contestar, si la respuesta está en mensajes
  anteriores o en los documentos de este chat. Para ello envío a {providers} la pregunta, la conversación que la rodea y
  lo que recuerdo. Un 👎 elimina esa respuesta. Un moderador puede desactivarlo con `{at}helpdesk off`.
helpdesk_footer: '*Según lo que se dijo antes. Un 👎 elimina esta respuesta.*'
faq_often: |-
  **Lo más preguntado**
  {items}
faq_open: |-
  **Preguntas a las que no veo respuesta**
  {items}
faq_line: '{count}× {question} → {answer}'
faq_open_line: '{count}× {question}'
faq_none: En los últimos {days} días no veo aquí preguntas repetidas ni sin respuesta.
