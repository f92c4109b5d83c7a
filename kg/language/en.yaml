# English. docs/facts.md explains each section.
# Patterns are Python regular expressions over lower-case text. <name> stands for an entry of `terms` or `calendar`.
# A long pattern may break its line before a "|". Keep every repetition bounded, so that reading stays linear.
name: English
stemmer: english

stop_words: >-
  a about above after again against all also am an and any are aren't as at be because been before being below between
  both but by can can't cannot could couldn't did didn't do does doesn't doing don't down during each few for from
  further had hadn't has hasn't have haven't having he he'd he'll he's her here here's hers herself him himself his how
  how's i i'd i'll i'm i've if in into is isn't it it's its itself just let's me more most my myself no nor not of off
  on once only or other our ours ourselves out over own same she she'd she'll she's should shouldn't so some such than
  that that's the their theirs them themselves then there there's these they they'd they'll they're they've this those
  through to too under until up us very was wasn't we we'd we'll we're we've were weren't what what's when when's where
  where's which while who who's whom whose why will with won't would wouldn't you you'd you'll you're you've your yours
  yourself yourselves im ive dont doesnt didnt isnt cant wont thats whats youre

common_words: >-
  hi hello hey thanks thank thx please pls yes yeah yep yup nope ok okay sure sorry well oh ah wow lol haha hmm btw fyi
  imo omg good great nice cool awesome glad done now today tomorrow yesterday tonight last next maybe anyone anybody
  someone somebody everyone everybody everything something anything nothing nobody one like love get got go going let
  lets see try use using need want know think make take look check keep remind every always never still even really
  actually anyway however although though since also plus congrats welcome bye morning dear may might must shall many
  much another new first finally recently lately sometimes guys folks team people things

