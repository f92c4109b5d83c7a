# German: times and periods. docs/languages.md explains each section.
terms:
  day: (?P<day>[0-3]?\d)
  first_day: (?P<first_day>[0-3]?\d)
  year: (?P<year>(?:19|20)\d\d)
  hour: (?P<exact>(?=0\d))?(?P<hour>[012]?\d)
  weekday_list: (?P<weekdays><any_weekday>s?(?:(?:, ?| und |/|(?P<through> bis | ?- ?))<any_weekday>s?){0,6})
  every: jede[nrs]?

calendar:
  month:
    {1: "januar, jänner, jan", 2: "februar, feb", 3: "märz, maerz, mär", 4: "april, apr", 5: mai, 6: "juni, jun", 7: "juli, jul",
     8: "august, aug", 9: "september, sept, sep", 10: "oktober, okt", 11: "november, nov", 12: "dezember, dez"}
  weekday:
    {0: "montag, mo", 1: "dienstag, di", 2: "mittwoch, mi", 3: "donnerstag, do", 4: "freitag, fr", 5: "samstag, sonnabend, sa",
     6: sonntag}
  weekend: {5: "wochenende, wochenenden"}
  season: {3: "frühling, frühjahr", 6: sommer, 9: herbst, 12: winter}
  near_day: {-2: vorgestern, -1: "gestern, letzte nacht", 0: heute, 1: morgen, 2: "übermorgen, uebermorgen"}
  unit:
    second: "sekunden, sekunde, sek"
    minute: "minuten, minute, min"
    hour: "stunden, stunde, std, h"
    day: "tagen, tage, tag"
    week: "wochen, woche"
    month: "monaten, monate, monats, monat"
    year: "jahren, jahre, jahres, jahr"
  rhythm: {hour: stündlich, day: täglich, week: wöchentlich, month: monatlich, year: jährlich}
  shift:
    -2: "vorletzte, vorletzten, vorletztes"
    -1: "letzte, letzten, letzter, letztes, letztem, vergangene, vergangenen, vergangenes, vorige, vorigen, voriges"
    0: "diese, diesen, dieser, dieses, diesem"
    1: "nächste, nächsten, nächster, nächstes, nächstem, kommende, kommenden, kommendes"
    2: "übernächste, übernächsten, übernächstes"
  count:
    {1: "ein, eine, einem, einer, einen", 2: "zwei, zweite, zweiten", 3: "drei, ein paar, einigen", 4: vier, 5: fünf, 6: sechs,
     7: sieben, 8: acht, 9: neun, 10: zehn, 11: elf, 12: zwölf, 14: vierzehn, 15: fünfzehn, 20: zwanzig, 30: dreißig}
  hour_word: {1: "eins, ein", 2: zwei, 3: drei, 4: vier, 5: fünf, 6: sechs, 7: sieben, 8: acht, 9: neun, 10: zehn, 11: elf, 12: zwölf}
  fraction: {0.25: einer viertel, 0.5: "einer halben, ner halben", 0.75: einer dreiviertel, 1.5: "anderthalb, eineinhalb"}
  day_part:
    0: mitternacht
    9: "früh, morgens, morgen, vormittag, vormittags"
    12: "mittag, mittags"
    15: "nachmittag, nachmittags"
    18: "abend, abends"
    21: "nacht, nachts"
  offset: {-30: halb, 15: viertel nach, -15: "viertel vor, dreiviertel"}

