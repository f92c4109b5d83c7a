paired: Ya eres mi propietario. Añádeme a un grupo y envía allí `@{kith} allow`. `help` muestra lo que sé hacer.
pairing_wrong: Ese no es el código.
pairing_later: Demasiados intentos. Espera diez minutos, por favor.
closed_direct: >-
  No tienes acceso, y no he guardado nada de esto. Un propietario puede dártelo con `allow person` y este id: {address}
closed_group: >-
  Aquí no estoy activado y no guardo nada de lo que se dice. Un propietario puede enviar `@{kith} allow`; quien me
  administra pasa a serlo en esta plataforma con `kith pair`. Este chat es {address}
blocked: Aquí no puedes usarme.
you_opted_out: Pediste quedar fuera, así que no guardo ni respondo tus mensajes. `{at}optin` lo deshace.
introduction: >-
  Hola, soy {kith}. {keeps} {seen_by} Quien me administra puede ver todo lo que guardo. `{at}privacy` da más detalles,
  `{at}forget` borra y `{at}optout` te deja fuera.
keeps_all: Recuerdo lo que se dice aquí, quién lo dijo y cuándo, para poder responder preguntas sobre ello.
keeps_addressed: Aquí solo recuerdo lo que se me dice a mí, y el mensaje al que responda o se refiera.
keeps_direct: Recuerdo lo que me cuentas aquí y nunca lo repito en un grupo.
seen_by: Para escribir una respuesta o un resumen, o transcribir una nota de voz, envío lo necesario a {providers}.
seen_by_nobody: Ningún modelo de lenguaje ve nada de esto.
seen_by_embedder: Cada mensaje puede ir también a Google, para que se pueda buscar.
seen_by_extraction: El modelo también lee todas las conversaciones, para llevar un registro.
privacy: |-
  {keeps} {seen_by} {extras}

  - Solo le cuento algo a quien podría haberlo oído por su cuenta.
  - Quien me administra puede ver todo lo que guardo, incluidos los chats privados.
  - Oculto las claves y contraseñas que reconozco antes de guardar nada.
  - `memories` muestra lo que sé y `export` te da una copia de lo tuyo.
  - `forget` borra un mensaje, `forgetme` todos los tuyos, y con `optout` dejo de guardarlos.
no_personal_facts: Aquí no anoto datos personales.
retention_is: Los mensajes se borran al cabo de {days:one=# día|other=# días}.
shared_with: Este chat se comparte con {chats}.
allowed_group: El grupo {address} ya tiene acceso.
allowed_space: Todos los canales de {address} tienen acceso. `deny` en un canal lo deja fuera.
allowed_person: '{address} ya puede escribirme en privado.'
allowed_owner: '{address} ya es propietario.'
denied: '{address} ya no tiene acceso. Lo que recuerdo se conserva hasta que se me pida olvidarlo.'
denied_owner: '{address} ya no es propietario.'
set_in_config: Eso está en mi archivo de configuración y solo se puede cambiar allí.
last_owner: Es mi único propietario. Nombra antes a otro.
access: |-
  Quién tiene acceso y quién no:

  {items}
not_below_you: Un moderador puede bloquear a miembros; un propietario, también a moderadores.
person_blocked: He bloqueado aquí a {name}. No guardaré ni responderé sus mensajes.
person_unblocked: He desbloqueado aquí a {name}.
cannot_read: Solo puede compartir este grupo un propietario que pueda leerlo.
shared: '{name} ha compartido este grupo con {chat}. Desde ahora puedo contar allí lo que se dijo y se diga aquí.'
unshared: Este grupo ya no se comparte con {chat}.
not_shared: Este grupo no se comparte con {chat}.
alert_provider: 'El proveedor de modelos {provider} está fallando: {cause}'
alert_platform: 'Se ha cortado mi conexión con {platform}: {cause}'
alert_store: 'No puedo escribir en mi base de datos: {cause}'
alert_daily_cap: Se ha usado el {share} del límite de gasto de hoy. Si se supera, responderé solo de memoria.
alert_monthly_cap: Se ha usado el {share} del límite de gasto de este mes. Si se supera, responderé solo de memoria.
