# French: times and periods, written by a model. The kinds of word are those of en/times.yaml.
time_habits: {twenty_four_hours: true}

time_words:
  month: {1: "janv, janv.", 2: "févr, fév", 4: avr, 7: juil, 9: "sept.", 10: "oct, oct.", 11: "nov, nov.", 12: "déc, déc."}
  weekday:
    {0: "lundis, lun, lun.", 1: "mardis, mar, mar.", 2: "mercredis, mer, mer.", 3: "jeudis, jeu, jeu.", 4: "vendredis, ven, ven.",
     5: "samedis, sam, sam.", 6: "dimanches, dim, dim."}
  weekend: week-end(s|), weekend(s|)
  workdays: en semaine, jour(s|) (ouvré|ouvrable)(s|), jour(s|) de (la |)semaine
  season: {3: printemps, 6: été, 9: automne, 12: hiver}
  near_day: {-2: avant-hier, -1: hier, 0: "aujourd'hui, auj", 1: "demain, dem, dmn, 2main", 2: après-demain}
  holiday:
    01-01: jour de l'an, nouvel an
    02-14: saint-valentin
    10-31: halloween
    11-01: toussaint
    12-24: (veille|réveillon) de noël
    12-25: (jour de |)noël
    12-31: saint-sylvestre
    easter 0: (dimanche de |)pâques
    easter 1: lundi de pâques
    easter 39: ascension
    easter 49: pentecôte
  unit:
    second: seconde(s|), sec
    minute: minute(s|), min, mn
    hour: heure(s|), h
    day: jour(s|), j
    week: semaine(s|)
    month: mois
    quarter: trimestre(s|)
    year: an(s|), année(s|)
  number:
    {0: zéro, 1: "un, une", 2: deux, 3: trois, 4: quatre, 5: cinq, 6: six, 7: sept, 8: huit, 9: neuf, 10: dix, 11: onze, 12: douze,
     13: treize, 14: quatorze, 15: quinze, 16: seize, 17: dix-sept, 18: dix-huit, 19: dix-neuf, 20: vingt, 30: trente, 40: quarante,
     50: cinquante, 60: soixante, 90: quatre-vingt-dix}
  ordinal: {1: premier, 2: "deuxième, second", 3: troisième, 4: quatrième}
  ordinal_mark: er, e, ème
  fraction: {0.5: "demi(e|), 1/2", 0.25: "quart(s|), 1/4", 0.75: 3/4}
  part:
    9: (du |le |au |)matin, dans la matinée
    15: (de l'|dans l'|l'|)après-midi, aprèm
    18: (du |le |au |)soir, (en|dans la) soirée
    21: (de la |dans la |la |)nuit
  oclock: heure(s|), h
  plus: et
  minus: moins
  shift: {0: "ce, cet, cette", 1: "prochain(e|)"}
  shift_after: {-1: "derni(er|ère), passé(e|)", 1: "prochain(e|), qui vient"}
  recent: {-1: "(ces |)derni(er|ère)s", 1: "prochain(e|)s"}
  nth: {-1: "derni(er|ère)"}
  edge: {start: "début, premier jour", middle: mi, end: "fin, dernier jour"}
  ahead: dans, ds, d'ici
  later: plus tard
  ago_before: il y a
  before: avant
  after: après
  for: pendant, durant, pour
  about: environ
  every: chaque, tous les, toutes les
  times: fois
  per: par
  at: à, vers
  'on': en, à, au
  of: de, du, d'
  the: le, la, les, l'
  day_mark: le
  from: à partir (de|du|d'), à compter (de|du), dès, depuis, entre
  between: entre
  until: jusqu'(à|au|en)
  through: au
  except: sauf, excepté, hors
  and: et, puis
  filler: pile, précises
  polite: stp, svp, s'il (te|vous) plaît
  link: {task: "de, d'", statement: "que, qu'"}
  zone: {UTC: "utc, gmt", Europe/Paris: "cet, heure française", America/Toronto: heure de (montréal|l'est)}
  zone_before: heure
  ambiguous: lun, mar, mer, jeu, ven, sam, dim, oct, nov, déc, h, j, un, une, an, été, fois, seconde, second, fin, ce, cet, cette
  vague: bientôt, tout à l'heure, quelques, fériés, un moment
  unsure: ou, si, quand, lorsque, pas
  correction: non, attends, pardon, plutôt, enfin, je veux dire
  rising: réveiller, (me|nous) lever
  occasion: {day: "anniversaire, vacances", time: "dîner, déjeuner, repas, travail, boulot, réunion, cours"}

time_phrases:
  aujourd'hui matin: ce matin
  aujourd'hui après-midi: cet(te|) (après-midi|aprèm)
  aujourd'hui soir: ce soir
  aujourd'hui nuit: cette nuit
  "12:00": midi
  "12:30": midi et demi(e|)
  "24:00": minuit
  chaque matin: tous les matins
  chaque soir: tous les soirs
  chaque jour: quotidiennement
  chaque 2 jours: un jour sur deux
  chaque 2 semaines: une semaine sur deux, tous les quinze jours
  chaque 2 semaines lundi: un lundi sur deux
  chaque 2 semaines mardi: un mardi sur deux
  chaque 2 semaines mercredi: un mercredi sur deux
  chaque 2 semaines jeudi: un jeudi sur deux
  chaque 2 semaines vendredi: un vendredi sur deux
  chaque 2 semaines samedi: un samedi sur deux
  chaque 2 semaines dimanche: un dimanche sur deux
  dans 2 semaines: dans quinze jours
  1 jour avant: la veille (de|du)
  _: (a|ai|as|ont|avons|avez|avait) été

cues:
  remind: |-
    \b(?:(?:rappelle|rappelez|préviens)[- ](?:moi|(?P<chat>nous))|fais[- ](?:moi|(?P<chat>nous)) penser(?: à(?! \d))?
    |(?:peux[- ]tu|tu peux|pourrais[- ]tu|pouvez[- ]vous) (?:me|(?P<chat>nous)) rappeler
    |rappelle à (?:(?P<chat>tous|tout le monde)|(?P<other>@?[^\W\d][\w.-]{0,40}))|(?:mets|crée|ajoute)(?:[- ]moi)? un rappel|^rappel(?=:| ))\b[ ,:]*
  remind_filler: '(?:(?:salut|bonjour|dis|stp|svp|et),? ){0,3}'
  remind_of_past: (?:(?:[àa]|de|chez|avec|pour|dans) |d')?(?:ce que|ce qu'|ce qui|qui|quoi|(?:le|la|les)?quel(?:le)?s?|quand|où|comment|combien|pourquoi)\b
  remind_closing: ',? (?:stp|svp|merci|s''il (?:te|vous) pla[iî]t)$'