periods:
  date:
    - <year>-(?P<month>[01]?\d)-<day>(?:t\d\d:\d\d[\d:.+z-]{0,16})?
    - <day>[./](?P<month>[01]?\d)[./]<year>
    - (?=\d\d\.\d\d\.)<day>\.(?P<month>[01]\d)\.(?P<year>\d\d)
    - (?:(?<=am )|(?<=vom )|(?<=zum )|(?<=den )|(?<=dem ))<day>\.(?P<month>[01]?\d)\.(?P<year>\d\d)
    - (?<!um )<day>\.(?P<month>[01]?\d)\.
    - (?:<any_weekday>,? (?:den |dem )?)?<day>\.? ?<month>(?:\.? <year>)?
    - (?:im )?<month> <year>
    - (?:im )?<month> <shift> (?P<unit>jahr(?:es)?)
    - (?:im|seit|bis|ab|anfang|mitte|ende|<shift>) (?!jan\b)<month>
    - (?:seit|bis|ab|jahre?|in|von) <year>
    - (?:am|zum) <day>\.(?= um | *$|,)
  range:
    - zwischen (?:dem )?<first_day>\. und (?:dem )?<day>\. ?<month>(?:\.? <year>)?
    - '(?:vom )?<first_day>\.(?: bis (?:zum )?|[-–])<day>\. ?<month>(?:\.? <year>)?'
  near_day: ['(?<!guten )(?<!heute )(?<!gestern )(?<!jeden )(?<!am )(?<!tag )(?<!woch )<near_day>']
  weekday:
    - (?:<shift> )?(?=\w{6})<weekday>
    - (?:am|bis|<shift>) <weekday>
    - <weekday> <shift> (?P<unit>woche)
    - <shift> (?P<unit>woche),? (?:am )?<weekday>
    - (?:<shift>|am|übers) <weekend>
    - vor <count> <weekend>
  season:
    - (?:<shift>|im) <season>
    - (?:im )?<season> <year>
  shifted: ['<shift> <unit>']
  ago: ['vor <count> <unit>']
  ahead: ['in <count> <unit>']
  stretch: ['<shift> <count> <unit>', 'seit <count> <unit>', 'den <shift> <unit>']

reminders:
  repeat:
    - (?P<workdays>werktags|wochentags|<every> (?:werktag|wochentag|arbeitstag)|an (?:werktagen|wochentagen)|unter der woche)
    - (?:<every>|an(?= wochenenden)) <weekend>
    - '<every> (?P<uneven>ersten|zweiten|dritten|letzten) <any_weekday>(?: im monat)?'
    - (?:<every>|immer|(?:jede woche|wöchentlich) am) <weekday_list>
    - (?=[a-z]{3,7}tags|mittwochs)<weekday_list>
    - (?:jeden monat|monatlich) am <day>\.
    - (?:jeden|am) <day>\. (?:des|im|jedes|jeden) monats?
    - (?:<every>|alle) (?:<count> )?<unit>
    - <every> <day_part>
    - <rhythm>
  delay:
    - 'in (?:etwa )?(?:(?P<decimal>\d{1,3},\d{1,2})|<fraction>|<count>) ?<unit>(?: (?:und )?(?P<minute>\d\d?) ?min(?:uten)?)?'
  clock:
    - '(?:(?:um|gegen) )?<hour>(?:[:.](?P<minute>\d\d))? ?uhr(?: (?P<minute>\d\d))?'
    - (?:(?:um|gegen) )?<hour>:(?P<minute>\d\d)
    - '(?:um|gegen) (?:<offset> )?(?:<hour>(?:\.(?P<minute>\d\d))?|(?!ein (?!uhr))<hour_word>(?: uhr)?)'
  unreadable: ['\d\d?\. ?<any_month>', '\d\d?\.\d\d?\.(?:\d{4})?']
  # "Morgen" is the morning only after a day.
  day_part: ['(?:(?:am|um|in der) |(?<=heute )|(?<=tag )|(?<=woch )|(?!morgen\b))<day_part>']

cues:
  remind: |-
    (?:.{0,60}?[ ,])??(?P<request><filler>)(?:erinnere?|(?:kannst|könntest|würdest) du(?=.{1,300}erinnern))
    (?: bitte)? (?:mich|(?P<chat><everyone>))\b(?: bitte)?[ ,:]*
  remind_whom: (?:mich|(?P<chat>uns|alle(?! (?:\d|<any_count> ))|das team|die gruppe|den kanal))\b[ ,:]*
  remind_of_past: (?:nochmal,? )?(?:daran,? )?(?:<wh>|ob)\b
  remind_glue: \b(?:am|um|ab|den|und|bitte|daran|dran|erinnern|danke)\b
  remind_preposition: \b(?:am|ab|für|bis)[ ]$
  remind_link: (?:(?:bitte|daran|dran|erinnern|dass|ans?)\b[ ,]*){1,4}
  remind_limit: |-
    \b(?:(?:(?<=den tag )|(?<!tag )(?<!woch )(?<!tags )(?<!wochs ))bis (?:zum )?<any_weekday>|bis (?:zum )?(?:ende|<any_near_day>|<any_shift>|<any_month>|\d\d?\.(?!\d\d\b(?!\.)))
    |für <any_count> (?:tage?|wochen?|monate?)\b|<any_count> (?:tage?|wochen?|monate?) lang\b)
  remind_closing: '(?:,? (?:erinnern|bitte|danke)){1,3}$'
