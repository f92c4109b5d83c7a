# English: times and periods. docs/languages.md explains each section.
terms:
  ordinal: (?:st|nd|rd|th)
  day: (?P<day>[0-3]?\d)
  first_day: (?P<first_day>[0-3]?\d)
  year: (?P<year>(?:19|20)\d\d)
  month_number: (?P<month>[0-3]?\d)
  not_a_verb: (?! (?:be|not|have|also|need|want|well|help|fail|work|take|cause|still|as)\b)
  full_weekday: (?P<weekday>monday|tuesday|wednesday|thursday|friday|saturday|sunday)
  hour: (?P<exact>(?=0\d))?(?P<hour>[012]?\d)
  meridiem: (?P<am>a\.?m\.?)|(?P<pm>p\.?m\.?)
  weekday_list: (?P<weekdays><any_weekday>s?(?:(?:, and |, ?| and | & |/|(?P<through> to | through | ?- ?))<any_weekday>s?){0,6})

calendar:
  month:
    {1: "january, jan", 2: "february, feb", 3: "march, mar", 4: "april, apr", 5: may, 6: "june, jun", 7: "july, jul",
     8: "august, aug", 9: "september, sept, sep", 10: "october, oct", 11: "november, nov", 12: "december, dec"}
  weekday:
    {0: "monday, mon", 1: "tuesday, tues, tue", 2: "wednesday, wed", 3: "thursday, thurs, thur, thu", 4: "friday, fri",
     5: "saturday, sat", 6: "sunday, sun"}
  weekend: {5: "weekend, weekends"}
  # The month in which each begins, north of the equator.
  season: {3: spring, 6: summer, 9: "autumn, fall", 12: winter}
  near_day:
    -2: "the day before yesterday, day before yesterday"
    -1: "yesterday, last night"
    0: "today, tonight, this morning, this afternoon, this evening"
    1: "tomorrow, tmrw, tmr, tomorow, tommorow"
    2: "the day after tomorrow, day after tomorrow"
  unit:
    second: "seconds, second, secs, sec, s"
    minute: "minutes, minute, mins, min, m"
    hour: "hours, hour, hrs, hr, h"
    day: "days, day, d"
    week: "weeks, week, wks, wk, w"
    month: "months, month"
    year: "years, year, yrs, yr"
  rhythm: {hour: hourly, day: "daily, everyday", week: weekly, month: monthly, year: "yearly, annually"}
  shift: {-1: "last, past, previous, this past", 0: this, 1: "next, coming, this coming"}
  count:
    {1: "a, an, one", 2: "two, a couple of, a couple, couple of, other", 3: "three, a few, few", 4: "four, several",
     5: five, 6: six, 7: seven, 8: eight, 9: nine, 10: ten, 11: eleven, 12: twelve, 15: fifteen, 20: twenty, 30: thirty,
     40: forty, 45: forty-five, 60: sixty, 90: ninety}
  hour_word: {1: one, 2: two, 3: three, 4: four, 5: five, 6: six, 7: seven, 8: eight, 9: nine, 10: ten, 11: eleven, 12: twelve}
  fraction: {0.5: "half an, half a, and a half", 0.25: "a quarter of an, quarter of an"}
  # The hour that each stands for when no other is given.
  day_part: {0: midnight, 9: morning, 12: "noon, midday, lunchtime", 15: afternoon, 18: evening, 21: "night, tonight"}
  offset: {30: half past, 15: "quarter past, a quarter past", -15: "quarter to, a quarter to"}

periods:
  date:
    - <year>[-/](?P<month>[01]?\d)[-/]<day>(?:t\d\d:\d\d[\d:.+z-]{0,16})?
    - <day>[.-]<month_number>[.-]<year>
    - <month_number>/<day>/(?P<year>(?:19|20)?\d\d)
    - (?<=on )<month_number>/<day>
    - (?<=on )<day>\.(?P<month>[01]?\d)\.(?P<year>[0-2]\d)
    - '(?:<any_weekday>,? )?(?:the )?<day><ordinal>?(?: of |\.? |-)<month><not_a_verb>(?:(?:\.?,? |-)<year>)?'
    - (?:<any_weekday>,? )?<month>\.? (?:the )?<day><ordinal>?(?:(?:,? |,)<year>)?
    - (?:in )?<month>(?:,| of)? <year>
    - (?:in )?<month> (?:of )?<shift> (?P<unit>year)
    - (?:in|since|during|until|till|by|from|early|late|mid|(?:end|start|beginning|middle) of|<shift>)[ -]<month><not_a_verb>(?!\.?,? (?:the )?\d)
    - (?:in|since|during|until|by|from|of|year) <year>
    - (?:on|by|until) the <day><ordinal>(?= *(?:$|[,.!?]|(?:at|to|about|and|that|i|we)\b))
  range:
    - between (?:the )?<first_day><ordinal>? and (?:the )?<day><ordinal>? (?:of )?<month><not_a_verb>(?:,? <year>)?
    - between <month> <first_day><ordinal>? and <day><ordinal>?(?:,? ?<year>|(?= *(?:$|[,.!?])))
    - <first_day>[-–]<day> <month><not_a_verb>(?:,? <year>)?
  near_day: [<near_day>]
  weekday:
    - (?:<shift> )?<full_weekday>
    - (?:on|by|until|<shift>) <weekday>
    - (?:on )?<weekday>,? (?:of )?<shift> (?P<unit>week)
    - <shift> (?P<unit>week),? (?:on )?<weekday>
    - (?:<shift>|(?:over|on|at|during) the) <weekend>
    - <count> <weekend> ago
  season:
    - (?:<shift>|(?:in|during|over) the) <season>
    - <season> (?:of )?<year>
  shifted: ['(?<!the )<shift> <unit>']
  ago: ['<count> ?<unit> (?:ago|back)']
  ahead: ['in <count> ?<unit>', '<count> <unit> from (?:now|today)']
  stretch: ['the <shift> (?:<count> )?<unit>', '<shift> <count> <unit>']

