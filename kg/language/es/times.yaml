# Spanish: times and periods, written by a model. The kinds of word are those of en/times.yaml.
time_habits: {no_link: true}

time_words:
  month: {1: "ene, ene.", 2: "feb, feb.", 4: "abr, abr.", 6: jun, 7: jul, 8: ago, 9: "sep, sept, setiembre", 10: "oct, oct.", 11: "nov, nov.", 12: "dic, dic."}
  weekday: {0: lun, 1: mar, 2: "mié, miérc", 3: jue, 4: vie, 5: "sáb, sábados", 6: "dom, domingos"}
  weekend: fin(es|) de semana, finde(s|)
  workdays: entre semana, día(s|) (laborable|hábil)(s|es|)
  season: {3: primavera, 6: verano, 9: otoño, 12: invierno}
  near_day: {-2: "anteayer, antier, antes de ayer", -1: ayer, 0: hoy, 1: "mañana, mñn", 2: pasado mañana}
  holiday:
    01-01: año nuevo
    01-06: (día de |)reyes
    02-14: san valentín
    10-31: halloween
    12-24: nochebuena
    12-25: (día de |)navidad
    12-31: nochevieja
    easter -2: viernes santo
    easter 0: (domingo de |)pascua
  unit:
    second: segundo(s|), seg
    minute: minuto(s|), min(s|)
    hour: hora(s|), h, hs, hr(s|)
    day: día(s|)
    week: semana(s|)
    month: mes(es|)
    quarter: trimestre(s|)
    year: año(s|)
  number:
    {0: cero, 1: "un, una, uno", 2: dos, 3: tres, 4: cuatro, 5: cinco, 6: seis, 7: siete, 8: ocho, 9: nueve, 10: diez, 11: once, 12: doce,
     13: trece, 14: catorce, 15: quince, 16: dieciséis, 17: diecisiete, 18: dieciocho, 19: diecinueve, 20: veinte, 21: "veintiun(o|a|)",
     22: veintidós, 23: veintitrés, 24: veinticuatro, 25: veinticinco, 26: veintiséis, 27: veintisiete, 28: veintiocho,
     29: veintinueve, 30: treinta, 40: cuarenta, 50: cincuenta, 60: sesenta, 90: noventa}
  ordinal: {1: primer(o|), 2: segundo, 3: tercer, 4: cuarto}
  ordinal_mark: º, °, ro
  count: {2: un par de}
  fraction: {0.5: "medi(a|o)", 0.25: "cuarto(s|)"}
  part:
    3: (de|por|en) (la |)madrugada
    9: (de|por|en|a) la mañana, temprano, tempranito, a primera hora
    12: del mediodía
    15: (de|por|en|a) la (tarde|tardecita)
    21: (de|por|en|a) la (noche|nochecita)
  part_noun: tarde, noche, madrugada
  meridiem: {am: "am, a.m., a.m", pm: "pm, p.m., p.m"}
  oclock: horas, h, hs, hrs, en punto
  plus: y, con
  minus: menos
  to: para
  shift: {-1: "pasad(o|a)", 0: "est(e|a)", 1: "próxim(o|a)"}
  shift_after: {-1: "pasad(o|a)", 1: "que viene, próxim(o|a), que entra"}
  recent: {-1: "últim(o|a)s", 1: "próxim(o|a)s"}
  nth: {-1: "últim(o|a)"}
  edge: {start: "(a |)(principio|inicio|comienzo)(s|), primer día", middle: "(a |)mediados", end: "(a |al |)(fin|final|finales), último día"}
  ahead: en, dentro de
  later: después, más tarde, a partir de ahora, desde ahora
  ago_before: hace
  before: antes( de| del|)
  after: después (de|del)
  for: durante, por
  about: unos, unas, aproximadamente
  every: cada, todos los, todas las
  times: veces, vez
  per: al, por, a la
  at: (a|sobre|hacia|para|alrededor de|a eso de) la(s|)
  'on': en, para, alrededor de
  of: de, del
  the: el, la, los, las
  day_mark: el, (el |del |)día
  from: desde, a partir (de|del), empezando, entre
  between: entre
  until: hasta
  through: a, al
  except: excepto, salvo, menos
  and: y
  polite: por favor, porfa
  link: {task: "de, que tengo que, que debo, sobre, lo de", statement: "que, de que"}
  zone:
    UTC: utc, gmt
    Europe/Madrid: cet, hora (española|peninsular|de españa)
    America/Mexico_City: hora de (méxico|cdmx)
    America/Bogota: hora de colombia
    America/Argentina/Buenos_Aires: hora (de |)argentina
  zone_before: hora
  ambiguous: ene, feb, abr, jun, jul, ago, sep, oct, nov, dic, mar, dom, h, un, una, segundo, cuarto, reyes, vez
  vague: luego, pronto, un rato, algún, festivos, feriados, amanecer, atardecer
  unsure: o, si, cuando, no
  correction: no, espera, perdón, mejor( dicho|), digo, quiero decir
  rising: despertar(me|nos|), levantar(me|nos)
  occasion: {day: "cumpleaños, vacaciones", time: "comer, cenar, desayunar, comida, cena, almuerzo, trabajo, reunión, clase"}

time_phrases:
  hoy por la mañana: esta mañana
  hoy por la tarde: esta tarde
  hoy por la noche: esta noche
  ayer por la noche: anoche
  12:00 pm: (al |a |)mediodía
  "24:00": (a |a la |)medianoche
  cada por la mañana: todas las mañanas, cada mañana
  cada por la tarde: todas las tardes, cada tarde
  cada por la noche: todas las noches, cada noche
  hora: horita(s|)
  minutos: minutitos
  cada día: diariamente, a diario
  cada semana: semanalmente
  cada mes: mensualmente
  cada año: anualmente
  cada fin de semana: los fines de semana
  cada lunes: los lunes
  cada martes: los martes
  cada miércoles: los miércoles
  cada jueves: los jueves
  cada viernes: los viernes
  cada sábado: los sábados
  cada domingo: los domingos
  _: buen(os|as) (días|tardes|noches)

cues:
  remind: |-
    \b(?:(?:(?:puedes|podr[ií]as) )?(?:(?:re|a)cu[eé]rda|record[aá]r?|av[ií]sar?)(?:me|(?P<chat>nos))|hazme acordar
    |me (?:recuerdas|(?:puedes|podr[ií]as) recordar)
    |recu[eé]rda(?:les?)? a (?:(?P<chat>todos|todo el mundo)|(?P<other>@?[^\W\d][\w.-]{0,40}))|(?:pon|ponme|crea) un recordatorio|^recordatorio(?=:| ))\b[ ,:]*
  remind_filler: '[¿¡]?(?:(?:oye|hola|por favor|porfa|y),? ){0,3}¿?'
  remind_of_past: |-
    (?:(?:a|de|en|con|por|para|hasta|desde) )?
    (?:qué|que hora|qui[eé]n(?:es)?|cu[aá]l(?:es)?|cuándo|a?d[oó]nde|c[oó]mo|cu[aá]nt[oa]s?)\b
  remind_closing: ',? (?:por favor|porfa|gracias)$'
