# Portuguese: times and periods, written by a model. The kinds of word are those of en/times.yaml.
time_habits: {twenty_four_hours: true, no_link: true}

time_words:
  month: {1: jan, 2: fev, 3: mar, 4: abr, 6: jun, 7: jul, 8: ago, 9: set, 10: out, 11: nov, 12: dez}
  weekday:
    {0: "segunda(s|), segundas-feiras, seg", 1: "terça(s|), terças-feiras", 2: "quarta(s|), quartas-feiras, qua",
     3: "quinta(s|), quintas-feiras, qui", 4: "sexta(s|), sextas-feiras, sex", 5: "sábados, sáb", 6: "domingos, dom"}
  weekend: fi(m|ns) de semana, fina(l|is) de semana, fds
  workdays: dia(s|) (útil|úteis|de semana), durante a semana
  season: {3: primavera, 6: verão, 9: outono, 12: inverno}
  near_day: {-2: anteontem, -1: ontem, 0: "hoje, hj", 1: "amanhã, amn, amnh, amanh", 2: depois de amanhã}
  holiday:
    01-01: (dia de |)ano novo
    10-31: halloween
    12-24: véspera de natal, consoada
    12-25: (dia de |)natal
    12-31: réveillon, véspera de ano novo
    easter -47: (terça de |)carnaval
    easter -2: sexta-feira santa
    easter 0: (domingo de |)páscoa
  unit:
    second: segundo(s|)
    minute: minuto(s|), min(s|)
    hour: hora(s|), h, hs, hr(s|)
    day: dia(s|)
    week: semana(s|)
    month: mês, meses
    quarter: trimestre(s|)
    year: ano(s|)
  number:
    {0: zero, 1: "um, uma", 2: "dois, duas", 3: três, 4: quatro, 5: cinco, 6: seis, 7: sete, 8: oito, 9: nove, 10: dez, 11: onze, 12: doze,
     13: treze, 14: "catorze, quatorze", 15: quinze, 16: "dez(e|a)sseis", 17: "dez(e|a)ssete", 18: dezoito, 19: "dez(e|a)nove", 20: vinte,
     30: trinta, 40: quarenta, 50: cinquenta, 60: sessenta, 90: noventa}
  ordinal: {1: primeir(o|a), 2: segundo, 3: terceir(o|a)}
  ordinal_mark: º, °
  fraction: {0.5: "mei(a|o)", 0.25: "quarto(s|)"}
  part:
    3: (de|da) madrugada
    9: (de|da|pela|na) manhã, cedo, cedinho, de manhãzinha
    15: (de|da|à|pela|na) tarde
    18: (de|à) (tardinha|noitinha)
    21: (de|da|à|pela|na) noite
  part_noun: manhã, tarde, noite, madrugada
  meridiem: {am: "am, a.m.", pm: "pm, p.m."}
  oclock: hora(s|), h, hs, hrs, em ponto
  plus: e
  minus: menos
  to: para, pras
  shift: {-1: "últim(o|a)", 0: "(n|d|)es(t|s)(e|a)", 1: "próxim(o|a)"}
  shift_after: {-1: "passad(o|a)", 1: que vem}
  recent: {-1: "últim(o|a)s", 1: "próxim(o|a)s"}
  nth: {-1: "últim(o|a)"}
  edge: {start: "início, começo, primeiro dia", middle: meados, end: "fim, final, último dia"}
  ahead: em, daqui( a|), dentro de
  later: depois, mais tarde, a partir de agora
  ago_before: há, faz
  ago: atrás
  before: antes( de| do| da|)
  after: depois (de|do|da), após
  for: por, durante
  about: uns, umas, cerca de
  every: (a |)cada, tod(o|a), todos os, todas as
  times: vezes, vez
  per: por, ao
  at: às, à, pelas, por volta das, lá pelas
  'on': em, no, na, nos, nas
  of: de, do, da
  the: o, a, os, as
  day_mark: dia
  from: a partir (de|do|da|das), desde, começando, entre
  between: entre
  until: até
  through: a, ao, às
  except: exceto, excepto, menos, salvo
  and: e
  polite: por favor, pf, pfv
  link: {task: "de, do, da, para, pra, sobre", statement: "que, de que"}
  zone: {UTC: "utc, gmt", America/Sao_Paulo: "brt, (no |)(horário|hora) de brasília", Europe/Lisbon: hora de portugal}
  zone_before: horário, hora
  ambiguous: jan, fev, mar, abr, jun, jul, ago, set, out, nov, dez, seg, qua, qui, sex, dom, h, um, uma, segundo, quarto, vez
  vague: logo, em breve, daqui a pouco, alguns, algumas, feriados
  unsure: ou, se, quando, não
  correction: não, espera, pera, desculpa, melhor, aliás, quer dizer
  rising: acordar, me levantar
  occasion: {day: "aniversário, férias", time: "almoço, jantar, trabalho, reunião, aula"}

time_phrases:
  hoje de manhã: (n|)es(t|s)a manhã
  hoje de tarde: (n|)es(t|s)a tarde
  hoje de noite: (n|)es(t|s)a noite
  "12:00": (ao |)meio-dia
  "12:30": (ao |)meio-dia e meia
  "24:00": (à |)meia-noite
  cada de manhã: toda manhã, todas as manhãs
  cada de noite: toda noite, todas as noites
  cada dia: diariamente
  cada 2 dias: dia sim dia não
  cada semana: semanalmente
  cada 2 semanas: quinzenalmente, de duas em duas semanas
  cada mês: mensalmente
  cada ano: anualmente
  cada fim de semana: (aos|nos) (fins|finais) de semana
  cada segunda: (às|nas) segundas(-feiras|)
  cada terça: (às|nas) terças(-feiras|)
  cada quarta: (às|nas) quartas(-feiras|)
  cada quinta: (às|nas) quintas(-feiras|)
  cada sexta: (às|nas) sextas(-feiras|)
  cada sábado: (aos|nos) sábados
  cada domingo: (aos|nos) domingos
  _: bom dia, boa (tarde|noite)

cues:
  remind: |-
    \b(?:(?:(?:podes?|você pode|poderia) )?(?:(?:me|(?P<chat>nos)) (?:lembr|avis)(?:e|ar?)|(?:lembr|avis)(?:e|ar?)[- ](?:me|(?P<chat>nos)))
    |lembr[ea] (?:(?P<chat>a gente|todos|todo mundo)|(?:[ao] |(?=@))(?P<other>@?[^\W\d][\w.-]{0,40}))|(?:cri[ae]|coloca|coloque) um lembrete|^lembrete(?=:| ))\b[ ,:]*
  remind_filler: '(?:(?:oi|olá|ei|por favor|e),? ){0,3}'
  remind_of_past: (?:(?:a|de|em|com|para|pra|até) )?(?:o que|que (?:horas?|dia)|quem|qual|quais|quando|a?onde|como|quant[oa]s?|por ?que)\b
  remind_closing: ',? (?:por favor|pfv?|obrigad[oa])$'