reminders:
  repeat:
    - '(?:every|each|on) (?P<workdays>weekdays|(?<!on )(?:weekday|work ?day|working day|business day))(?: <day_part>)?'
    - (?P<workdays>weekdays)
    - (?:every|each|on(?= weekends)) <weekend>
    - (?:every|each|(?:weekly|every week) on) <weekday_list>
    - (?:on )?(?=[a-z]{3,6}days)<weekday_list>
    - '(?:every|each) (?P<uneven>other|first|second|third|fourth|last|\d<ordinal>) <any_weekday>(?: of the month)?'
    - (?:on )?the <day><ordinal> of (?:every|each) month
    - (?:every month|each month|monthly) on the <day><ordinal>
    - 'every <day><ordinal>(?: of the month)?'
    - (?:every|each) (?:<count> ?)?<unit>
    - (?:every|each) <day_part>
    - (?<!the )(?<!my )(?<!our )<rhythm>
  delay:
    - (?:in|after) (?:about )?(?:(?P<decimal>\d{1,3}\.\d{1,2})|<count>)? ?(?:<fraction> )?<unit>(?:,? ?(?:and )?(?P<minute>\d\d?) ?(?:minutes|mins?|m))?
    - in <count> <unit> <fraction>
    - in <count>(?=h)<unit>(?P<minute>[0-5]\d)
    - <count> <unit> from now
  clock:
    - (?:(?:at|by|around|@) ?)?<hour>(?:[:.](?P<minute>\d\d))? ?(?:<meridiem>|o'?clock)
    - (?:(?:at|by|around|@) ?)?<hour>:(?P<minute>\d\d)
    - (?:at|around|@) ?(?:<offset> )?<hour>(?:[.h](?P<minute>\d\d))?
    - 'at (?:<offset> )?<hour_word>(?! of\b)(?: (?:<meridiem>|o''?clock))?'
  # Left over where a date does not exist, or a zone's name is ambiguous. The rest must not pass for the whole.
  unreadable: ['\d\d?<ordinal>? (?:of )?<any_month>', '<any_month> \d\d?<ordinal>?', '[ecmp][sd]?t|ces?t|[bi]st']
  day_part: ['(?:(?:in the|at|this) )?<day_part>']

cues:
  remind: |-
    (?:.{0,60}?[ ,])??(?P<request><filler>(?:(?:can|could|would|will) (?:you|u) )?(?:please |pls )?)(?:(?:remind|ping) (?:me|(?P<chat>us|everyone|everybody|all|here|(?:the|this) (?:team|chat|channel|group)))
    |(?:set|add|create) (?:up |me )?a reminder(?: for me)?)\b[ ,:]*
  remind_whom: (?:me|(?P<chat>us|everyone|everybody|here|(?:the|this) (?:team|chat|channel|group)))\b[ ,:]*
  # "Remind me where the key is" asks about the past.
  remind_of_past: (?:again,? )?(?:of |about )?(?:<wh>|whether|if|did|do we|is it|was)\b
  remind_glue: \b(?:on|at|the|for|by|and|in|please|pls|thanks|starting|from)\b
  remind_preposition: \b(?:(?:on|for|by|starting|from) )(?:the )?$
  remind_link: (?:please )?(?:to|that|about|of)\b *
  # A repeat that is to end, which cron cannot keep.
  remind_limit: |-
    \b(?:(?:until|till) (?:the )?(?:end of|<any_near_day>|<any_shift>|<any_month>|<any_weekday>|\d\d?<ordinal>|\d\d? <any_month>|\d{1,4}[-./]\d\d?[-./]\d)
    |for (?:the next )?(?:<any_count> )?(?:day|week|month|year)s?\b(?!')|<any_count> times(?= (?:to|that|about|every|daily)\b))
  remind_closing: ',? (?:please|pls|thanks|thank you)$'
