# The words of commands. The entries are those of en/words.yaml.
words:
  please: [por favor, porfa]
  can_you: ['(?:puedes|podr[ií]as) ']
  list: [lista, listar]
  add: ['a[ñn]ad(?:e|ir)', 'agregar?']
  remove: ['cancelar?', 'borrar?', 'eliminar?', 'quitar?']
  all: ['tod[oa]s']
  move: [mueve, mover, 'cambiar?', 'aplazar?']
  to: [al, hasta, 'para(?! las? )']
  snooze: [posponer, 'posp[oó]n(?:lo)?', 'recu[eé]rdamelo (?:otra vez|de nuevo)']
  schedule: ['a las? \d', diari, semanal, mensual, 'cada ', todos los, todas las, entre semana, de lunes, 'los ']
  'on': ['s[ií]', 'activar?', activado]
  'off': ['desactivar?', desactivado]
  none: ['ningun[oa]']
  default: [predeterminado, por defecto]
  addressed: [menciones]
  language_en: ['ingl[eé]s']
  language_de: ['alem[aá]n']
  language_es: [spanish, spanisch, 'espa[ñn]ol', castellano]
  language_fr: ['franc[eé]s']
  language_pt: ['portugu[eé]s']
  language_ru: [ruso]
  language_zh: [chino]
  this: [esto, eso, 'est?e mensaje']
  shared_thing: [esto, eso, 'adjunt[oa]s?', 'archivos?', 'documentos?', 'fotos?', 'im[aá]gen(?:es)?',
                 'capturas?', 'hojas?', 'diapositivas?', 'enlaces?', 'art[ií]culos?', 'p[aá]ginas?']
  watch_for: ['mencion[ae]', 'habl[ae] de']
  space: [espacio, servidor]
  file_slides: ['presentaci(?:ón|on|ones)', 'diapositivas?']
  file_sheet: ['hojas? de c[aá]lculo']
  file_document: ['documentos?']
  file_picture: ['fotos?', 'im[aá]gen(?:es)?', 'capturas?']
  file_any: ['archivos?', 'adjuntos?']
  this_file: [esto, este archivo]
  that: [que]
  myself: ['(?:sobre|de) m[ií]', 'm[ií][oa]s', mis]
  all_of_me: ['todo (?:lo que sabes )?(?:sobre|de) m[ií]', '(?:todos )?mis datos']
  my_last_message: ['mi [uú]ltimo mensaje']
  since: ['desde [^?]+', ayer, hoy]
  with: [con]
  in_chat: [en]
  take: ['aceptar?', acepto]
  drop: ['rechazar?', 'descartar?']
  for: [para]
  and: ['y']
  the: [el, la, los, las]
  about: [sobre, acerca de]
  from_then: [desde]
  task_list: [tareas, pendientes]
  not_done: [nada, casi, pero, menos, todavía, aún]
  list_noun: ['\blista']
  list_add: ['(?:a[ñn]ad(?:e|ir)|agreg(?:ar?|á)|apuntar?|anotar?|pon(?:er)?) (.+) (?:a|en) (?:la |mi |nuestra )?(?:lista del? (?:la |las |los )?(\w+(?: \w+)?)|(lista))',
             '(?:a[ñn]ad(?:e|ir)|agreg(?:ar?|á)|apuntar?|anotar?|pon(?:er)?) (?:a|en) (?:la |mi |nuestra )?lista del? (?:la |las )?(?=\w+:? (.+))(compras?|s[uú]per|tareas|\w+(?=:)):? .+']
  list_remove: ['(?:(?:quita|borra|elimina|saca|tacha)r?) (.+?) de (?:la |mi |nuestra )?(?:lista del? (?:la |las |los )?(\w+(?: \w+)?)|(lista))']
  not_a_name: [es, 'est[aá]n?']
  not_a_person: [esto, eso]
  not_a_statement: ['cu[aá]ndo', qué, 'd[oó]nde', 'qui[eé]n', cómo]
  not_to_forget: ['(?:lo|eso)\W*$', '.*\bpor (?:ahora|un momento)\b']
  not_a_persona: [es, muy, una]
  another_request: ['(?:ahora |solo )?(?:dime|dinos|dame|mu[eé]strame|ay[uú]dame)', vamos a]
  said_about:
    - '\b(?:dije|dijo|escrib[ií]|cont[eé]|dicho) (?:sobre|del?|acerca del?)\b'
    - '\bmensajes? sobre\b'
  not_a_zone: [es]
  not_a_graph_question: ['a libras', por]

