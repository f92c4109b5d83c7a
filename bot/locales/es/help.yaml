help: >-
  Mencióname, llámame por mi nombre o respóndeme, y contesto a partir de lo que se ha dicho. Los comandos se dan desde
  el menú o así: `@{kith} help`.
for_member: Para todos
for_moderator: Para moderadores
for_owner: Para propietarios
about_remember: Guardar una nota para siempre
about_memories: Ver los datos que conozco, con sus fuentes
about_why: Ver en qué se basó mi última respuesta
about_new: Empezar una conversación nueva
about_stop: Detener la respuesta que estoy escribiendo
about_pin: Fijar un mensaje para que no pierda peso y salga antes
about_unpin: Dejar de fijar un mensaje
about_forget: Borrar mensajes, por palabras o respondiendo a uno
about_forgetme: Borrar todo lo que guardo sobre ti
about_todo: Ver las tareas pendientes o añadir una
about_done: Dar por cumplido un compromiso
about_privacy: Saber qué guardo y quién lo ve
about_export: Recibir una copia de tus mensajes y datos
about_optout: Dejar de guardar tus mensajes
about_optin: Volver a guardar tus mensajes
about_link: Vincular tus cuentas de dos plataformas
about_unlink: Desvincular tus cuentas
about_timezone: Fijar tu zona horaria o la de este chat
about_listen: Guardar todos los mensajes o solo los dirigidos a mí
about_answer: Activar o desactivar mis respuestas aquí
about_facts: Activar o desactivar los datos personales aquí
about_persona: Darme un estilo para este chat
about_language: Elegir el idioma de mis avisos y resúmenes
about_model: Elegir el modelo de este chat
about_playbooks: Cargar siempre estos playbooks aquí
about_bots: Recordar lo que publican estos bots y webhooks
about_retention: Borrar los mensajes de aquí pasados tantos días
about_block: Ignorar a una persona en este espacio
about_unblock: Dejar de ignorar a una persona
about_allow: Dar acceso a este grupo, a todo su espacio o a una persona
about_deny: Quitar el acceso a este grupo, a su espacio o a una persona
about_access: Ver quién tiene acceso
about_share: Dejar que otro grupo oiga a este
about_unshare: Dejar de compartir
about_usage: Ver tokens y gasto
about_backfill: Leer el historial anterior de este chat
about_status: Ver plataformas, colas y envíos programados
about_confirm: Decir que sí a lo que te pregunté
about_cancel: Decir que no a lo que te pregunté
about_help: Ver mis comandos
