# English: times and periods. docs/languages.md explains each kind of word. Months and weekdays in full come from CLDR.
time_habits: {month_first: true}

time_words:
  month: {1: jan, 2: "feb, febuary", 3: mar, 4: apr, 6: jun, 7: jul, 8: aug, 9: "sep, sept", 10: oct, 11: nov, 12: dec}
  weekday: {0: mon, 1: "tue, tues", 2: "wed, weds", 3: "thu, thur, thurs", 4: fri, 5: sat, 6: sun}
  weekend: weekend, wknd
  workdays: (week|work|working |business |work |week )day(s|)
  season: {3: spring, 6: summer, 9: "autumn, fall", 12: winter}
  near_day:
    -2: (the |)day before yesterday
    -1: yesterday
    0: today, tdy, 2day
    1: >-
      tomorrow, tmrw, tmr, tmw, tmrow, tmrrw, tmrrow, tmro, tmoro, tomo, tomoz, tomoro, tomrw, tomorow, tommorow, tommorrow,
      2(moro|morow|morrow|mrw|mr|moz|mro)
    2: (the |)day after (tomorrow|tmrw|tmr)
  holiday:
    01-01: new year('s|s|) day, new year's, new years
    02-14: (st |saint |)valentine('s|s)( day|)
    03-17: (st|st.|saint) (patrick|paddy)('s|s)( day|)
    04-01: april fool('s|s|s')( day|)
    10-31: halloween
    11-4-3: thanksgiving( day|)
    12-24: (christmas|xmas) eve
    12-25: (christmas|xmas)( day|)
    12-26: boxing day
    12-31: new year('s|s|) eve, nye
    easter -2: good friday
    easter 0: easter( sunday| day|)
    easter 1: easter monday
  unit:
    second: second(s|), sec(s|), s
    minute: minute(s|), min(s|), m, mn
    hour: hour(s|), hr(s|), h
    day: day(s|), d
    week: week(s|), wk(s|), w
    month: month(s|), mo(s|), mth(s|)
    quarter: quarter(s|)
    year: year(s|), yr(s|), y
  number:
    {0: zero, 1: one, 2: two, 3: three, 4: four, 5: five, 6: six, 7: seven, 8: eight, 9: nine, 10: ten, 11: eleven, 12: twelve,
     13: thirteen, 14: fourteen, 15: fifteen, 16: sixteen, 17: seventeen, 18: eighteen, 19: nineteen, 20: twenty, 30: thirty,
     40: "forty, fourty", 50: fifty, 60: sixty, 70: seventy, 80: eighty, 90: ninety}
  ordinal:
    {1: first, 2: second, 3: third, 4: fourth, 5: fifth, 6: sixth, 7: seventh, 8: eighth, 9: ninth, 10: tenth, 11: eleventh,
     12: twelfth, 13: thirteenth, 14: fourteenth, 15: fifteenth, 16: sixteenth, 17: seventeenth, 18: eighteenth,
     19: nineteenth, 20: twentieth, 30: thirtieth}
  ordinal_mark: st, nd, rd, th
  count: {1: "a, an", 2: "(a |)couple( of|)", 3: "(a |)few", 4: several}
  one: a, an
  zero: oh, o
  fraction: {0.5: "half, 1/2", 0.25: "quarter(s|)"}
  other: {2: "other, alternate"}
  part:
    8: first thing( in the morning|), (in the |)early morning, before (work|school)
    9: (in the |)(morning|morn), in the (am|a.m.), after breakfast
    10: (in the |)mid morning, midmorning
    11: (in the |)late morning, before lunch
    12: lunchtime, lunch time, at lunch
    13: (in the |)early (afternoon|arvo)
    14: after lunch
    15: (in the |)(mid |)(afternoon|arvo), aft, in the (pm|p.m.)
    17: (in the |)late (afternoon|arvo)
    18: (in the |)(early |)evening, eve, after work, (at |)(dinner|supper|tea)(time| time)
    20: after (dinner|supper)
    21: (at |in the |late |late at |)(night|nite|nigth|nght), (in the |)late evening
    22: before bed(time|), at bedtime
  personal: >-
    before (work|school|lunch|bed|bedtime), after (breakfast|lunch|work|dinner|supper), at bedtime,
    (at |)(dinner|supper|tea)(time| time)
  day_half: {9: am, 15: pm}
  meridiem_mark: {am: a}
  meridiem: {am: "am, a.m., a.m, a m", pm: "pm, p.m., p.m, p m, p"}
  oclock: o'clock, oclock, o clock, h, hrs
  offset: {30: "half( past|)", 15: "(a |)quarter (past|after)", -15: "(a |)quarter (to|till|til)"}
  past: past, after
  to: to, till, til
  shift: {-1: "(the |)(last|past|previous), this past", 0: "this( coming|), coming, upcoming", 1: "(the |)(next|nxt)"}
  shift_after: {2: after next}
  recent: {-1: "the (last|past|previous)", 1: "the (next|coming)"}
  nth: {-1: "(the |)(last|final)"}
  edge:
    start: start, beginning, first day, 1st day
    middle: mid, middle
    end: end, (the |)(last|final) day
  ahead: in, within, after
  later: later, from now, time, ' time
  ago: ago, back
  before: before, b4, prior to, ahead of( time|), beforehand, in advance
  after: after, from
  for: for
  about: about, around, roughly, approx, approximately, like, exactly, another
  every: every, each, evry
  times: times, x
  per: per
  at: at, by, around, at around
  'on': on, in, by, during, over
  of: of
  the: the
  determiner: the, my, our, your, his, her, their, a, an
  from: from, starting( on| from| in|), (beginning|begins|starts|start) (on|from), as of, since, between
  between: between
  until: until, till, til, through, thru, ending( on|), up (to|until), untill
  through: to
  except: except( for| on|), excluding, but( not|), not on, apart from, other than, skip(ping|)
  and: and, plus, and again, and then
  lead: early, late, mid
  filler: (my|local) time, sharp, exactly, ish, on the dot
  polite: please, pls, plz, again
  link: {task: to, topic: "about, of, re, abt, regarding", statement: that}
  zone:
    UTC: utc, gmt, zulu
    America/New_York: et, est, edt, eastern( standard| daylight|), (nyc|boston|east coast) time
    America/Chicago: ct, cst, cdt, central( standard| daylight|)
    America/Denver: mt, mst, mdt, mountain time
    America/Los_Angeles: pt, pst, pdt, pacific( standard| daylight|), (la|sf|california|seattle|san francisco|west coast) time
    Europe/Berlin: cet, cest, central european, german time
    Europe/London: bst, uk time
    Europe/Athens: eet, eest
    Europe/Moscow: msk
    Asia/Kolkata: (india|indian|delhi|mumbai|bangalore) time
    Asia/Shanghai: (china|beijing) time
    Asia/Singapore: sgt
    Asia/Tokyo: jst, japan time
    Asia/Seoul: kst
    Australia/Sydney: aest, aedt
  zone_after: time
  ambiguous: >-
    jan, feb, mar, apr, jun, jul, aug, sep, sept, oct, nov, dec, mon, wed, sat, sun, eve, s, m, h, d, w, y, p, x, mo, second,
    quarter, half, et, ct, mt, pt, central, eastern, pacific, am, time, tomo, back, start, but, other
  vague: >-
    sometime, some time, soon, shortly, whenever, (a |)few, several, or so, a (while|bit), ist, (his|her|their|your|its) time,
    holidays, sunset, sunrise, dawn, dusk, biweekly, bimonthly, thereafter
  unsure: or, unless, if, when, once, not, maybe
  correction: no, nope, wait, actually, sorry, oops, rather, i mean(t|), (make|scratch) (it|that)
  rising: wake( up|), waking up, get up
  occasion:
    day: >-
      birthday, bday, anniversary, payday, pay day, deadline( day|), holiday, vacation, (mother|father)('s|s) day,
      (labor|labour|memorial|independence|election|launch|moving) day, ramadan, eid, diwali, hanukkah
    time: breakfast, lunch, dinner, supper, bed, bedtime, work, school, class, meeting, standup

# What is short for other words. "_" is for what only looks like a time.
time_phrases:
  today: later today
  in 1 day: (at |)(this|the same|same) time tomorrow, tomorrow (at |)(this|the same|same) time
  today night: (later |)tonight, tonite, tonght, tnite, 2nite, 2night
  yesterday night: last night
  today morning: this (morning|morn)
  today afternoon: this (afternoon|arvo|aft)
  today evening: this (evening|eve)
  before bed: b4 bed
  before work: b4 work
  before lunch: b4 lunch
  in 2 days: in 2 day
  every 2 days: every 2 day
  12:00 pm: (12 |)noon(ish|), midday, mid-day
  "24:00": (12 |)(midnight|midnite)
  "17:00": eod, cob, (the |)end of (the |)(day|business|workday), close of business
  end of week: eow
  end of month: eom
  end of year: eoy
  2 weeks: (a |)fortnight
  1 day before: (the |)day before
  1 day after: (the |)day after
  1 week before: the week before
  every hour: hourly
  every day: daily, everyday, every single day
  every night: nightly, nights
  every morning: mornings
  every afternoon: afternoons
  every evening: evenings
  every week: weekly
  every 2 weeks: fortnightly, every fortnight
  every month: monthly
  every quarter: quarterly
  every year: yearly, annually
  every weekend: weekends
  every weekday night: weeknights, every weeknight
  every monday: mondays
  every tuesday: tuesdays
  every wednesday: wednesdays
  every thursday: thursdays
  every friday: fridays
  every saturday: saturdays
  every sunday: sundays
  1 times per: once (a|an|per)
  2 times: twice
  _: >-
    good (morning|afternoon|evening|night), may (be|not|have|also|need|want|well|help|fail|work|take|cause|still|as),
    (go|talk|reply|respond|speak|write|listen|head|drive|walk|get back|reach out) to, (check|log|sign|clock|dial|hand|turn) in,
    (turn|switch|put|work) on, i am

terms:
  everyone: us|everyone|everybody|all|@?here|@everyone|@channel|(?:the|this) (?:team|chat|channel|group)

cues:
  remind: |-
    (?<![\w'])(?:(?:can|could|would|will) (?:you|u) )?(?:please |pls |plz )?(?:(?:remind|remnd|remid|rmind|remine|reming|remimd|remidn|ping|nudge) (?:me|(?P<chat><everyone>))
    |give (?:me|(?P<chat>us)) a (?:nudge|ping|reminder)|^(?:i )?(?:need|want) a reminder|^reminder(?=:| -| (?:for|at|in|on|to) )
    |(?:don'?t|do not) let me forget|remind (?P<other>@?[^\W\d][\w.-]{0,40})|(?:set|add|create|make) (?:up |me )?(?:an? )?reminder(?: for me)?)(?![\w'])[ ,:]*
  remind_whom: (?:me|(?P<chat><everyone>)|(?P<other>@[\w.-]{1,40}))(?![\w'])[ ,:]*
  remind_filler: <filler>
  # "Remind me where the key is" asks about the past.
  remind_of_past: (?:again,? )?(?:(?:of|about|at|on|in|by|to|for|from|with|until) )?(?:(?!when (?:i|we) (?:get|arrive|leave|land)\b)(?:<wh>)|whether|if|did|do we|is it|was)\b
  remind_closing: ',? (?:please|pls|plz|thanks|thank you|thx)$'
