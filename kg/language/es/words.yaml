# Spanish, written by a model: what tells the language, a question, a yes or no, and an intent. See docs/languages.md.
# Words that English uses otherwise (son, sea, era, ya, yo, os) are left out, or they would take its short messages.
name: Español
stemmer: spanish
stop_words: >-
  a al algo algún alguna algunos ante antes aquí así aunque cada como cómo con contra cual cuál cuáles cuando cuándo
  cuánto cuántos de del desde donde dónde durante el él ella ellas ellos en entre eres es esa esas ese eso esos esta está
  estaba estamos están estar estas estás este esto estos estoy fue fueron ha había han has hasta hay he hemos la las le
  les lo los más me mi mí mis mucho muy nada ni no nos nosotros nuestra nuestro o otra otro para pero por porque pues
  que qué quien quién quiénes se ser será si sí sido sin sobre somos su sus también te tengo tenemos ti tiene tienen
  tienes toda todas todos tu tú tus un una unas uno unos usted ustedes y

common_words: >-
  hola buenas buenos días tardes noches gracias favor porfa vale claro bueno bien listo hecho perfecto genial adiós hoy
  ayer mañana ahora luego después siempre nunca todavía quizá quizás entonces alguien nadie vamos voy puedo puedes puede
  podemos quiero quieres necesito creo sé sabes hacer hace dijo dime gusta recuérdame recuerda olvida ayuda semana año
  minutos horas lunes martes miércoles jueves viernes sábado domingo nuevo nueva tarde noche oye jaja jajaja

terms:
  filler: (?:(?:y|pero|entonces|oye|hola|bueno|vale|ok|por favor|@?kith),? ){0,3}
  wh: qu[eé]|qui[eé]n(?:es)?|cu[aá]l(?:es)?|d[oó]nde|cu[aá]ndo|c[oó]mo|cu[aá]nt[oa]s?|por qu[eé]
  any_unit: d[ií]as?|semanas?|mes(?:es)?|años?

cues:
  question: |-
    (?<=¿)|<filler>(?:(?:(?:a|de|en|con|para|desde|hasta) )?(?:qui[eé]n(?:es)?|cu[aá]l(?:es)?|a?dónde|cuándo|cómo(?! no\b)|cuánt[oa]s?)\b
    |por qué\b|a qu[eé] hora\b|qué (?:es|son|hay|pasa|pasó|tal|hora|día|hacemos|hago|dijo|decidimos)\b|donde (?:est[aá]n?|queda)\b
    |alguien (?:sabe|tiene|puede|ha visto)\b)
  asks_when: \b(?:cuándo|cuando (?:es|fue|era|ser[aá])|qu[eé] (?:hora|d[ií]a|fecha|semana|mes|año)|cu[aá]nto tiempo|hace cu[aá]nto)\b
  asks_past: \b(?:antes|anterior(?:es|mente)?|antigu[oa]s?|sol[ií]an?|originalmente|al principio|en el pasado)\b
  time_word: |-
    \b(?:hoy|ayer|anteayer|anoche|mañana|esta (?:tarde|noche|semana)|lunes|martes|mi[eé]rcoles|jueves|viernes|s[aá]bados?|domingos?
    |enero|febrero|marzo|abril|mayo|junio|julio|agosto|sep?tiembre|octubre|noviembre|diciembre|fin de semana|finde|(?:19|20)\d\d
    |(?:hace|en) \w{1,10} <any_unit>|<any_unit> (?:pasad[oa]|que viene)|(?:pr[oó]xim[oa]|este) <any_unit>|\d\d?:\d\d|a las? \d\d?)\b
  self: \b(?:yo|mis?|mí|m[ií][oa]s?|me|conmigo|nos|nosotr[oa]s|nuestr[oa]s?|soy|estoy|tengo|vivo|dije)\b
  follow_up: |-
    ^(?:y|pero|entonces|qu[eé] m[aá]s|qui[eé]n m[aá]s|algo m[aá]s|cu[eé]ntame m[aá]s)\b|^(?:<wh>)(?: no| exactamente)?$
    |\b(?:eso|esto|ah[ií]|all[ií]|entonces|él|ella|ellos|ellas)$
  news: |-
    \b(?:aplazad[oa]|pospuest[oa]|retrasad[oa]|adelantad[oa]|cancelad[oa]|suspendid[oa]|se (?:aplaza|pospone|retrasa|adelanta|cancela|mueve|pasa)
    |en (?:vez|lugar) de|ya no|a partir de|cambi(?:a|ó|o|ado|amos)|ahora|al final|decidi(?:do|mos)|decisión|acorda(?:do|mos)|quedamos
    |definitiv[oa]|oficial(?:mente)?|confirmad[oa]|aprobad[oa]|aceptad[oa]|rechazad[oa]|reservad[oa]|reservé|firmad[oa]|pagad[oa]|pagué
    |publicad[oa]|arreglad[oa]|resuelt[oa]|ojo|aviso|atención|recordatorio|noticias?|novedad(?:es)?|plazo|fecha límite|empieza|nuev[oa]s?)\b
  settling: (?:^|[.!,] )(?:ok|vale|bueno|listo|hecho|dale|entonces|pues|de acuerdo)\b|\bentonces(?:[.!,]|$)
  group: \b(?:nosotr[oa]s|nos|nuestr[oa]s?|tod[oa]s|vamos|tenemos|somos|estamos)\b
  banter: \b(?:j[aei](?:j[aei]){1,9}j?|xd|lol|uf+|es broma)\b|[😂🤣😅😭💀🙃]
  errand: \b(?:luego|enseguida|ahorita|ahora mismo|m[aá]s tarde|en un (?:rato|momento|minuto)|después de (?:comer|cenar|la reunión))\b
  about_software: |-
    \b(?:código(?! postal| de (?:la puerta|barras))|scripts?|funci(?:ón|ones)|módulos?|compil\w+|excepci[oó]n
    |mensaje de error|servidor(?:es)?|base de datos|consulta sql|despliegue|repositorio|sitio web|aplicaci[oó]n
    |arquitectura)\b
  about_stakes: |-
    \b(?:contrat\w+|empleo|carrera|sueldo|salario|proveedor(?:es)?|alquiler|hipoteca|préstamo|inver(?:sión|tir)
    |seguros? de|presupuesto|estrategia|licencias?|migra(?:r|ción)|mudar(?:me|nos|se)|universidad|largo plazo|(?:comprar
    |vender) (?:una?|el|la) (?:casa|piso|coche|auto))\b
  about_undertaking: |-
    \b(?:proyectos?|lanzamiento|migración|hoja de ruta|hitos?|sprint|trimestre|campaña|congreso|conferencia|reforma
    |mudanza|equipo)\b
  about_prose: |-
    \b(?:correo|e-?mail|carta|mensaje|respuesta|anuncio|invitación|boletín|publicación|artículo|ensayo|discurso|brindis
    |informe|propuesta|currículum|disculpa|queja|reclamación|descripción|párrafo|introducción|texto|documentación
    |reescrib\w+)s?\b
  politeness: |-
    (?<!\S)(?:por favor|porfa|muchas|gracias|kith|ah|oh|pues|bueno|y|ya|entonces|muy|a todos|todos|chicos|ok|vale|[😀-😊🙂🙏🎉❤])(?!\S)