terms:
  ordinal: (?:st|nd|rd|th)
  day: (?P<day>[0-3]?\d)
  year: (?P<year>(?:19|20)\d\d)
  month_number: (?P<month>[0-3]?\d)
  not_a_verb: (?! (?:be|not|have|also|need|want|well|help|fail|work|take|cause|still|as)\b)
  full_weekday: (?P<weekday>monday|tuesday|wednesday|thursday|friday|saturday|sunday)
  hour: (?P<exact>(?=0\d))?(?P<hour>[012]?\d)
  meridiem: (?P<am>a\.?m\.?)|(?P<pm>p\.?m\.?)
  weekday_list: (?P<weekdays><any_weekday>s?(?:(?:, and |, ?| and | & |/|(?P<through> to | through | ?- ?))<any_weekday>s?){0,6})
  filler: (?:(?:and|but|so|ok|okay|hey|hi|hello|well|also|btw|oh|then|sorry|please|@?kith),? ){0,3}
  wh: what|which|who|whom|whose|where|when|why|how
  person: i|you|u|we|he|she|it|they|there|this|that|anyone|anybody|someone|somebody|my|your|our|the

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
    - '(?:<any_weekday>,? )?(?:the )?<day><ordinal>?(?: of |\.? |-)<month><not_a_verb>(?:(?:\.?,? |-)<year>)?'
    - (?:<any_weekday>,? )?<month>\.? (?:the )?<day><ordinal>?(?:,? <year>)?
    - (?:in )?<month>(?:,| of)? <year>
    - (?:in )?<month> (?:of )?<shift> (?P<unit>year)
    - (?:in|since|during|until|till|by|from|early|late|mid|(?:end|start|beginning|middle) of|<shift>)[ -]<month><not_a_verb>(?!\.?,? (?:the )?\d)
    - (?:in|since|during|until|by|from|of|year) <year>
    - (?:on|by|until) the <day><ordinal>(?= *(?:$|[,.!?]|(?:at|to|about|and|that|i|we)\b))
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
    - <count> <unit> from now
  clock:
    - (?:(?:at|by|around|@) ?)?<hour>(?:[:.](?P<minute>\d\d))? ?(?:<meridiem>|o'?clock)
    - (?:(?:at|by|around|@) ?)?<hour>:(?P<minute>\d\d)
    - (?:at|around|@) ?(?:<offset> )?<hour>(?:[.h](?P<minute>\d\d))?
    - 'at (?:<offset> )?<hour_word>(?! of\b)(?: (?:<meridiem>|o''?clock))?'
  day_part: ['(?:(?:in the|at|this) )?<day_part>']

cues:
  question: >-
    <filler>(?:(?:<wh>)(?:'?s\b| (?:\w+ ){0,2}?(?:is|are|was|were|do|does|did|can|could|should|would|will|has|have)(?:n'?t)?\b(?<!\bi have)(?<!\bi was)(?<!\bi did)(?<!\bi do)(?<!\bwe have))
    |how (?:to|many|much|long|often|come|about)\b|what about\b|who \w+(?:s|ed)\b|what happen
    |(?:is|are|am|was|were|does|did|can|could|should|would|will|shall|has)(?:n'?t)? (?:<person>)\b
    |(?:do|have)(?:n'?t)? (?:i|you|u|we|they)\b|(?:does|did) \w+ \w|any(?:one|body) (?:know|here|else|got|have|seen)\b|any ideas?\b)
  asks_when: >-
    (?:^|[.,!?] )<filler>(?:since |until |by )?when\b(?! (?:i|you|we|he|she|they|it)\b)|\bwhen (?:did|do|does|is|was|will|are|were)\b
    |\b(?:what|which) (?:time|day|date|week|month|year)\b|\bhow long\b|\b(?:remember|know|me) when\b
  time_word: >-
    \b(?:<any_near_day>|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|january|february|march|april|june|july|august
    |september|october|november|december|(?:in|since|last|next|\d) may|may \d\d?|ago|recently|weekend|(?:19|20)\d\d|the other day
    |<any_shift> (?:<any_unit>|<any_season>|<any_weekday>)|<any_count> (?:days?|weeks?|months?|years?)|\d\d?:\d\d|\d\d? ?[ap]m
    |\d\d?[./]\d\d?[./]\d\d)\b
  self: \b(?:i(?!\.e)|im|ive|my|mine|myself|we|our|ours|ourselves|(?<!tell )(?<!show )(?<!remind )(?<!give )(?:me|us))\b
  follow_up: >-
    ^(?:and|but|so|also|then|what about|how about|what else|who else|anything else|tell me more|go on|how come)\b
    |^(?:<wh>)(?: not| exactly| so| one| else| long| much| many)?$|\b(?:that|this|those|these|it|there|then|her)$
    |^(?:\w+'?\w* ){0,3}(?:he|she|they|it|him|them|his|their)\b|^(?:<wh>)(?:'?s| (?:is|was|did|does)) that\b
  politeness: >-
    (?<!\S)(?:please|pls|thanks|thank you|thx|kith|oh|ah|well|and|then|now|already|just|very|really|so|much|again|all
    |everyone|guys|folks|there|mate|a lot|ok|okay|[😀-😊🙂🙏🎉❤])(?!\S)
  remind: >-
    (?:.{0,60}?[ ,])??(?P<request><filler>(?:(?:can|could|would|will) (?:you|u) )?(?:please |pls )?)(?:(?:remind|ping) (?:me|(?P<chat>us|everyone|everybody|all|here|(?:the|this) (?:team|chat|channel|group)))
    |(?:set|add|create) (?:up |me )?a reminder(?: for me)?)\b[ ,:]*
  remind_whom: (?:me|(?P<chat>us|everyone|everybody|here|(?:the|this) (?:team|chat|channel|group)))\b[ ,:]*
  # "Remind me where the key is" asks about the past.
  remind_of_past: (?:again,? )?(?:of |about )?(?:<wh>|whether|if|did|do we|is it|was)\b
  remind_glue: \b(?:on|at|the|for|by|and|in|please|pls|thanks|starting|from)\b
  remind_preposition: \b(?:(?:on|for|by|starting|from) )(?:the )?$
  remind_link: (?:please )?(?:to|that|about|of)\b *
  remind_closing: ',? (?:please|pls|thanks|thank you)$'

# Whole short messages, read without their punctuation.
replies:
  assent: >-
    (?:yes|yeah|yep|yup|y|sure(?: thing)?|ok(?:ay)?|alright|agreed?|i agree|confirm(?:ed)?|absolutely|definitely|of course
    |(?:that |this )?(?:sounds (?:good|great|right|like a plan)|works)(?: (?:to|for) (?:me|us))?|(?:good|great) (?:idea|plan|call)
    |(?:let'?s |we'?ll )?(?:do (?:it|that|this)|go (?:with|for) (?:it|that|this))|go ahead|approved?|deal|perfect|great|lgtm|sgtm
    |fine(?: (?:by|with) me)?|make it so|\+1|[👍👌✅✔])
  refusal: >-
    (?:no(?: way| need)?|nope|nah|n|cancel(?: it| that)?|stop|abort|never ?mind|nvm|not (?:now|yet|really)|(?:i'?d )?rather not
    |(?:do not|don'?t)(?: do (?:it|that))?|let'?s not|(?:keep|leave) it|i disagree|-1|[👎❌])
  done: >-
    (?:(?:(?:it|that|this)(?:'?s| is) |i(?:'?m| am|'?ve| have)? )?(?:done|finished|completed?|sorted|fixed|handled|shipped|sent
    |resolved|taken care of)(?: (?:with )?(?:it|that|this))?|(?:i )?did (?:it|that)|[✅✔☑])
  thanks: >-
    (?:(?:many |big )?(?:thanks?(?: you| u)?|thx|ty|tysm|tnx|cheers)(?: a (?:bunch|million|ton))?(?: for (?:that|this|helping
    |(?:the|your) (?:help|info|answer|reminder|tip)))?|(?:much )?appreciated?(?: it)?|got it|gotcha|noted|understood|i see
    |makes sense|good to know|will do|ok(?:ay)?|kk?|alright|cool|great|nice|perfect|awesome|excellent|brilliant|lol|(?:ha){2,4}
    |that (?:helps|helped|worked)|\+1|[👍👌🙏🙌❤])
  greeting: >-
    (?:hi|hello|hey|hiya|howdy|yo|(?:good )?(?:morning|afternoon|evening|night)|(?:good ?)?bye|see (?:you|ya)(?: later| tomorrow)?
    |(?:how are (?:you|u|things)(?: doing| today)?|how'?s it going|what'?s up|sup|(?:are )?you there)(?: \?)?|👋)

# A strong pattern counts 2 and a weak one 1. A tie goes to the intent that comes first.
intents:
  recall:
    strong: >-
      (?:do|did|can) (?:you|u|anyone) (?:remember|recall)|remind me (?:again |of )?(?:<wh>)|what do you (?:know|remember) about
      |(?:<wh>)(?: \w+){0,3} did(?! (?:it|this|that|the \w+|my \w+) (?:fail|crash|break))|did (?:i|we|you|anyone|\w+) (?:ever |already )?(?:say|mention|decide|agree|tell|talk|discuss|choose|pick)
      |who (?:said|mentioned|asked|suggested|promised|wrote|owns|decided)|what (?:was|were) (?:the|that|our|my)
      |(?:we|i|you) (?:decided|agreed|discussed|talked about|told you|mentioned)|where (?:do|does) \w+ (?:live|work)
      |(?:what|who|where|when)(?:'?s| is| are) (?:my|our|\w+'s)|what happened|catch me up
    weak: >-
      (?:when|where|who)(?:'?s| is| are| was| were| does| do| did| has| will)|(?:what|which)(?: \w+){0,3} (?:has|does) \w+ \w+
      |(?:<wh>) .{0,80}(?:yesterday|last (?:time|week|month|year)|ago)
  security:
    strong: secur(?:e|ed|ing|ity)|insecure|vulnerab\w+|cve-\d+|xss|csrf|(?:sql|prompt) injection|phishing|exploits?|breach(?:ed)?|threat model|malware
    weak: auth|authenticat\w+|authori[sz]\w+|oauth|permissions?|access control|encrypt\w*|credentials?|passwords?|secrets?|2fa|leak(?:ed|s)?
  debug:
    strong: >-
      debug\w*|troubleshoot\w*|traceback|stack ?trace|segfault|crash(?:es|ed|ing)?|\w*exception|\w+error
      |(?:not|isn'?t|doesn'?t|won'?t|stopped) (?:work|start|build|compil|load|boot|connect|respond)\w*|fail(?:s|ing)|(?:is|are) (?:down|broken)
    weak: errors?|fail(?:ed|ure)?|broken?|bugs?|fix(?:es|ing)?|wrong|hangs?|stuck|outage|time[sd]? out
  compare:
    strong: compar(?:e|es|ed|ing|ison)|versus|vs|differences? between|pros and cons|trade-?offs?|which (?:one )?is (?:better|faster|cheaper)
    weak: differ(?:s|ence|ences)?|better than|(?:better|worse)\b.{1,40} or
  optimize:
    strong: optimi[sz]\w+|speed (?:\w+ )?up|(?:reduce|cut|lower|save) (?:\w+ ){0,3}(?:costs?|latency|memory|tokens|bill)|make (?:\w+ ){1,3}(?:faster|cheaper)|too (?:slow|expensive)
    weak: improv\w+|faster|cheap\w*|slow\w*|performance|latency|costs?|efficien\w+|bottlenecks?
  find_tool:
    strong: >-
      (?:find|search(?:ing)? for|look(?:ing)? for|need|is there|know(?: of)?) (?:\w+ ){0,3}(?:tool|command|librar(?:y|ie)|package|plugin|app|utility)s?
      |(?:what|which) (?:tool|command|librar(?:y|ie)|package|plugin|app)s?
    weak: tools? (?:for|to|that)
  check_capability:
    strong: (?:can|does|will) (?!i |we )(?:\w+ ){1,3}(?:handle|support)|can (?!i |we )\w+ do|is it possible|(?:is|are) (?:\w+ ){1,3}(?:able to|capable of|supported|compatible)
    weak: capabilit(?:y|ies)|limitations?|supports?
  compose_workflow:
    strong: (?:build|create|design|compose|make|set up|plan) (?:\w+ ){0,3}(?:workflow|pipeline|process|plan|roadmap)|automate|orchestrat\w+|chain (?:\w+ ){1,4}together
    weak: workflows?|pipelines?|sequence|chain|steps|end.to.end|roadmap
  trace:
    strong: trace|(?:path|route) (?:from|between)|(?:connection|link|relationship) between|how (?:is|are|does|do) (?:\w+ ){1,5}(?:connect|relate|link)(?:ed|d)?|what depends on
    weak: connected|depends on|dependenc(?:y|ies)|leads? to|impact of
  configure:
    strong: configur\w+|set(?:ting)? ?up|how (?:do i|do we|can i|to) (?:install|enable|disable|set|turn o(?:n|ff))
    weak: config|settings?|parameters?|install\w*|env(?:ironment)? var\w*|enable|disable
  recommend:
    strong: recommend\w*|suggest(?:ions?)?|should (?:i|we)|what(?:'?s| is) the best|advice|advise
    weak: best|ideas? for|worth
  create:
    strong: (?:^|please |you |me )(?:create|build|generate|write|draft|compose|design|implement|rewrite|make (?:a|an|me))
    weak: creat(?:e|ing)|build|generat(?:e|ing)|write|draft
  learn:
    strong: explain|teach me|tutorial|eli5|help me understand|how (?:does|do) (?:\w+ ){1,4}work|what does (?:\w+ ){1,4}mean|(?:want|like) to (?:learn|understand)
    weak: learn\w*|understand|what (?:is|are) (?!the |my |our )\w+|how (?:to|do i)|why (?:is|does|do)
  explore:
    strong: explore|browse|overview|tell me (?:more )?about|show me (?:all|everything|around|what)|what(?:'?s| is) (?:available|out there)|brainstorm
    weak: list (?:all|the)|what (?:else|kinds?|options)|summar(?:y|i[sz]e)
