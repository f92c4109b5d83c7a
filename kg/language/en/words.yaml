# English: what tells the language, a question, a yes or no, and an intent. docs/languages.md explains each section.
name: English
stemmer: english
stop_words: |-
  a about above after again against all also am an and any are aren't as at be because been before being below between
  both but by can can't cannot could couldn't did didn't do does doesn't doing don't down during each few for from
  further had hadn't has hasn't have haven't having he he'd he'll he's her here here's hers herself him himself his how
  how's i i'd i'll i'm i've if in into is isn't it it's its itself just let's me more most my myself no nor not of off
  on once only or other our ours ourselves out over own same she she'd she'll she's should shouldn't so some such than
  that that's the their theirs them themselves then there there's these they they'd they'll they're they've this those
  through to too under until up us very was wasn't we we'd we'll we're we've were weren't what what's when when's where
  where's which while who who's whom whose why will with won't would wouldn't you you'd you'll you're you've your yours
  yourself yourselves im ive dont doesnt didnt isnt cant wont thats whats youre

common_words: |-
  hi hello hey thanks thank thx please pls yes yeah yep yup nope ok okay sure sorry well oh ah wow lol haha hmm btw fyi
  imo omg good great nice cool awesome glad done now today tomorrow yesterday tonight last next maybe anyone anybody
  someone somebody everyone everybody everything something anything nothing nobody one like love get got go going let
  lets see try use using need want know think make take look check keep remind every always never still even really
  actually anyway however although though since also plus congrats welcome bye morning dear may might must shall many
  much another new first finally recently lately sometimes guys folks team people things idk wtf imho afaik asap
  iirc tbh rofl lmao brb xd duh huh ugh yay woah whoa inc lot stop sounds looks seems wait help god gosh man cpu gui url dvd dvds cds hdd ram usb
  mine yours id ids info warn warning debug ill gb kb mb right alright whenever wherever whatever faq error file computer internet enter work

terms:
  filler: (?:(?:and|but|so|ok|okay|hey|hi|hello|well|also|btw|oh|then|sorry|please|@?kith),? ){0,3}
  wh: what|which|who|whom|whose|where|when|why|how
  person: i|you|u|we|he|she|it|they|there|this|that|anyone|anybody|someone|somebody|my|your|our|the
  # For cues and facts, which only ask whether a time is there.
  any_month: |-
    september|february|november|december|january|october|august|march|april|june|july|sept|jan|feb|mar|apr|may|jun|jul
    |aug|sep|oct|nov|dec
  any_weekday: |-
    wednesday|thursday|saturday|tuesday|monday|friday|sunday|thurs|tues|thur|mon|tue|wed|thu|fri|sat|sun
  any_season: |-
    spring|summer|autumn|winter|fall
  any_near_day: |-
    the day before yesterday|the day after tomorrow|day before yesterday|day after tomorrow|this afternoon|this morning
    |this evening|last night|yesterday|tomorrow|tommorow|tonight|tomorow|today|tmrw|tmr
  any_unit: |-
    seconds|minutes|second|minute|months|hours|weeks|month|years|secs|mins|hour|days|week|year|sec|min|hrs|day|wks|yrs
    |hr|wk|yr|s|m|h|d|w
  any_shift: |-
    this coming|this past|previous|coming|last|past|this|next
  any_count: |-
    \d{1,4}|a couple of|forty-five|couple of|a couple|several|fifteen|eleven|twelve|twenty|thirty|ninety|other|three
    |a few|seven|eight|forty|sixty|four|five|nine|one|two|few|six|ten|an|a
  any_hour_word: |-
    eleven|twelve|three|seven|eight|four|five|nine|one|two|six|ten
  ordinal: (?:st|nd|rd|th)

