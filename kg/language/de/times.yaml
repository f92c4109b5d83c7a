# German: times and periods. The kinds of word are those of en/times.yaml.
time_habits: {dotted_dates: true, twenty_four_hours: true}

time_words:
  month: {1: "jänner, jan", 2: feb, 3: "maerz, mär, mrz", 4: apr, 6: jun, 7: jul, 8: aug, 9: "sep, sept", 10: okt, 11: nov, 12: dez}
  weekday: {0: "mo, mo.", 1: "di, di.", 2: "mi, mi.", 3: "do, do.", 4: "fr, fr.", 5: "sa, sa., sonnabend", 6: "so, so."}
  weekend: wochenende(n|)
  workdays: (werk|wochen|arbeits)tag(s|en|), unter der woche
  season: {3: "frühling, frühjahr", 6: sommer, 9: herbst, 12: winter}
  near_day: {-2: vorgestern, -1: gestern, 0: "heute, heut", 1: morgen, 2: "übermorgen, uebermorgen"}
  holiday:
    01-01: neujahr
    02-14: valentinstag
    05-01: tag der arbeit
    10-03: tag der deutschen einheit
    10-31: halloween
    12-06: nikolaus(tag|)
    12-24: heiligabend, heilig abend
    12-25: weihnachten, (ersten|1.) weihnachts(feier|)tag
    12-26: (zweiten|2.) weihnachts(feier|)tag
    12-31: silvester
    easter -2: karfreitag
    easter 0: ostern, ostersonntag
    easter 1: ostermontag
    easter 39: (christi |)himmelfahrt
    easter 49: pfingsten, pfingstsonntag
    easter 50: pfingstmontag
  unit:
    second: sekunde(n|), sek
    minute: minute(n|), min, min.
    hour: stunde(n|), std, std., h
    day: tag(e|en|es|)
    week: woche(n|)
    month: monat(e|en|s|)
    quarter: quartal(s|)
    year: jahr(e|en|es|)
  number:
    {0: "null", 1: "eins, ein", 2: zwei, 3: drei, 4: vier, 5: fünf, 6: sechs, 7: sieben, 8: acht, 9: neun, 10: zehn, 11: elf, 12: zwölf,
     13: dreizehn, 14: vierzehn, 15: fünfzehn, 16: sechzehn, 17: siebzehn, 18: achtzehn, 19: neunzehn, 20: zwanzig,
     21: einundzwanzig, 22: zweiundzwanzig, 23: dreiundzwanzig, 24: vierundzwanzig, 25: fünfundzwanzig, 30: "dreißig, dreissig",
     35: fünfunddreißig, 40: vierzig, 45: fünfundvierzig, 50: fünfzig, 60: sechzig, 90: neunzig}
  ordinal: {1: erste(n|r|), 2: zweite(n|r|), 3: dritte(n|r|), 4: vierte(n|r|), 5: fünfte(n|r|), 10: zehnte(n|r|), 15: fünfzehnte(n|r|)}
  ordinal_mark: {perhaps: .}
  stop: .
  count: {1: "eine(m|r|n|), ner, nem", 3: "ein paar, einigen"}
  decimal: {1.5: "anderthalb, eineinhalb", 2.5: zweieinhalb}
  fraction: {0.5: "halbe(n|)", 0.25: viertel, 0.75: dreiviertel}
  part:
    9: früh, morgen, morgens, am morgen, in der früh, (am |)vormittag, vormittags, vorm, vorm.
    12: (am |zu |)mittag, mittags
    15: (am |)(spät|früh|)nachmittag, nachmittags, nachm, nachm.
    18: (am |)(spät|früh|)abend, abends
    21: (in der |)nacht, nachts
  oclock: uhr, h
  offset: {-30: halb, 15: viertel nach, -15: "viertel vor, dreiviertel"}
  past: nach
  to: vor
  shift:
    -2: vorletzte(n|r|s|m|)
    -1: (letzte|vergangene|vorige)(n|r|s|m|)
    0: diese(n|r|s|m|)
    1: (nächste|naechste|kommende)(n|r|s|m|)
    2: übernächste(n|r|s|m|)
  recent: {-1: "den (letzten|vergangenen)", 1: "den (nächsten|kommenden)"}
  nth: {-1: "(den |)letzte(n|r|)"}
  edge: {start: "anfang, ersten tag", middle: mitte, end: "ende, letzte(n|r) tag"}
  ahead: in
  later: später
  ago_before: vor
  before: vor, vorher
  after: nach
  for: für
  long: lang
  about: etwa, ca, ca., circa, ungefähr, genau
  every: jede(n|r|s|m|), alle, immer
  times: mal
  per: pro
  at: (so |)(um|gegen)
  'on': am, im, an, in, zu, zum, übers
  of: des, im, der
  the: der, den, dem
  determiner: den, die, das, mein(e|en|), unser(e|en|)
  from: ab, von, vom, seit, zwischen
  between: zwischen
  until: bis( zum| zur| einschließlich|)
  except: außer, ausser, nicht am
  and: und, sowie
  filler: pünktlich, punkt
  polite: bitte, nochmal, mal
  link: {task: "an, ans, daran, dran, erinnern", statement: dass}
  zone: {UTC: "utc, gmt", Europe/Berlin: "mez, mesz, cet, cest, deutscher zeit", America/New_York: "est, new yorker zeit", Europe/London: londoner zeit}
  zone_after: zeit, ortszeit
  ambiguous: jan, feb, mär, apr, jun, jul, aug, sep, okt, nov, dez, mo, di, mi, do, fr, sa, so, so., h, ein, mal, zeit, nikolaus, alle
  vague: irgendwann, bald, gleich, nachher, ein paar, einigen, feiertage(n|), sonnenuntergang, sonnenaufgang
  unsure: oder, wenn, falls, sobald, nicht
  correction: nein, nee, ne, warte, sorry, lieber, besser, doch, ich meine
  rising: aufstehen, aufzustehen, wecken, aufwachen
  occasion: {day: "geburtstag, urlaub, zahltag, muttertag", time: "essen, frühstück, mittagessen, abendessen, arbeit, feierabend, termin, meeting"}