replies:
  assent: |-
    (?:claro(?: que s[ií])?|s[ií]{1,4}|sip|vale|dale|venga|de acuerdo|por supuesto|desde luego|adelante|hazlo|hag[aá]moslo|confirm(?:o|ar|ado)
    |(?:est[aá]|me parece|suena) bien|buena idea|perfecto|genial|correcto|listo|[oó]rale|trato hecho|ok(?:ey)?|\+1|[👍👌✅✔])
  refusal: |-
    (?:(?:claro que|mejor|ahora|todav[ií]a|a[uú]n) no|no(?: lo hagas| hace falta| quiero)?|nop|cancela(?:r|lo)?|d[eé]jalo|olv[ií]dalo
    |ni hablar|para nada|de ninguna manera|-1|[👎❌])
  done: |-
    (?:(?:ya )?(?:(?:est[aá]|lo he|qued[oó]) )?(?:hech[oa]|list[oa]|terminad[oa]|resuelt[oa]|enviad[oa]|arreglad[oa])|ya est[aá]
    |(?:ya )?(?:lo hice|(?:lo )?terminé)|[✅✔☑])
  thanks: |-
    (?:(?:muchas |much[ií]simas |mil )?gracias(?: por (?:todo|avisar|(?:la|tu) (?:ayuda|info|respuesta)))?|te lo agradezco|entendido
    |ya veo|vale|perfecto|genial|estupendo|excelente|(?:ja){2,5}|[👍👌🙏🙌❤])
  greeting: |-
    (?:hola|buen(?:os)? d[ií]as?|buenas(?: tardes| noches)?|adi[oó]s|cha[ou]|hasta (?:luego|mañana|pronto)|nos vemos
    |(?:qu[eé] tal|c[oó]mo (?:est[aá]s|va))(?: \?)?)