wordings:
  watch:
    - 'av[ií]same (?:cuando|si) alguien (mencion[ae]|habl[ae] de) (?:el |la |los |las )?(.+)'
    - '(<remove>) (?:la )?alerta (#?\d+)'
    - '(<remove>) (<all>) (?:(?:las|mis) )?alertas'
    - 'mis alertas'
  routine:
    - '(<remove>) (?:la )?rutina (#?\d+)'
    - '(<remove>) (<all>) (?:(?:las|mis) )?rutinas'
    - '(?:(?:las|mis) )?rutinas'
  helpdesk:
    - '((?:des)?activar?) (?:la )?mesa de ayuda'
    - 'mesa de ayuda(?: (<on>|<off>))?'
  websearch:
    - '((?:des)?activar?) (?:la )?b[uú]squeda (?:en la )?web'
    - 'b[uú]squeda web(?: (<on>|<off>))?'
  faq:
    - 'preguntas frecuentes'
  forgetme: ['olv[ií]dame', 'olv[ií]date de m[ií]', '<can_you>?(?:olvida|borra|elimina)r? <all_of_me>']
  forget: ['<can_you>?olvidar? (?:que (.+)|(mis? .+))', 'olv[ií]date de que (.+)', '<can_you>?(?:olvidar?|olv[ií]date de) lo del? (?!antes)([^,?]+)']
  remember: ['(?:recuerda|recordá|acu[eé]rdate de|anota|apunta|memoriza)(?: que|:) (.+)']
  memories: [recuerdos, 'qu[eé] (?:sabes|recuerdas) ((?:de|sobre) m[ií])']
  privacy: [privacidad]
  export: ['exportar?(?: mis datos)?']
  optout: ['(?:no guardes|deja de guardar) mis mensajes']
  optin: [vuelve a guardar mis mensajes]
  new: ['nueva conversaci[oó]n']
  catchup: ['(?:qu[eé] me (?:he perdido|perd[ií])|ponme al d[ií]a)(?: (.+))?']
  summary: [resumen, '<can_you>?resum(?:e|ir) (?:este hilo|el hilo|(?:esta|la) conversaci[oó]n)']
  digest: ['res[uú]menes', 'resumen (?:diario |semanal (?=los |cada |todos ))?((?:.+ )?(?:a las? \d|\d\d?:\d\d).*)', '(quitar?|borrar?|eliminar?|cancelar?) (?:el )?resumen (#?\d+)']
  todo: ['tareas(?: pendientes)?', pendientes, '(mis) (?:tareas|pendientes)', '(a[ñn]ad(?:e|ir)|agregar?) (?:una |la )?tarea: (.+)']
  done: ['hech[oa] ([#r]?\d+)']
  list:
    - listas
    - '(?:(?:mu[eé]stra(?:me)?|ver|qu[eé] hay en) )?(?:la )?lista del? (?:la |las )?(compras?|s[uú]per|tareas)'
    # A list's name follows the word for a list, so `list_noun` cannot tell these. `list_add` and `list_remove` then read them.
    - '<can_you>?((?:a[ñn]ad(?:e|ir)|agreg(?:ar?|á)|apuntar?|anotar?|pon(?:er)?|(?:quita|borra|elimina|saca|tacha)r?) .+ lista\b.+)'
  decisions: [decisiones]
  topic: [temas]
  questions: ['preguntas(?: abiertas| pendientes| sin (?:responder|respuesta))?']
  reminders:
    - '(?:(?:ver|mu[eé]stra(?:me)?) )?(?:mis |los )?recordatorios'
    - '(cancelar?|borrar?|eliminar?|quitar?) (?:el )?recordatorio (#?\d+)'
    - '(mueve|mover|cambiar?|aplazar?) (?:el )?recordatorio (#?\d+ .+)'
    - '(cancelar?|borrar?|eliminar?|quitar?) (todos) (?:mis|los) recordatorios'
  timezone: ['mi zona horaria es (.+)', 'zona horaria(?::? (\S+))?']
  language: ['idioma(?::? (<language_en>|<language_de>|<language_es>|<language_fr>|<language_pt>|<language_ru>|<language_zh>|[a-z]{2}))?']
  confirm: ['confirm(?:ar|o) (\d[\d ,]*)']
  help: [ayuda, comandos]