time_phrases:
  gestern nacht: letzte nacht
  "24:00": mitternacht
  ende monat: monatsende
  anfang monat: monatsanfang, monatsersten
  ende jahr: jahresende
  15 minuten: (einer |eine |ner |)viertelstunde
  45 minuten: (einer |eine |)dreiviertelstunde
  in 7 tagen: heute in einer woche
  stunde: stündchen
  jede stunde: stündlich
  jeden tag: täglich
  jede woche: wöchentlich
  alle 2 wochen: zweiwöchentlich, vierzehntägig
  jeden monat: monatlich
  jedes quartal: vierteljährlich
  jedes jahr: jährlich
  jedes wochenende: an wochenenden, wochenends
  jeden montag: montags
  jeden dienstag: dienstags
  jeden mittwoch: mittwochs
  jeden donnerstag: donnerstags
  jeden freitag: freitags
  jeden samstag: samstags
  jeden sonntag: sonntags
  freitag abend: freitagabend
  samstag abend: samstagabend
  sonntag abend: sonntagabend
  montag früh: montagmorgen, montagfrüh
  1 mal: einmal
  2 mal: zweimal
  3 mal: dreimal
  _: gute(n|) (morgen|tag|abend|nacht), nichts

cues:
  remind: |-
    \b(?:erinnere?|(?:kannst|könntest|würdest) du(?=.{1,300}erinnern))(?: bitte)? (?:mich|(?P<chat><everyone>)|(?P<other>@?[^\W\d][\w.-]{0,40}))\b(?: bitte)?[ ,:]*
  remind_whom: (?:mich|(?P<chat>uns|alle(?! (?:\d|<any_count> ))|das team|die gruppe|den kanal)|(?P<other>@[\w.-]{1,40}))\b[ ,:]*
  remind_filler: <filler>
  remind_of_past: (?:nochmal,? )?(?:daran,? )?(?:(?:um|an|in|mit|bei|für|bis|ab|von|zu) )?(?:<wh>|wohin|woher|wieviel|ob)\b
  remind_closing: '(?:,? (?:erinnern|bitte|danke)){1,3}$'