intents:
  recall:
    strong: |-
      te acuerdas|recuerdas|qu[eé] sabes (?:de|sobre)|(?:<wh>) (?:\w+ ){0,3}(?:dij(?:o|e|iste|imos|eron)|decidi(?:mos|ó)|acordamos|quedamos|hablamos
      |elegimos|mencion[oó]|prometi[oó]|fue|era)|d[oó]nde (?:viv|trabaj)\w+|(?:<wh>) (?:es|son|est[aá]n?) (?:mis?|nuestr[oa]s?)|qu[eé] pas[oó]
    weak: (?:cu[aá]ndo|d[oó]nde|qui[eé]n|a qu[eé] hora) (?:es|son|est[aá]n?|tiene|va|viene|llega)
  security:
    strong: seguridad|insegur[oa]|vulnerab\w+|cve-\d+|xss|csrf|phishing|malware|inyecci[oó]n sql
    weak: autentica\w+|permisos|cifra(?:r|do)|credenciales|contraseñas?
  debug:
    strong: depura\w+|traceback|stack ?trace|\w+error|\w*exception|no (?:funciona|arranca|compila|carga|conecta)|se (?:cuelga|bloquea)|est[aá] ca[ií]do
    weak: error(?:es)?|fall[aoó]\w{0,3}|rot[oa]|bugs?|arreglar
  compare:
    strong: comp[aá]ra\w*|versus|vs|diferencias? (?:hay )?entre|pros y contras|ventajas y desventajas|(?:cu[aá]l|qu[eé]) es mejor
    weak: diferencias?|mejor que
  optimize:
    strong: optimi[zc]\w+|acelerar?|(?:reducir|bajar) (?:\w+ ){0,2}(?:cost[eo]s?|gastos?|latencia)|demasiado (?:lent|car)[oa]
    weak: mejorar|m[aá]s (?:r[aá]pid|barat)[oa]|lent[oa]|rendimiento|cost[eo]s?
  find_tool:
    strong: (?:busco|necesito|hay|conoces|qu[eé]) (?:\w+ ){0,2}(?:herramienta|comando|librer[ií]a|plugin|aplicaci[oó]n|app)s?
    weak: herramientas? para
  check_capability:
    strong: es posible|es compatible|es capaz de|puede (?:manejar|procesar)
    weak: admite|soporta|limitaci(?:ón|ones)|capacidades
  compose_workflow:
    strong: automati[zc]\w+|(?:crea|diseña|monta|arma)r? (?:\w+ ){0,2}(?:flujo|pipeline|proceso|plan)
    weak: flujo de trabajo|pipelines?|pasos
  trace:
    strong: (?:relaci[oó]n|conexi[oó]n) (?:hay )?entre|c[oó]mo se (?:relaciona|conecta)n?|qu[eé] depende de|rastrea\w*
    weak: dependencias?|depende de|impacto de
  configure:
    strong: configur\w+|c[oó]mo (?:se )?(?:instal|activ|desactiv)\w+
    weak: ajustes|par[aá]metros?|instal\w+
  recommend:
    strong: recomi[eé]nd\w+|recomend\w+|sugi[eé]r\w+|sugerencias?|deber[ií]a(?:mos)?|aconsej\w+|cu[aá]l es (?:el|la) mejor
    weak: mejor(?:es)?|consejos?|ideas para|vale la pena
  create:
    strong: crea|genera|escr[ií]be(?:me|nos)?|red[aá]cta(?:me)?|diseña|hazme una?
    weak: crear|generar|escribir|redactar|borrador
  learn:
    strong: expl[ií]ca(?:r|me|rme|nos)?|ens[eé]ñame|tutorial|c[oó]mo funcionan?|qu[eé] significa|quiero (?:aprender|entender)
    weak: aprender|entender|qu[eé] (?:es|son)
  explore:
    strong: |-
      explorar?|visi[oó]n general|(?:h[aá]blame|cu[eé]ntame)(?: m[aá]s)? (?:de|sobre)|mu[eé]strame todo|lluvia de ideas
    weak: qu[eé] (?:m[aá]s|opciones)|resum(?:e|en|ir)

irregular:
  [decir dice dijo dije dijeron dicho, hacer hace hizo hice hecho, poner puso puse puesto, venir viene vino, traer trajo,
   querer quiere quiso, poder puede pudo, pedir pide pidió, elegir elige eligió, volver vuelve vuelto, jugar juega,
   empezar empieza, pensar piensa, preferir prefiere, costar cuesta, dormir duerme, escribir escrito, romper roto]

# Looked for in every message, whatever its language. Articles are left out: they would change the keys of stored names.
everywhere:
  greeting: [hola, oye]
  no_sentence_end: ['\b[SD]ra']
  password: [contraseña, contrasena, la clave, mi clave]
  password_for: [de, del, para]
  secret_is: [es]
  now: [ahora]
