offer_tool: |-
  Para seguir, llamaría a **{tool}** en {server} y le enviaría exactamente esto:

  {arguments}

  Envía `{at}confirm` si puedo hacerlo, o `{at}cancel`.
tool_confirmed: Estoy llamando a {tool} en {server}.
tool_unseen: Aún no te he mostrado esa llamada. Confírmala cuando la hayas leído.
tool_withdrawn: Esa llamada se basaba en algo que ya he olvidado, así que no la haré. Pídemelo de nuevo.
tool_done: '*{tool} en {server} se ha ejecutado.*'
tool_failed: '*{tool} en {server} ha dado un error.*'
tool_unsent: '*{tool} en {server} no se ha ejecutado: {cause}.*'
tool_unknown: '*No sé si {tool} en {server} ha surtido efecto: {cause}. No lo repetiré, así que compruébalo allí.*'
tool_server_down: '*Ahora mismo no puedo acceder a las herramientas de {server}.*'
alert_tool_server: >-
  No se ha podido iniciar el servidor de herramientas {server}: {cause}. Sigo intentándolo. `kith doctor` da más
  detalles.
status_tools: 'Herramientas de {name}: {state}'
tools_running: en marcha
tools_starting: iniciándose
tools_idle: aún no han hecho falta
tools_failing: fallando ({cause})
why_call: '{tool} en {server}: {state} {arguments}'
call_approved: en espera
call_running: en curso
call_done: hecho
call_failed: error
call_unsent: sin ejecutar
call_unknown: resultado desconocido
about_websearch: Permitirme o impedirme buscar en la web en este chat
websearch_is_on: Aquí puedo buscar en la web. `{at}websearch off` lo desactiva.
websearch_is_off: Aquí no busco en la web. Un propietario puede permitirlo con `{at}websearch on`.
websearch_announced: >-
  Desde ahora puedo buscar en la web para responder. Esas búsquedas, que hace {providers}, pueden incluir palabras de
  las preguntas y de lo que recuerdo para responderlas. Un propietario puede desactivarlo con `{at}websearch off`.
websearch_needs_provider: Solo Claude y Gemini pueden buscar en la web, y ninguno está configurado.
web_sources: 'De la web: {links}'
web_not_searched: '*El modelo que ha respondido no puede buscar en la web.*'