cues:
  question: |-
    <filler>(?:(?:<wh>)(?:'?s\b| (?:\w+ ){0,2}?(?:is|are|was|were|do|does|did|can|could|should|would|will|has|have)(?:n'?t)?\b(?<!\bi have)(?<!\bi was)(?<!\bi did)(?<!\bi do)(?<!\bwe have))
    |how (?:to|many|much|long|often|come|about)\b|what about\b|who \w+(?:s|ed)\b|what happen
    |(?:is|are|am|was|were|does|did|can|could|should|would|will|shall|has)(?:n'?t)? (?:<person>)\b
    |(?:do|have)(?:n'?t)? (?:i|you|u|we|they)\b|(?:does|did) \w+ \w|any(?:one|body) (?:know|here|else|got|have|seen)\b|any ideas?\b)
  asks_when: |-
    (?:^|[.,!?] )<filler>(?:since |until |by )?when\b(?! (?:i|you|we|he|she|they|it)\b)|\bwhen (?:did|do|does|is|was|will|are|were)\b
    |\b(?:what|which) (?:time|day|date|week|month|year)\b|\bhow long\b|\b(?:remember|know|me) when\b
  asks_past: \b(?:before|used? to|previous(?:ly)?|former(?:ly)?|earlier|originally|in the past|back then)\b
  time_word: |-
    \b(?:<any_near_day>|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|january|february|march|april|june|july|august
    |september|october|november|december|(?:in|since|last|next|\d) may|may \d\d?|ago|recently|weekend|(?:19|20)\d\d|the other day
    |<any_shift> (?:<any_unit>|<any_season>|<any_weekday>)|<any_count> (?:days?|weeks?|months?|years?)|\d\d?:\d\d|\d\d? ?[ap]m
    |\d\d?[./]\d\d?[./]\d\d)\b
  self: \b(?:i(?!\.e)|im|ive|my|mine|myself|we|our|ours|ourselves|(?<!tell )(?<!show )(?<!remind )(?<!give )(?:me|us))\b
  follow_up: |-
    ^(?:and|but|so|also|then|what about|how about|what else|who else|anything else|tell me more|go on|how come)\b
    |^(?:<wh>)(?: not| exactly| so| one| else| long| much| many)?$|\b(?:that|this|those|these|it|there|then|her)$
    |^(?:\w+'?\w* ){0,3}(?:he|she|they|it|him|them|his|their)\b|^(?:<wh>)(?:'?s| (?:is|was|did|does)) that\b
  # For digests and tasks: words of change and announcement, of settling, of the group, of jest, and of a small errand.
  news: |-
    \b(?:moved?|moves|moving|postponed|delayed|pushed|rescheduled|brought forward|cancell?ed|called off|scrapp?(?:ed)?
    |instead|no longer|from now on|any ?more|changed?|changes|switch(?:ed|ing)|replac(?:ed|es)|renamed|dropp(?:ed|ing)|stays?|now
    |decided|decision|agreed|final|official(?:ly)?|settled|confirmed|approved|accepted|rejected|declined|booked|signed|hired|paid
    |released?|launch(?:ed|es)?|shipped|published|submitted|merged|fixed|resolved|(?:is|are) (?:out|live|up|down|off|back|closed|open)
    |heads up|fyi|psa|reminder|announc\w+|news|update|deadline|due|until|starts?|starting|leaving|joins|joining|new
    |we(?:'re| are|re)? (?:not|going)|takes? over|taking over)\b
  settling: (?:^|[.!,] )(?:ok(?:ay)?|fine|right|alright|so|sorted|done|deal|let'?s)\b|\bthen(?:[.!,]|$)
  group: \b(?:we|our|ours|us|everyone|everybody)\b
  banter: \b(?:lol|lmao|rofl|ha(?:ha)+|jk|omg|ugh|meh)\b|[😂🤣😅😭💀🙃]
  errand: |-
    \b(?:(?:it|that|this|them|a look|check|see|try)$|later|shortly|asap|right (?:now|away|back)|in a (?:sec|second|min|minute|moment|bit)
    |after (?:lunch|dinner|this|the (?:call|meeting|break))|this (?:morning|afternoon|evening))\b
  # What a message must be about for its intent's playbook to load.
  about_software: |-
    `|\w\(\)|\b(?:(?<!door )(?<!dress )(?<!post )(?<!zip )code(?:base)?|script|function|method|module|snippet|handler|regex|compiler?
    |\w{1,30}(?:error|exception)|error (?:\d{3}|message|code)|exception|log ?file|(?:unit|integration) test|test suite
    |(?:the|our|my) build|ci|pipeline|commit|merge|repo(?:sitory)?|branch|deploy(?:ment)?|server|database|db|sql|query|cache|api|endpoint|sdk|cli
    |(?:the|our|my|this) (?:web ?|mobile )?app|backend|frontend|website|web ?hook|login|oauth|auth|plugin|framework|dependenc(?:y|ie)|cron
    |container|cluster|(?:micro|new |web )service|architecture|hosting|docker|kubernetes|k8s|aws|azure|gcp|linux|nginx|git(?:hub|lab)?|npm|pip
    |python|java(?:script)?|typescript|node\.?js|golang|php|django|react|vue|svelte|html|css|json|yaml|postgres(?:ql)?|mysql|sqlite|mongodb|redis|kafka|xss|csrf)s?\b
  about_stakes: |-
    \b(?:hir(?:e|ing)|job|career|salary|contract(?:or)?|vendor|supplier|provider|lease|mortgage|loan|invest(?:ment|ing)?|insurance|pricing
    |budget|strategy|licen[cs]e|outsourc\w+|relocat\w+|migrat\w+|university|in-house|long[ -]term|(?:buy|sell)(?:ing)? (?:a|the|our) (?:house|flat|car))s?\b
  about_undertaking: |-
    \b(?:project|launch|release|ship(?:ping)?|rollout|migration|roadmap|milestone|sprint|quarter|campaign|conference|renovation|onboarding|team)s?\b
  about_prose: |-
    \b(?:e-?mail|letter|message|reply|announcement|invitation|newsletter|post|article|essay|speech|toast|report|proposal|memo|bio|cv|apology
    |complaint|description|paragraph|intro(?:duction)?|text|(?:release|thank[ -]you) note|documentation|readme|rewrite)s?\b
  politeness: |-
    (?<!\S)(?:please|pls|thanks|thank you|thx|kith|oh|ah|well|and|then|now|already|just|very|really|so|much|again|all
    |everyone|guys|folks|there|mate|a lot|ok|okay|[😀-😊🙂🙏🎉❤])(?!\S)

# Whole short messages, read without their punctuation.
replies:
  assent: |-
    (?:yes|yeah|yep|yup|y|sure(?: thing)?|ok(?:ay)?|alright|agreed?|i agree|confirm(?:ed)?|absolutely|definitely|of course
    |(?:that |this )?(?:sounds (?:good|great|right|like a plan)|works)(?: (?:to|for) (?:me|us))?|(?:good|great) (?:idea|plan|call)
    |(?:let'?s |we'?ll )?(?:do (?:it|that|this)|go (?:with|for) (?:it|that|this))|go ahead|approved?|deal|perfect|great|lgtm|sgtm
    |fine(?: (?:by|with) me)?|make it so|\+1|[👍👌✅✔])
  refusal: |-
    (?:no(?: way| need)?|nope|nah|n|cancel(?: it| that)?|stop|abort|never ?mind|nvm|not (?:now|yet|really)|(?:i'?d )?rather not
    |(?:do not|don'?t)(?: do (?:it|that))?|let'?s not|(?:keep|leave) it|i disagree|-1|[👎❌])
  done: |-
    (?:(?:(?:it|that|this)(?:'?s| is) |i(?:'?m| am|'?ve| have)? )?(?:done|finished|completed?|sorted|fixed|handled|shipped|sent
    |resolved|taken care of)(?: (?:with )?(?:it|that|this))?|(?:i )?did (?:it|that)|[✅✔☑])
  thanks: |-
    (?:(?:many |big )?(?:thanks?(?: you| u)?|thx|ty|tysm|tnx|cheers)(?: a (?:bunch|million|ton))?(?: for (?:that|this|helping
    |(?:the|your) (?:help|info|answer|reminder|tip)))?|(?:much )?appreciated?(?: it)?|got it|gotcha|noted|understood|i see
    |makes sense|good to know|will do|ok(?:ay)?|kk?|alright|cool|great|nice|perfect|awesome|excellent|brilliant|lol|(?:ha){2,4}
    |that (?:helps|helped|worked)|\+1|[👍👌🙏🙌❤])
  greeting: |-
    (?:hi|hello|hey|hiya|howdy|yo|(?:good )?(?:morning|afternoon|evening|night)|(?:good ?)?bye|see (?:you|ya)(?: later| tomorrow)?
    |(?:how are (?:you|u|things)(?: doing| today)?|how'?s it going|what'?s up|sup|(?:are )?you there)(?: \?)?|👋)

# A strong pattern counts 2 and a weak one 1. A tie goes to the intent that comes first.
intents:
  recall:
    strong: |-
      (?:do|did|can) (?:you|u|anyone) (?:remember|recall)|remind me (?:again |of )?(?:<wh>)|what do you (?:know|remember) about
      |(?:<wh>)(?: \w+){0,3} did(?! (?:it|this|that|the \w+|my \w+) (?:fail|crash|break))|did (?:i|we|you|anyone|\w+) (?:ever |already )?(?:say|mention|decide|agree|tell|talk|discuss|choose|pick)
      |who (?:said|mentioned|asked|suggested|promised|wrote|owns|decided)|what (?:was|were) (?:the|that|our|my)
      |(?:we|i|you) (?:decided|agreed|discussed|talked about|told you|mentioned)|where (?:do|does) \w+ (?:live|work)
      |(?:what|who|where|when)(?:'?s| is| are) (?:my|our|\w+'s)|what happened|catch me up
    weak: |-
      (?:when|where|who)(?:'?s| is| are| was| were| does| do| did| has| will)|(?:what|which)(?: \w+){0,3} (?:has|does) \w+ \w+
      |(?:<wh>) .{0,80}(?:yesterday|last (?:time|week|month|year)|ago)
  security:
    strong: secur(?:e|ed|ing|ity)|insecure|vulnerab\w+|cve-\d+|xss|csrf|(?:sql|prompt) injection|phishing|exploits?|breach(?:ed)?|threat model|malware
    weak: auth|authenticat\w+|authori[sz]\w+|oauth|permissions?|access control|encrypt\w*|credentials?|passwords?|secrets?|2fa|leak(?:ed|s)?
  debug:
    strong: |-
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
    strong: |-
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

# Forms of one word that the stemmer does not join.
irregular:
  [arise arose arisen, awake awoke, beat beaten, become became, begin began begun, bend bent, bite bitten, bleed bled,
   blow blew blown, break broke broken, breed bred, bring brought, build built, burn burnt, buy bought, catch caught,
   choose chose chosen, come came, creep crept, deal dealt, dig dug, draw drew drawn, dream dreamt, drink drank drunk,
   drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, flee fled,
   fly flew flown, forbid forbade forbidden, forget forgot forgotten, forgive forgave forgiven, freeze froze frozen,
   get got gotten, give gave given, go goes went gone, grow grew grown, hang hung, hear heard, hide hid hidden, hold held,
   keep kept, kneel knelt, know knew known, lay laid, lead led, leap leapt, learn learnt, leave left, lend lent,
   lose lost, make made, mean meant, meet met, mistake mistook mistaken, overcome overcame, pay paid, prove proven,
   rebuild rebuilt, rewrite rewrote rewritten, ride rode ridden, ring rang rung, rise risen, run ran, say said,
   see saw seen, seek sought, sell sold, send sent, sew sewn, shake shook shaken, shine shone, shoot shot, show shown,
   shrink shrank shrunk, sing sang sung, sink sank sunk, sit sat, sleep slept, slide slid, speak spoke spoken, speed sped,
   spell spelt, spend spent, spill spilt, spin spun, stand stood, steal stole stolen, stick stuck, sting stung,
   strike struck, swear swore sworn, sweep swept, swim swam swum, swing swung, take took taken, teach taught,
   tear tore torn, tell told, think thought, throw threw thrown, undergo underwent undergone, understand understood,
   wake woke woken, wear wore worn, weave wove woven, weep wept, win won, withdraw withdrew withdrawn,
   write wrote written, child children, person people, man men, woman women, foot feet, tooth teeth, mouse mice,
   goose geese, wife wives, knife knives, shelf shelves, half halves, wolf wolves, index indices, analysis analyses,
   crisis crises, criterion criteria]

# Looked for in every message, whatever its language. A new article changes the keys of stored names.
everywhere:
  article: [the, 'an?']
  first_person: [i, im, my, we, our]
  conjunction: [and, but, so]
  greeting: [hey, hi, hello, ok, okay]
  name_particle: [of the, of, de, da, van]
  name_suffix: [based, like, compatible, related, only]
  no_sentence_end: ['\b[DM]r', '\bMrs', '\bMs', '\bSt', '\be\.g', '\bvs']
  password: [password, passwd, passphrase, passcode]
  password_for: [for, to, of, 'on']
  secret_is: [is]
  password_became: [was, to]
  now: [now]
