# English: the patterns that find facts. docs/languages.md explains each section.
capitalises_nouns: false

terms:
  adverb: |-
    (?:(?:really|actually|also|still|just|now|currently|already|finally|recently|absolutely|totally|definitely|always|even
    |all|both|mostly|usually|often|officially|kinda|simply|then|so|super|personally|generally|much|only|pretty|quite|truly
    |honestly|literally|def|kind of|basically|seriously|genuinely|especially|particularly|obviously|mainly) ){0,3}
  be: (?:am|are|is) <adverb>
  not: (?P<not>not|no longer|never) <adverb>
  do_not: (?:(?:do|does) (?!not))?(?:(?P<not>(?:do|does) not|no longer) <adverb>)?
  have: (?:(?:have|has|had) <adverb>)?
  value: (?P<value>[^,;()\[\]]{1,200})
  list: (?P<value>[^;()\[\]]{1,200})
  topic: (?P<topic>(?:(?!<grammar> )[\w'-]{1,30} ){0,2}?(?!<grammar> )[\w'-]{1,30})
  proper: '[^\W\d][\w''-]{1,30}(?: [^\W\d][\w''-]{1,30})??'
  grammar: i|you|we|he|she|it|they|that|this|which|who|is|are|was|were|and|or|but|to|of|in|on|the|a|not|my|your
  pointer: |-
    (?:this|these|those|that)(?:$| (?:one|is|was|in|on|at|to|for|with|and|from|up|out|way|too|but|when|kind|sort|thing|stuff|<any_unit>)\b)
  empty: |-
    \b(?:(?:some|every|any)thing|(?:what|how)$)\b|^(?:https?|www)\b|^(?:a bit|the truth|also)\b|\b(?:ones|th(?:ese|ose) things)$
    |\b(?:(?:a|an|the|some|my|our|such a) (?:\w+ ){0,2}(?:blast|time|experience|impact|difference|feeling|sense|chance|thought|idea|look|ton|lot|few|best
    |part|points?|moment|milestone|accomplishment|laugh|day|while|bit|try|shot|news|problem|issue|error|question|way|thing|message|step|mistake|decision|choice|memories|same|output))$
    |^(?:ok|okay|fine|well|alright|sure|lost|stuck|confused|bed|sleep|together|earlier|before|above|sense|progress)\b|^(?:good|great|better|back|last|long|hard)$
    |^(?:an? |the |some )?(?:\w+ )?(?:feeling|sense|chance|idea|error|message|impression) (?:of|that)\b
  vague: |-
    (?:it|its|that|this|these|those|is|was|are|were|has|them|they|their|you|u|your|yours|him|his|her|he|she|i|we|me|us|there|here|one|ones|so
    |what|how|where|when|why|who|which|whatever|something|anything|everything|nothing|someone|anyone|both|such|same|not|no
    |things?|stuff|neither|all|any|more|much|too|some more|the same|the (?:one|other|rest|way|idea|thought|sound|look|fact|thing)s?)\b
  joint: |-
    [ ](?:but|because|'?cause(?= (?:i|it|they|we|you)\b)|cuz|is there|is it|how do|can (?:i|you|anyone|someone)|does any\w+|any ideas?|coz|since|so|although|though|tho|while|when|whenever|which|who|where|until|till|as it|as i|as well
    |that (?:i|we|you|is|was|has|will|really)|(?<!to )(?:i|we|it is|it was|lol|haha|btw|please|thanks|thx|anymore|any more|after all)|-+|–)(?= |$)
    |[ ](?:and|&) (?:i|we|it|its|they|he|she|you|that|this|there|now|then|the|my|so|everything|nothing|something|wow|am|was|is|have|had|has|got|will|can|do|did|went
    |(?:live|work|love|like|hate|enjoy|prefer)(?= )|\w+ed)\b|[–—]|- |: |[ ][:;=][-']?[)(dpso/|]|[ ]?[\u2600-\u27bf\U0001f300-\U0001faff]|[ ](?:too|again|now|yet|though)$
  when: |-
    [ ](?:(?:by|on|before|until|for|since|from|in|at|around) )?(?:<any_near_day>|<any_shift> (?:<any_unit>|<any_weekday>|weekend|<any_season>)
    |<any_count> <any_unit> (?:ago|back)|recently|lately|later|soon|the other day|right now|these days|eod|asap)\b
    |[ ](?:by|on|before|until) (?:<any_weekday>|(?:the )?\d\d?<ordinal>|(?:\d\d? )?<any_month>|the end of)\b|[ ]in <any_count> <any_unit>\b
  phrase_end: <joint>|<when>
  noun_end: |-
    <phrase_end>|[ ](?:and|or|for|with|at|in|on|to|from|as|that|over|than|now|too|a lot|very much|a bit|is|are|was|has|by|after
    |before|during|here|there|already|again|these|this|instead|myself|every|all the|the most|best|actually|currently)(?= |$)
  relative: |-
    wife|husband|partner|spouse|girlfriend|boyfriend|fiancée?|mom|mum|mother|dad|father|sister|brother|son|daughter|cousin|aunt|uncle
    |grand(?:ma|pa|mother|father)|niece|nephew|(?:best )?friend|boss|manager|colleague|coworker|neighbou?r|roommate|kid|baby
  pet: |-
    dog|cat|pupp(?:y|ie)|pup|kitten|kitty|rabbit|bunny|goldfish|budgie|tortoise|hamster|guinea pig|parrot|turtle|snake|horse|pet
    |pony|lizard|gecko|ferret|retriever|labrador|terrier|spaniel|shepherd|collie|beagle|poodle|pug|husky|bulldog|dachshund|greyhound|corgi|tabby
  occupation: |-
    \w{3,20}(?<!ra)(?<!sex)(?<!optim)(?<!pessim)(?<!perfection)(?<!real)(?<!tour)ist|\w{2,20}ician|engineer|developer|dev|programmer|designer|teacher
    |nurse|doctor|lawyer|manager|director|student|professor|researcher|writer|editor|consultant|accountant|architect|analyst|chef|cook
    |coach|trainer|driver|pilot|farmer|plumber|carpenter|mechanic|librarian|photographer|translator|counsell?or|officer|assistant
    |founder|ceo|cto|cfo|coo|vp|lead|owner|admin|sysadmin|administrator|maintainer|intern|freelancer|recruiter|tester|surgeon|vet
    |midwife|paramedic|mentor|volunteer|firefighter|baker|barista|actor|singer|lecturer|tutor|contractor|worker|sre|pm|qa|po|devops
    |scrum master|head of \w{2,20}|principal|judge|waiter|waitress|cashier|guard|postdoc|trainee|apprentice|supervisor|coordinator|producer
    |marketer|copywriter|illustrator|moderator|treasurer|secretary|president|hairdresser|realtor|solicitor|carer|nanny|attorney|auditor|banker|builder|cleaner|dancer
    |painter|reporter|soldier|athlete|executive|partner(?= at)|agent|advis[eo]r|instructor|operator|planner|rep|stay-at-home \w{3,6}
  job: (?P<value>(?:(?!<grammar> |of |for |with |like )[\w/-]{1,30} ){0,3}<occupation>)(?=$|[,;]|<noun_end>| of )
  illness: |-
    asthma|(?:type [12] )?diabetes|epilepsy|adhd|autism|dyslexia|migraines?|arthritis|cancer|co?eliac(?: disease)?|depression|anxiety
    |insomnia|high blood pressure|hypertension|hay ?fever|eczema|ibs|ocd|ptsd|lupus|crohn'?s|tinnitus|sleep apno?ea|(?:long )?covid|the flu|a (?:bad|broken|sprained) (?:back|knee|leg|arm|ankle|wrist)
    |(?:\w{1,20} ){1,2}(?:disease|syndrome|disorder)|\w{3,20}itis
  medicine: insulin|antibiotics|antidepressants|antihistamines|blood thinners|beta blockers|statins|medication|meds
  limb: knee|back|ankle|wrist|leg|arm|shoulder|foot|hand|finger|toe|neck|hip|elbow|rib|thumb|hamstring
  # What people own, as against what they merely have: a question, a script, a meeting.
  ownable: |-
    (?:<pet>|kid|child|children|son|daughter|baby|twin|toddler|brother|sister|sibling|grandchildren|grandkid|wife|husband|girlfriend|boyfriend|chicken
    |car|van|truck|bike|e-bike|bicycle|motorbike|motorcycle|scooter|boat|kayak|camper|trailer|house|flat|apartment|cabin|garden|garage|allotment
    |laptop|notebook|computer|pc|macbook|iphone|ipad|phone|tablet|kindle|console|monitor|printer|router|server|nas|camera|drone|projector|tv
    |desktop|netbook|thinkpad|chromebook|mac|xbox|playstation|ps\d|raspberry pi|adapter|modem|scanner|webcam|microphone|smartwatch|tracker
    |keyboard|mouse|headset|headphone|speaker|charger|drive|ssd|(?:graphics|video|sound|network|wireless) card|watch|guitar|piano|violin|drum
    |tent|drill|ladder|grill|sofa|couch|desk|chair|bed|fridge|dishwasher|(?:washing|coffee|sewing) machine|treadmill|collection|necklace|ring
    |cable|device|gear|equipment|book|painting|poster|board game|telescope|skateboard|surfboard|snowboard|ski|racket|ukulele|aquarium|plant|jacket|shoe|sneaker|backpack|bag
    |tattoo|spare (?:key|room|ticket)|driving licen[cs]e|driver's licen[cs]e)s?\b
  amount: an?|another|one|two|three|four|five|six|\d
  # Where a team moves to without changing its address.
  not_a_place: |-
    slack|teams|discord|telegram|signal|zoom|notion|linear|trello|asana|gmail|outlook|google|azure|rust|go|react|vue|swift|node|mac|windows|arch
    |chrome|reddit|twitter|facebook|instagram|linkedin|main|master|prod|production|staging|backlog|done|sales|marketing|engineering|design|product|support|management|remote|part-time|full-time
    |room|floor|desk|plan|step|version|v\d+|phase|<any_weekday>|<any_near_day>|<any_month>|noon
  event: |-
    meeting|standup|stand-up|retro|review|demo|sync|call|launch|release|deadline|offsite|workshop|interview|party|dinner|lunch|brunch|wedding
    |appointment|exam|flight|train|practice|rehearsal|game|match|concert|conference|kickoff|freeze|all-hands|class|lesson|surgery|checkup|trip
  moment: |-
    (?:(?:at|on|in|by|for) )?(?:<any_near_day>|(?:<any_shift> )?<any_weekday>s?|<any_shift> (?:<any_unit>|weekend)|noon|(?:the )?\d\d?<ordinal>|\d\d? <any_month>
    |<any_month> \d\d?<ordinal>?|\d\d?(?::\d\d)? ?[ap]m|\d\d?:\d\d|(?:\d\d?|(?<=at )<any_hour_word>)(?=$| (?:on|then|tomorrow|today|now|instead)\b)|(?<=in )<any_month>)
  coming: |-
    (?:tomorrow|tonight|soon|(?:next|this) (?:<any_unit>|weekend|<any_season>|<any_weekday>)|(?:on|from|until|till) (?:<any_weekday>|the \d\d?<ordinal>|\d\d? <any_month>|<any_month> \d\d?)
    |(?:mon|tues|wednes|thurs|fri|satur|sun)day|in <any_month>|in <any_count> <any_unit>)\b
  deadline: <coming>|\b(?:today|eod|by (?:<moment>|<any_month>|the end))\b
  # A name that is all of its clause: "Acme" in "I left Acme in May", and not "Ben" in "I left Ben a note".
  lone_name: |-
    (?!<not_a_place>\b)[\w&.-]{1,30}(?: (?!(?:<grammar>|an|for|at|with|some)\b)[\w&.-]{1,30}){0,2}(?:$|,|<phrase_end>| and\b| in (?:<any_month>|\d{4})\b)
  dwelling: (?:in|to|into) an? (?:\w+ ){0,2}(?:village|town|suburb|flat|apartment|house|cottage|place)
  diet: vegan|vegetarian|pescatarian
  favorite: favou?rite
  doing: (?!(?:be|feel|hop|look|gett|try|say|wonder|think|guess|go|keep|wait|count|someth|noth|will)ing\b)[a-z]{2,15}ing
  # How a password or a code can be, as against what it is.
  condition_word: |-
    \w+(?:ed|ing|ly|ble|less|ful)|wrong|right|correct|incorrect|invalid|valid|weak|strong|long|short|same|different|empty|blank|fine|good|bad|ok|okay|new|old
    |easy|hard|simple|secret|private|public|secure|insecure|safe|unknown|gone|lost|broken|set|reset|optional|mandatory|necessary|below|above|ready|up|down|dead
  idle: |-
    (?:be|try(?= (?:to|my|and|not|again|harder|it|that|with)\b|$)|do more|make the most|make time|catch up|go check it|take your|talk to you|reach out|see|keep|have(?! (?:dinner|lunch|a look))|stay(?! (?:in|at|with) )|enjoy|need|never|always|not|probably|maybe|bet|admit|say|tell you|think|start thinking|guess|assume|let you know|miss|love
    |like|remember|forget|do my best|take your word|give (?:it|that|this)|get back|go$|pass|wait|leave (?:it|that|you)|continue|make sure)\b
  task: |-
    send|write|review|fix|prepare|book|call|update|handle|take|draft|deploy|check|bring|order|set up|organi[sz]e|finish|pay|own|ship|email|share|buy
    |pick up|drop off|cook|drive|test|merge|present|schedule|look into|follow up|cover|renew|submit|publish|ask|do the|get the|make the|sort out|collect
    |print|sign|upload|invite|cancel|reply|confirm|contact|clean|bake|host|lead|run the|create|add|migrate|release|investigate|return
  # After a possession's first adjective, "and" joins a second: "a quick and easy recipe".
  adjective: \w{2,12}(?:ful|ous|ive|able|ish)|\w{2,8}(?:sty|zy|ppy|ny|py)|new|old|big|small|nice|cool|quick|easy|cheap|fun|safe|simple|dark|light|hot|cold|sweet|good|great
  choose: 'use|using|go with|going with|stick with|adopt|pick|choose|keep|stay with|standardi[sz]e on|(?:switch|migrat|mov)\w{0,3}(?: over| back)? to'
  firm: (?:[\w&.-]+ ){1,3}(?:inc|ltd|llc|gmbh|corp|labs|press|bank|technologies|systems|software)\b
  nationality: |-
    \w{0,9}(?:american|african|asian|european)|german|french|dutch|swiss|greek|czech|thai|italian|indian|canadian|australian|russian|brazilian
    |mexican|korean|austrian|belgian|norwegian|ukrainian|nigerian|egyptian|hungarian|romanian|christian|muslim|catholic|hindu|black|white
  same_as: aka|a\.k\.a\.?|also known as|also called|short for|formerly

cues:
  # A statement begins a sentence, or follows one of these.
  clause: |-
    [,;:()–—] *|(?<![^ ])-+ *|-[ ]|(?<!\w)(?=[a-z])(?:(?:and|but|so|because|since|cause|plus|also|well|oh|yeah|yes|ok|okay|hi|hello|hey|guys|all|everyone
    |btw|fyi|lol|actually|anyway|now|then|though|thanks|sorry|personally|honestly|apparently|currently|basically|unfortunately|recently|lately|yesterday|today|tomorrow|tonight|ago
    |remember(?: that)?|note that|(?:keep|bear) in mind(?: that)?|(?:do not|never) forget(?: that)?|now that|why|reminder|heads up|ps|(?<!not )sure|cool|yep|yup|nah|nope|alright|right|tbh|you know|turns out|the end|the record|told you|i (?:said|promise|admit|swear)|by the way|these days|in fact|(?:last|this|next|on) \w{3,9}) (?=(?:i|we|my|our|let us|call me)\b)
    |(?:btw|fyi|ok|okay|so|also|and|reminder|heads up) (?=the |<event> |\w+ (?:will|is) )
    |(?:(?:keep|bear) in mind|(?:do not|never) forget|remember|note|just so you know)(?: that)? (?=the |our ))
    |^(?:after|following) (?:[\w'-]{1,30} ){1,5}(?=we )|[ ](?=our <favorite> |my (?:(?:<relative>|<pet>),?|new|passion for|love (?:of|for)|<favorite>) )
  # What follows one of these is supposed, wished for or somebody else's word.
  hedge: |-
    (?<!\w)(?=[a-z])(?:if|unless|whether|wish|hope|hoping|hopefully|suppose|supposing|imagine|pretend|assuming|assume|hypothetically|in case|maybe|perhaps
    |let us say(?! <moment>)|^say|for example|e\.g|as though|dreamt|dreamed|in (?:my|the|this|our) (?:dreams?|novel|story|game(?=,? i am)|roleplay)|someday|one day
    |(?<!\bi )(?<!\bi already )(?<!\bi just )(?:said|told you)|told (?!you)\w+|says|saying|tells \w+|claims?|(?:he|she) (?:goes|went)(?=[,:])|(?:words|quote|example|sentence|prompt|the (?:e-?mail|message|text|letter|draft))(?=:)
    |claimed|wrote(?=[:,]| that)|writes|(?<!i )(?<!me )thinks?|(?<!i )(?:believes?|assumes?|reckons?)|thought|heard|according to|was like|not true|is not like|(?:while|ages|forever|long|years) since|doubt|translate|repeat after me)\b
  # These void the whole sentence.
  retraction: |-
    \b(?:just kidding|jk|j/k|yeah right|in my dreams|said no one|i wish$)\b|[ ]/s\b|🙄|, not$|, (?:he|she|they|my \w+|\w+) (?:said|says|wrote)$
  # So do these, when they come straight after it.
  taken_back: '\W{1,8}(?:(?:lol|haha|nah|no|ok)\W{1,3})?(?:(?:just |only |i''?m )?(?:kidding|joking)|jk|j/k|not|as if|i wish|yeah right)(?: lol| haha)?(?! ?\w)'
  negation: \b(?:not|never|neither|nor|no|hardly)\b
  clause_end: <joint>| and\b
  # Where a sentence goes on to another matter, whose date is its own.
  next_matter: ';|, (?:and|but) '
  condition: \b(?:if|unless|in case|provided|^once|as long as|someday|one day|(?<!so )(?<!and )(?<!but )(?<!- )(?:maybe|perhaps|probably|hopefully))\b
  reported_block: \b(?:wrote|said|says|writes|sent this):[ ]*\n
  # A second verb of the same subject. Words that no rule read may come first, unless they could bring in another subject or a wish.
  next_verb: |-
    (?:[ ]?(?!(?:to|not|never|no|would|could|might|may|can|will|should|must|who|that|which|think|guess|know|bet|and|i|we|you|he|she|they|it)\b)[\w'-]{1,30}+){0,5}
    ,?[ ](?:and|but|&) <adverb>(?=(?:am|lives?|works?|have|has|loves?|likes|hates?|enjoys?|prefers?|will|own|play|speak|moved|joined|bought|adopted|hurt|injured|sprained|twisted|broke|do not|can not)[ ])
  next_item: '(?:, and |, or |, | and | or | & )(?=[^ ,]{1,30}(?: [^ ,]{1,30})?(?:$|,| and | or ))(?!<vague>|(?:especially|and|but|(?:hate|love|like|prefer|live|work|have|am)s? |thanks|lol|too|though|really|btw|please|honestly|man|dude)\b)'
  # After a value with one of these, "and" joins its last words and no new item: "trips with friends and family".
  phrase: '[ ](?:with|for|in|on|at|to|about|through|from) '
  dangling: '(?:[ ](?:the|a|an|to|of|for|with|in|on|at|and|or|my|our|is|from|by|about|as|just|really|very|to (?:see|check|know)|last|more|too|now|even|truly|always|also|still|definitely|ever|instead|there|here))+$'
  person_before: |-
    \b(?:hi|hey|hello|thanks|thank you|dear|bye|congrats|cheers|welcome|ask|asked|tell|told|cc|mr\.?|mrs\.?|ms\.?|dr\.?
    |(?:my|our) (?:<relative>)),? $
  person_after: '[ ](?:said|says|told|asked|wrote|lives|works (?:at|for|as)|moved to|joined|left|will <task>|manages|reports to|founded|leads|owns|is allergic)\b'
  company_before: \b(?:work(?:s|ed|ing)? (?:at|for)|job at|employed (?:at|by)|company|startup|acquired by) $
  place_before: \b(?:(?:live|lives|lived|living|based|born|located) in|(?:trip|flew|flight|travell?ed|travell?ing) to|(?:city|town|village) of) $
  software_before: \b(?:library|framework|package|tool|database|app|plugin|language) (?:called |named )?$
  name_before: \b(?:called|named|titled|book|movie|film|song|album|game|series|novel|project|read|reading|watched|watching),? $
  subject_after: '[ ](?:is|was|has|are|were|have|can|could|will|would|does|did|wants|needs|uses|depends on|requires|supports|runs on|replaces|acquired|provides|stores|calls|extends|\()(?<=[ (\w])'
  relation_after: '[ ](?:uses|depends on|requires|runs on|replaces|acquired|competes with|is (?:part of|built on|located in|based (?:on|in)|written in|owned by)|was (?:founded|created|acquired) by)\b|,? <same_as> '
  undecided: \b(?:or|if|unless|either|said|says)\b
  inflected: (?:ing|ed|(?<!i)ly)$
  alias: '[ ]\((?:<same_as> |or )?(?P<bracketed>[\w.+-]{2,30}(?: [\w.+-]{1,30}){0,4})\)|,? <same_as> (?P<stated>\w[\w+-]{1,30})'
  same_as: <same_as>
  and_also: ',? (?:and|or) |, '
  proposal: |-
    (?:^|(?<=[,:] )|(?<=so ))(?:i (?:would )?(?:suggest|recommend|propose)(?: that)?(?: (?:we|you)(?: should)?)?|(?:shall|should) we|how about(?: we)?|why not|let us
    |my (?:suggestion|recommendation|proposal|advice)(?: is(?: to| that we)?|:)|(?:recommendation|proposal):|(?:i think )?(?:we|you) should
    |i would(?= (?:go with|use|pick|choose))) (?P<not>not (?:to )?|against )?<value>

# A sentence is read for statements only if it holds one of these. An apostrophe parts two words.
statement_words: |-
  hurt injured sprained twisted broke action todo got thinking started i im iam mine ive ill ll we weve my our me let lets is are has does will decision decided agreed
  lives works moved relocated likes loves enjoys hates prefers comes suffers used grew promised cannot doesn doesnt isn means stands
  runs starts ends expires just finally bought adopted been gonna going planning fan allergic vegan birthday name by pushed postponed rescheduled
  love luv hate joined left quit owns goes speaks here
# Statements are read from a sentence in which these have been written out.
spellings:
  {i'm: I am, im: I am, iam: I am, i've: I have, ive: I have, i'll: I will, i'd: I would, we're: we are, we've: we have, weve: we have,
   we'll: we will, we'd: we would, let's: let us, lets: let us, don't: do not, dont: do not, doesn't: does not,
   doesnt: does not, didn't: did not, didnt: did not, isn't: is not, isnt: is not, aren't: are not, arent: are not,
   haven't: have not, havent: have not, hasn't: has not, wasn't: was not, can't: can not, cant: can not, cannot: can not,
   won't: will not, wont: will not, it's: it is, that's: that is, name's: name is, gonna: going to, wanna: want to,
   bday: birthday, fave: favorite, fav: favorite, faves: favorites, luv: love}
# Then these put back what chat leaves out. Case is ignored.
rewrites:
  - ['\bill (?=(?:<task>|do|go|get|look|have|make|be|try|see|give|ask|let)\b)', 'I will ']
  - ['[''’]ll ', ' will ']
  - ['[''’]s (?=(?:my|allergic|vegan|going to|an?|the|on|at|in|from) |vegan$|\d)', ' is ']
  - ['^((?:(?:ok|okay|sure|yes|yep|thanks|(?:I am )?on it),? ){0,2})(?=will (?:<task>|do|have) )', '\1I ']
  - ['^let me (?=<task> [^,;]{0,120}<deadline>)', 'I will ']
  - ['^(?=(?:love|hate) (?:<doing> |(?!(?:the|an?|to|and|of|for|from|is|y\w{1,4})\b)(?:[\w-]+ ){0,2}[\w-]+$))', 'I ']
  - ['^(?=got (?:an?|some|two) (?:[\w-]+ ){0,4}<ownable>)', 'I ']
  - ['^(<coming>),? ((?:I am|we are|I have|we have) (?:[^,;–—-]|\b-\b){1,200}?)(?= -|[,;–—]|$)', '\2 \1']
  - ['^((?:\w+,? ){0,2}I am \w+), (?=(?:an?|the) )', '\1, I am ']
  - ['\b((?:I|we) (?:also )?have (?:got )?(?:<amount>) (?:[\w-]+ ){0,2}\w+),? (?:and|\+) (?=(?:<amount>) |<ownable>$)', '\1, I have ']
  - ['^(?:the team|everyone) (?=(?:has )?(?:decided|agreed|voted|chose)\b)', 'we ']
  - ['(^|, |- |—)(?=(?:(?:just|finally|recently) (?:got|bought|started|joined|moved|adopted|won|signed)|(?:bought|adopted) an?|(?:started|got) a new job|moved to(?= [^,;]{1,40} (?:last (?:week|month|year)|recently))|(?:messed up|hurt|sprained|twisted) my) )', '\1I ']
  - ['^(?=(?:always been|been (?:really )?(?:into|learning|vegan|living|working at|enjoying|loving|hooked on|planning|thinking of)) )', 'I have ']
  - ['^((?:(?:yeah|yep|ok|okay|so|also|btw),? )?)(?=(?:going to (?!have to|be |need )|thinking of (?=\w+ing )|planning (?:an?|to|on) |(?:not )?(?:an? )?(?:big|huge|massive) fan of |not a fan of |allergic to ))(?!(?:(?!(?:i|we|it|and|that) )[\w''-]+ ){1,12}(?:is|was|are|sounds|seems|makes|can)\b)', '\1I am ']
  - ['^I am (?=(?:big|huge|massive) fan of )', 'I am a ']
  - ['^((?:(?:ok|okay|so),? )?)(?=going with )', '\1we are ']
  - ['(?:^|(?<=, )|(?<=- ))(?:me and (?:my )?\w+|(?:my (?:\w+ )?)?\w+ and I) (?=(?:are|have|just|also|both|really|recently|love|enjoy|like|hate|prefer|live|own|plan|will|moved|bought|booked|adopted|got|decided|agreed)\b)', 'we ']
# How the speaker's words for themselves read in a fact.
pronouns: {my: their, our: their, me: them, us: them, myself: themselves, ourselves: themselves, mine: theirs}
accepted: {says: "Decided: {value}", denies: "Decided against: {value}"}
someones: "{subject}'s {kin}"

# What a value may look like: where it ends, what it must not begin with or hold, and the most words it may have.
shapes:
  name:
    ends: <noun_end>| of\b
    refuses: ^(?:<vague>|(?:an?|the|my|back|later|crazy|old|when|if|on|at|in|wrong|spelled|missing|sorry|fine|good|new|sure|done)\b)|\d|'s\b
    words: 3
    name: person
  place:
    ends: <noun_end>
    refuses: |-
      ^(?:<vague>|(?:<not_a_place>)$|(?:an?|my|our|fear|hope|peace|denial|constant|pain|terminal|chaos|town|bed|another|home|work|the (?:moment|past|present|future
      |middle|terminal|cloud|real|dark|new|next|\w+ (?:team|department|side)))\b|[/~.#\d])
    words: 4
    name: place
  # A place written without its capital, which leaves only its shortness to go by.
  town:
    ends: <noun_end>
    refuses: ^(?:<vague>|(?:<not_a_place>|an?|the|my|our|another|bed|town|home|work|next|other|using|\w+ing)\b)|[^\w '-]|\d
    words: 2
    name: place
  company:
    ends: <noun_end>
    refuses: ^(?:<vague>|(?:home|nights?|work|school|lunch|<any_weekday>|<any_month>|my|our|free|hours|days|weeks|months|years|fun|money|now|least|times|weekends|a (?:living|while|bit|slow|time)|the (?:moment|weekend))\b|\d)
    words: 5
    name: organization/company
  thing:
    ends: <noun_end>| &
    refuses: ^(?:<vague>|to\b|a (?:lot|bit|little)$)|\b(?:you|your|it|this|that)\b
    words: 6
  taste:
    ends: |-
      <phrase_end>| (?:and|&|or|over|than|a lot|very much|so much|the most|better|best|more|is|are|itself|as an? \w+|for(?! an? )
      |(?<!that )(?<!to )(?:brings?|keeps?|makes?|helps?|gives?|drives?|inspires?) (?:me|us)|has|led|grew|started)(?= |$)
    refuses: |-
      ^(?:(?!all (?:kinds|sorts|types) of |all things )<vague>|to (?:say|think|know|ask|see|hear|be|admit|break|tell|just|keep)\b|the \w+ (?:you|in this)|(?:just|making sure|(?:seeing|hearing)(?! (?:my|live|new|old) | the \w+ of ))\b)|\bless$
      |\bth(?:is|ese|ose)\b(?! [\w-]+ \w)|\b(?:you|your|it|them|their|how|what|as much as|idea|suggestion|plan|proposal|point|approach|progress|mindset|energy|vibes?)\b
      |(?:\b(?:to|of|in|with|at|on|about|for|like)|ing) that\b|\bthat(?: \w+)?$|<empty>|^the [\w-]+$(?<!s)(?<!beach)(?<!sea)(?<!ocean)(?<!countryside)
      |(?:^|\ban? )(?!rugby|poppy)<adjective>$
    words: 9
  possession:
    ends: <noun_end>|[ ](?:\+|running|installed|connected|called|named|which|plugged|lying|\w+ed(?= |$)(?<!used)(?<!bed)(?! <ownable>))(?= |$)
    refuses: |-
      ^(?!puppy|pony|company|bunny|copy)<adjective>$|://|\b(?:you|your|it|this|that|questions?|problems?|issues?|ideas?|errors?|chance|look|time|lot|bit|trouble
      |thing|few|couple|bunch|ton|call|pic|picture|photo|meeting|number|bill|appointment|lessons?|class|drivers?|app|accident|crash|party|ride|sitter)\b
    words: 6
  deed:
    ends: <phrase_end>| like th(?:at|is)\b
    refuses: |-
      ^(?:(?!th(?:is|ese|at) \w+ \w|how to |some)<vague>|to (?:be|say|do|get|know)\b|(?:and|or|by|as|like|if|then|ever|somewhere|nowhere)\b|for (?:about|just|over|<any_count> <any_unit>)\b|<any_shift> <any_unit>\b
      |(?:up|out|in|on|off|back|around|about|at|for|with|through|into|to|of)(?: (?!th(?:is|ese|at) )<vague>|$))|\b(?:you|your|it|them|him|<pointer>)\b|<empty>
    words: 14
  task:
    ends: <phrase_end>
    refuses: '^(?:<idle>|<vague>|try (?:it|that))|<empty>|(?:for|about|with|on) (?:it|that)$|^\w+ (?:him|her)$|^\w+ (?:it|that|them) to my\b|^\w+(?: (?:up|out|on|into|at|with|care of))?(?: (?:it|that|this|them|so|one|you|there)(?: \w+)?)?$'
    words: 16
  choice:
    ends: <joint>|[ ](?:yesterday|today|last <any_unit>|<any_count> <any_unit> ago|for now|from now on|then$)
    refuses: '^(?:<vague>|see\b|the flow$|(?:my|the) (?:gut|kids|family)\b|\w+ to the\b)|^\w+(?: \w+)? (?:it|that|this)$'
    words: 18
  time: {ends: '<joint>|[ ](?:then|instead|for now)$', refuses: '\bor\b', words: 8}
  title: {ends: '<joint>|[ ](?:by far|for sure|of all time|right now|these days)', refuses: '^(?:<vague>|to |probably )', words: 8}
  # For a rule that lists its values itself, which may then be as plain a word as "off".
  any: {closed: true, ends: $, refuses: ^$, words: 4}
  detail:
    ends: <joint>| and (?=\w+'s )| it \w+s 
    refuses: ^<vague>|\b(?:you|your)\b
    words: 12

# How a decision names its choice, its topic and what it replaces. The first that fits all of it counts.
choices:
  - '(?:switch|mov|migrat)\w* (?:(?P<topic>.+?) )?from (?P<replaces>.+?) to (?P<value>.+?)(?: for (?P<purpose>.+))?'
  - 'replac\w+ (?P<replaces>.+?) with (?P<value>.+?)(?: for (?P<topic>.+))?'
  - '(?:<choose> )?(?P<value>.+?)(?: (?:for|as) (?P<topic>.+?))? (?:instead of|rather than|over) (?P<replaces>.+?)(?: for (?P<purpose>.+))?'
  - '<choose> (?P<value>.+?)(?: (?:for|as) (?P<topic>.+?))?(?: instead)?'
  - (?:switch|move|migrate) (?P<topic>.+?) to (?P<value>.+)
  - (?P<topic>.+?) (?:is|are|will be) (?P<value>.+)

# Each group's rules are tried in order, after its opening. A rule that can match <not> needs `denies` to give anything.
# `needs` is a pattern that the sentence must hold as well, and `technology` asks for a value that begins with a well-known one.
# `others` lets a rule speak of someone else, and `others: anyhow` even of one whose name has no capital. `of` keeps a rule
# to one pronoun. `capital` asks for a value that is written as a name, or is a well-known place.
statements:
  - opening: |-
      (?:(?P<who>i|we)|(?:my (?P<kin><relative>)|(?P<mention>@)?(?P<other><proper>))(?= <adverb>(?:is|has|does|was|will|can not|no longer|used|grew|agreed|promised
      |moved|relocated|joined|left|quit|had|fell|hurt|injured|sprained|twisted|broke|bought|adopted|to(?= <task> )|(?:live|work|like|love|enjoy|hate|prefer|come|suffer|own|speak|goe)s) )) <adverb>
    rules:
      - kind: home
        match: '(?:<do_not>lives?|<be><not>?(?:living|based)|have been living|have lived(?= in [^,;]{1,60} since ))(?: with (?:my )?\w+| alone)? (?:<dwelling> )?(?:in|(?<=based )out of) <value>'
        shape: place
        others: anyhow
        says: "{subject} lives in {value}"
        denies: "{subject} does not live in {value}"
      - kind: home
        match: |-
          lives? (?:<dwelling> )?(?P<verb>near|(?:just |right )?outside(?: of)?|close to|on(?= (?:\w+ ){1,2}(?:street|road|avenue|lane|island)\b)) <value>
        shape: place
        others: true
        says: "{subject} lives {verb} {value}"
      - kind: home
        match: lives? at (?P<value>\d{1,5}[a-z]? [^,;]{3,60})
        shape: detail
        others: true
        says: "{subject} lives at {value}"
      - kind: home
        match: <have>(?P<not>moved (?:out of|away from)) <value>
        shape: place
        others: true
        capital: true
        denies: "{subject} no longer lives in {value}"
      - kind: home
        match: <have>(?:(?:moved|relocated) (?:back |over |house )?(?:home )?(?:from (?:[\w-]+ ){1,3})?(?:<dwelling> in|to)|settled (?:down )?in) <value>
        shape: place
        others: true
        capital: true
        says: "{subject} lives in {value}"
      - kind: home
        match: <have>(?:moved|relocated) (?:back )?(?:from (?:[\w-]+ ){1,3})?to <value>
        shape: town
        of: i
        says: "{subject} lives in {value}"
      - kind: fact
        slot: origin
        match: (?:<be>(?:originally )?from|comes? from|grew up in|was born in) <value>
        shape: place
        others: true
        says: "{subject} is from {value}"
      # What someone used to do, they do no longer.
      - kind: home
        match: (?P<not>used to) live in <value>
        shape: place
        others: true
        denies: "{subject} used to live in {value}"
      - kind: employer
        match: (?P<not>used to) work (?:at|for) <value>
        shape: company
        others: true
        denies: "{subject} used to work at {value}"
      - kind: like
        match: (?P<not>used to) (?:like|love|enjoy) <value>
        shape: taste
        others: true
        denies: "{subject} used to like {value}"
      - kind: fact
        slot: "past:{verb} {value}"
        match: used to (?P<verb>work as|play|be|have|teach|study) <value>
        shape: thing
        others: true
        says: "{subject} used to {verb} {value}"
      - kind: fact
        slot: "past:{verb} {value}"
        match: (?P<verb>lived in|worked at) <value>
        shape: place
        says: "{subject} {verb} {value}"
      - kind: role
        match: (?:<do_not>works? (?:(?:at|for) (?:[\w&.-]+ ){1,4})?as|<be>working as|<have>(?:got|found|started|took) a (?:new )?job (?:at (?:[\w&.-]+ ){1,4})?as) (?:(?P<article>an?|the) )?<value>
        shape: thing
        others: true
        also: true
        says: "{subject} works as {article} {value}"
        denies: "{subject} does not work as {article} {value}"
      - kind: role
        match: (?:<be><not>?|<have>(?:became|become) )(?P<article>an?|the|our|your) <job>
        shape: detail
        others: true
        also: true
        says: "{subject} is {article} {value}"
        denies: "{subject} is not {article} {value}"
      - kind: role
        match: '(?:(?:got|was|have been) <adverb>(?:promoted to|hired as)|became(?! (?:an?|the) )|<have>(?:joined|started)(?: at)?(?: [\w&.-]+){0,3} as) (?:(?P<article>an?|the) )?<job>'
        shape: detail
        others: true
        also: true
        says: "{subject} works as {article} {value}"
      - kind: role
        match: <be>(?P<value>retired|unemployed|self-employed|freelancing|head of \w{2,20}|c[etfo]o)\b
        shape: detail
        others: true
        also: true
        says: "{subject} is {value}"
      - kind: employer
        match: <have>(?:(?:start(?:ed)?|got hired|am starting) at|got hired by|joined(?= (?:[\w&.-]+ ){1,3}as (?:an? |the )?(?:[\w-]+ ){0,3}<occupation>\b| <lone_name>)) <value>
        shape: company
        others: true
        capital: true
        says: "{subject} works at {value}"
      - kind: employer
        match: |-
          (?:<do_not>works? (?:(?:as|in) (?:[\w-]+ ){1,4}|remotely |(?:part|full)[ -]time )?(?:at|for)|(?:<be><not>?|have been |<have>started )(?:(?:working|employed) (?:as (?:[\w-]+ ){1,4})?(?:at|for)|employed by)
          |<be>(?:(?:an?|the) )?(?:[\w-]+ ){0,3}<occupation> at|<have>(?:got|started|took|accepted|found|landed) a (?:new )?(?:job|position|role) (?:as (?:[\w-]+ ){1,4})?(?:at|with)
          |<have>accepted (?:an|the) offer (?:from|at)|have worked (?:at|for)(?= [^,;]{1,60} since )|<have>(?:joined(?= <firm>)|started at(?= <firm>| (?!the |an? |zero|once|first|around|about)<lone_name>))) <value>
        shape: company
        others: true
        says: "{subject} works at {value}"
        denies: "{subject} does not work at {value}"
      - kind: employer
        match: <have>(?P<not>(?:quit|left)(?= <firm>)|resigned from|(?:quit|left|lost) my job at|stopped working (?:at|for)|(?:got|was) (?:laid off|fired) (?:from|by)) <value>
        shape: company
        denies: "{subject} no longer works at {value}"
      - kind: employer
        match: (?:(?:<be>|have been )at|<be>with|(?:have )?(?:changed|switched) jobs, now at) <value>
        needs: \b(?:jobs?|used to work|no longer work|(?:for|since) (?:\w+ ){0,2}(?:years?|\d{4}))\b
        shape: company
        capital: true
        says: "{subject} works at {value}"
      # These may as well be about a club or a place, so their wording claims no more than was said.
      - kind: employer
        match: <have>(?P<not>left|quit) (?=<lone_name>)<value>
        shape: company
        others: true
        capital: true
        denies: "{subject} left {value}"
      - kind: employer
        match: <be>(?P<not>no longer|not(?= [^,;]{1,60} any ?more)) (?P<verb>at|with) <value>
        shape: company
        others: true
        capital: true
        denies: "{subject} is no longer {verb} {value}"
      - kind: name
        match: (?:am called|go by|(?:prefer|like) (?:to be|being) called|<have>changed my name to) <value>
        shape: name
        says: "{subject} is called {value}"
      - kind: name
        match: (?<=i )am (?!\w+(?:ing|ish|ese)\b|\w{4,}ed\b|<nationality>\b)<value>
        shape: name
        capital: true
        says: "{subject} is called {value}"
      - kind: fact
        slot: age
        match: '(?:am|is|turned) (?P<value>\d\d)(?: years old| yo\b|$|(?=,| and ))'
        shape: detail
        says: "{subject} is {value} years old"
      - kind: fact
        slot: born
        match: was born (?P<value>in (?:19|20)\d\d|on [^,;]{3,30})
        shape: time
        others: true
        says: "{subject} was born {value}"
      - kind: belonging
        slot: belonging:spouse
        match: (?:<be><not>?|got )(?P<verb>married|engaged) to <value>
        shape: name
        others: true
        capital: true
        says: "{subject} is {verb} to {value}"
        denies: "{subject} is not {verb} to {value}"
      - kind: fact
        slot: marriage
        match: <be>(?P<value>married|engaged|divorced|widowed|single)(?=$|,| now| with| and)
        shape: any
        others: true
        says: "{subject} is {value}"
      - kind: health
        match: |-
          (?:have|has)(?: got)? an? (?:severe |mild |bad )?(?P<state>allergy|intolerance) to <list>
        shape: thing
        others: true
        says: "{subject} has an {state} to {value}"
      - kind: health
        slot: health:diet
        match: (?:<be><not>?|(?:have been|has been|went|have gone|became|turned) )(?:an? )?(?P<value><diet>)\b(?! (?:food|friendly|option|enough))
        shape: detail
        others: anyhow
        says: "{subject} is {value}"
        denies: "{subject} is not {value}"
      - kind: health
        match: <be><not>?(?:\w+ly |very |a bit )?(?P<state>allergic|intolerant) to <list>
        shape: thing
        others: anyhow
        says: "{subject} is {state} to {value}"
        denies: "{subject} is not {state} to {value}"
      - kind: health
        match: '<do_not>(?:have|has)(?: got)? an? (?:severe |mild |bad )?(?P<value>\w+(?: \w+)?) (?P<state>allergy|intolerance)'
        shape: thing
        others: true
        says: "{subject} has a {value} {state}"
        denies: "{subject} has no {value} {state}"
      - kind: health
        match: |-
          (?:<be><not>?|(?:have been|went|have gone) )(?:an? )?(?P<value>(?:type [12] )?diabetic|asthmatic|co?eliac|pregnant|deaf|colou?r ?blind|dyslexic|autistic
          |(?:lactose|gluten)[ -](?:intolerant|free)|hard of hearing|in a wheelchair|sober(?= for| since)|teetotal|on (?:<medicine>|crutches|an? (?:[\w-]+ ){0,2}diet))\b(?! (?:food|friendly|option))
        shape: detail
        others: anyhow
        says: "{subject} is {value}"
        denies: "{subject} is not {value}"
      - kind: health
        match: '(?:<do_not>(?:have|has|suffers? from)(?: got)?|(?:was|got|have been|has been) diagnosed with|got|caught|(?:am|came) down with|(?:<be>|have been )(?:dealing|struggling|living) with|<be>recovering from) (?P<value><illness>)\b'
        shape: detail
        others: true
        says: "{subject} has {value}"
        denies: "{subject} does not have {value}"
      - kind: health
        match: <have>had (?P<value>(?:an? )?(?:[\w-]+ ){0,2}?(?:surgery|operation|stroke|seizure|concussion|injury|(?:heart|panic|asthma) attack))(?=$|,|<noun_end>)
        shape: any
        others: true
        says: "{subject} had {value}"
      - kind: health
        match: <have>(?P<verb>hurt|injured|sprained|twisted|broke|fractured|dislocated|messed up|pulled|tore) (?P<value>(?:my|his|her) (?:left |right |lower )?<limb>)\b(?! (?:up|out|off|away|back)\b)
        shape: any
        others: true
        says: "{subject} {verb} {value}"
      - kind: health
        match: |-
          (?P<verb>use|need|wear|take|keep|eat)s? (?:only )?(?P<value>(?:an? )?(?:wheelchair(?: access)?|hearing aids?|inhaler|epipen|glasses|contact lenses|step-free access|kosher|halal|<medicine>))\b
        shape: thing
        others: true
        says: "{subject} {verb}s {value}"
      - kind: health
        match: (?:do|does) not (?P<value>drink|smoke)(?=$|,|<joint>)
        shape: any
        others: true
        says: "{subject} does not {value}"
      - kind: health
        match: <have>(?:stopped|quit|gave up|given up|cut out) (?:(?:eating|drinking) (?=\w)(?!<grammar> )|(?=(?:smoking|drinking|sugar|alcohol|caffeine|coffee|meat|dairy|gluten|soda|junk food)\b))<value>
        shape: thing
        others: true
        says: "{subject} gave up {value}"
      - kind: health
        match: (?:can )?(?P<verb>eat|drink) (?P<value>\w{3,20}) (?P<not>again)$
        shape: thing
        denies: "{subject} {verb}s {value} again"
      - kind: health
        match: (?:can not|do not|does not|no longer|never) <adverb>(?P<state>eat|drink|have(?<=can not have)(?= (?:dairy|gluten|nuts|sugar|caffeine|alcohol|eggs|milk|wheat|soy)\b)) <list>
        shape: thing
        others: true
        says: "{subject} does not {state} {value}"
      - kind: dislike
        match: |-
          (?:(?:do|does) not <adverb>(?:like|enjoy|care for)|no longer (?:likes?|enjoys?|loves?)|have gone off|(?:have )?never (?:really )?(?:liked|enjoyed)|<be>(?:sick|tired) of(?= \w+(?<!ing)$)|hates?|dislikes?|detests?|loathes?|can not stand
          |(?:<be>(?:not|no longer)|have never been) <adverb>(?:(?:much of )?a (?:big |huge )?fan of|(?:that |too |so )?(?:into|keen on|fond of))) <list>
        shape: taste
        others: true
        says: "{subject} does not like {value}"
      - kind: dislike
        match: <be>(?P<verb>afraid|scared|terrified) of <list>
        shape: taste
        others: true
        says: "{subject} is {verb} of {value}"
      - kind: dislike
        match: <be>not (?:much of )?an? (?:big |huge )?(?!(?:big|huge|good|bad|nice|real) )(?P<value>[\w'-]{2,30}) (?P<state>fan|(?<=morning )person|(?<=cat )person|(?<=dog )person)\b(?! of)
        shape: taste
        others: true
        says: "{subject} is not a {value} {state}"
      - kind: like
        match: <be>(?:more of )?a (?P<value>morning|night|cat|dog|tea|coffee|beach) person\b
        shape: taste
        others: true
        says: "{subject} is a {value} person"
      - kind: like
        match: (?:do )?prefers? (?P<value>[\w+#-]{2,30}) to (?=[\w+#-]{2,30}$)
        shape: taste
        others: true
        says: "{subject} prefers {value}"
      - kind: like
        match: prefers? (?P<verb>not to|that you|when you) <value>
        shape: detail
        says: "{subject} prefers {verb} {value}"
      - kind: like
        match: (?:(?<=usually )|(?<=always ))(?P<verb>drink|order) (?:an? )?<value>
        shape: taste
        says: "{subject} usually {verb}s {value}"
      - kind: like
        match: (?:do )?prefers? <value>
        shape: taste
        others: true
        says: "{subject} prefers {value}"
      - kind: like
        match: |-
          (?:(?:do )?(?:likes?|loves?(?: me some)?|enjoys?|adores?)|have <adverb>(?:loved|enjoyed)|have always liked|(?:have )?(?:come|grown) to love|(?:fell|am|have fallen) in love with
          |(?:have|found|discovered|developed) an? (?:new |real )?(?:passion|love|soft spot) for|can not get enough of
          |(?:(?:have )?(?:become|became|got|gotten)|started getting|(?:am|have been) getting) <adverb>(?:interested in|into(?! (?:an?|the|trouble|his|her)\b))
          |(?:<be>|have <adverb>been <adverb>)(?:more |such )?(?:an? (?:\w+ ){0,2}fan of|into|keen on|passionate about|obsessed with|interested in|fond of|hooked on
          |crazy about|addicted to|a sucker for|all about(?= \w+ing\b)|loving|enjoying))(?: both| also)?(?: (?:this|an?) (?:[\w-]+ ){1,3}(?:called|named))? <list>
        shape: taste
        others: true
        says: "{subject} likes {value}"
      # What was liked once says little, unless it has a name: a book, a film, a town.
      - kind: like
        match: |-
          (?:loved|enjoyed|liked)(?: reading| watching| playing| visiting)? (?="|\w)<value>
        shape: taste
        capital: true
        says: "{subject} liked {value}"
      - kind: like
        match: |-
          <be>(?:such )?(?P<article>an?(?: (?:big|huge|massive|total|lifelong|die-hard|avid|real))?) (?!(?:big|huge|massive|total|real|old|new|good|nice|bad) (?:fan|person))(?P<value>(?:[\w'-]{1,30} ){0,2}?[\w'-]{1,30}) (?P<state>fan|lover|enthusiast|buff|nerd|supporter)\b(?! of)
        shape: taste
        others: true
        says: "{subject} is {article} {value} {state}"
      - kind: decision
        match: '<have>(?:decided|agreed|voted|opted|chose|resolved) (?:(?P<not>not to|to not|against)|to|that(?: we (?:will|should))?|we (?:will|should)) <value>'
        shape: choice
        says: "{subject} decided: {value}"
        denies: "{subject} decided against: {value}"
      - kind: decision
        match: |-
          <have>(?:(?:decided|agreed|settled) on|opted for) <value>
        shape: choice
        choice: "use {value}"
        says: "{subject} decided on {value}"
      - kind: decision
        match: |-
          (?:<have>(?:chose|chosen|picked(?! up)|went with)|go with|are <adverb>(?:(?:going|sticking) with|using(?= [^,;]{1,60} (?:instead|from now on|for )))
          |(?:will|are going to) <adverb>(?:<not>)?(?:use|go with|stick with)) <value>
        shape: choice
        of: we
        choice: "use {value}"
        says: "{subject} decided on {value}"
        denies: "{subject} decided against {value}"
      - kind: decision
        match: (?:are |will |have )?<adverb>(?=(?:switch|migrat|replac)\w+ |switch |mov\w+ (?:\w+ ){0,2}from )<value>
        of: we
        shape: choice
        says: "{subject} decided: {value}"
      - kind: decision
        match: (?:are |will |have )?<adverb>mov\w+ (?:over |back )?to <value>
        of: we
        shape: choice
        technology: true
        choice: "move to {value}"
        says: "{subject} decided: move to {value}"
      - kind: decision
        match: (?:are |will |have )?<adverb>(?P<not>ruled out|drop(?:ping|ped)?(?! off| by)|ditch(?:ing|ed)?|(?:not|no longer) (?:using|going with)) (?=<lone_name>)<value>
        of: we
        shape: choice
        capital: true
        denies: "{subject} decided against {value}"
      - kind: decision
        match: (?:will )?(?=(?:ship|launch|release|go live|meet) <moment>\b)<value>
        of: we
        shape: time
        says: "{subject} decided: {value}"
      - kind: decision
        match: (?=use [^,;]{1,60} for )<value>
        of: we
        shape: choice
        says: "{subject} and others {value}"
      - kind: plan
        match: |-
          (?:<be>|will be )(?P<value>off|late|back|out(?: of (?:the )?office| of town)?|ooo|away|wfh|working from home|on (?:vacation|holiday|leave|pto|call)|(?:in|at) (?!an? |my )(?:[\w-]+ ){0,2}?[\w-]+)
          (?= (?:all |from )?<coming>)
        shape: any
        others: true
        says: "{subject} will be {value}"
      - kind: plan
        match: (?:have got|have|has|got) (?P<value>(?:an?|my) (?:[\w'-]+ ){0,2}<event>)(?= (?:coming up|(?:at \S+ )?<coming>))
        shape: any
        others: true
        says: "{subject} has {value} coming up"
      - kind: plan
        match: will not be (?P<value>in|around|available|at work|in the office)(?= (?:all |from )?<coming>)
        shape: any
        others: true
        says: "{subject} will not be {value}"
      - kind: plan
        match: <have>booked (?P<value>(?:an?|my|our|the) (?:\w+ )?(?:flights?|trip|holiday|vacation|hotel|tickets?|table)\b[^,;]{0,80})
        shape: deed
        says: "{subject} booked {value}"
      - kind: plan
        match: (?:need|have|have got) to (?=[^,;]{1,120} (?:by|before) (?:<moment>|<any_month>|eod|the end)\b)<value>
        shape: task
        says: "{subject} has to {value}"
      - kind: commitment
        match: owe (?!you )(?P<value>\w{2,30} [$€£]?\d[^,;]{0,60})
        shape: detail
        says: "{subject} owes {value}"
      - kind: commitment
        match: (?:will|promised to) (?P<value>get back to \w+|pay \w+ back|let \w+ know|<task>)(?= <deadline>)
        shape: any
        others: true
        says: "{subject} will {value}"
      - kind: plan
        match: will be (?P<verb><doing>|going to|moving to) <value>
        shape: deed
        says: "{subject} will be {verb} {value}"
      - kind: commitment
        match: (?:will|promised? to|can(?= take (?:care|over|on))) <adverb>(?:(?:make|be) sure to )?<value>
        shape: task
        says: "{subject} will {value}"
      - kind: commitment
        match: (?:will|is going to|agreed to|promised to) (?=<task> )<value>
        shape: task
        others: true
        says: "{subject} will {value}"
      - kind: commitment
        match: (?:will|is going to|can) (?=<task> [^,;]{0,120}<deadline>)<value>
        shape: task
        others: anyhow
        says: "{subject} will {value}"
      # As in the minutes of a meeting: "Ben to send the deck by Friday".
      - kind: commitment
        match: to (?=<task> )<value>
        needs: |-
          \bby (?:<moment>|eod|the end)|^(?:action(?: item)?|todo|next steps?)(?=:)
        shape: task
        others: true
        says: "{subject} will {value}"
      - kind: commitment
        match: will have (?P<value>[^,;]{3,80} (?:done|ready|finished|fixed))(?= by | <coming>)
        shape: detail
        others: true
        says: "{subject} will have {value}"
      # With a date, even "I'll do it" is a promise.
      - kind: commitment
        match: 'will <adverb>(?P<value>(?!<idle>)\w+(?: (?:on|into|at|with|care of))? (?:it|that|this|them|you)(?: (?:up|out|over))?)(?=<when>)(?! later| soon)'
        shape: any
        says: "{subject} will {value}"
      - kind: plan
        match: (?:(?:<be><not>?(?:planning|about|set|looking|aiming|intending)|<do_not>(?:plans?|intends?)) to) <value>
        shape: task
        says: "{subject} plans to {value}"
        denies: "{subject} does not plan to {value}"
      - kind: plan
        match: <be><not>(?P<verb>going|flying|moving|travell?ing) to <value>
        shape: place
        capital: true
        denies: "{subject} is not {verb} to {value}"
      - kind: plan
        match: <have>(?P<not>cancell?ed) (?:my|our|the) (?P<state>trip|flight|move) to <value>
        shape: place
        denies: "{subject} cancelled the {state} to {value}"
      - kind: plan
        match: <be>taking (?P<value>(?:\w+ ){1,3}off)(?=$|,|<phrase_end>)
        needs: <coming>
        shape: any
        says: "{subject} is taking {value}"
      - kind: plan
        match: <be><not>?going to (?!(?:an?|the|my)\b|\w+<when>)(?=[a-z]+ )<value>
        shape: task
        says: "{subject} is going to {value}"
        denies: "{subject} is not going to {value}"
      - kind: plan
        match: (?:plan on (?=<doing> )|(?=(?:fly|travel|move|leave|go) (?:to|for) [^,;]{1,60} <coming>))<value>
        shape: deed
        says: "{subject}'s plan: {value}"
      - kind: plan
        match: '(?:<be>|have been <adverb>(?=planning|thinking|considering))(?P<verb>planning(?: on)?|considering(?! (?:the|that|how|what|all|my)\b)|(?:going|heading|flying|driving|moving|travell?ing|off) to(?! <idle>| try\b| go do)|leaving for|visiting|going on(?= (?:holiday|vacation|an? (?:\w+ ){0,2}(?:trip|tour|cruise|hike|date))\b)|getting(?= an? (?:new )?<ownable>)|saving(?: up)? for|(?:thinking (?:of|about)|going)(?= \w+ing\b)) <value>'
        shape: deed
        says: "{subject} is {verb} {value}"
      - kind: plan
        match: |-
          <be>(?P<verb><doing>(?: together)?|getting(?= married| an? )|going(?= \w+ing\b| on | out )) (?=(?:(?! and (?:am|are|will) )[^,;]){1,80} <coming>)<value>
        shape: deed
        others: true
        says: "{subject} is {verb} {value}"
      - kind: belonging
        slot: "belonging:{topic} {value}"
        match: (?:have got|have|has|got|adopted) (?:an?|another) (?:[\w-]+ ){0,3}?(?P<topic><pet>|son|daughter|brother|sister)(?:,? (?:called|named)|,(?= \w+$)(?! (?:lol|btw|too|though|haha)$)) <value>
        shape: name
        others: true
        says: "{subject} has a {topic} called {value}"
      - kind: belonging
        match: |-
          (?:<do_not>(?:have got|have|has)|got(?: myself)?) (?P<article><amount>) (?=(?:(?!<grammar> |with |for |about )[\w.'"-]{1,30} ){0,4}<ownable>(?:$|[,;()]|<noun_end>| (?:of|running|\w+ed)\b| \+))<value>
        shape: possession
        others: true
        says: "{subject} has {article} {value}"
        denies: "{subject} does not have {article} {value}"
      - kind: belonging
        match: |-
          (?:<do_not>(?:owns?|drives?|rides?)|got myself|<have>(?:bought|adopted|purchased|got(?= a new ))(?: myself)?|(?:use|am <adverb>using)(?= an? (?:[\w.-]+ ){0,4}<ownable>))
          [ ](?P<article><amount>) <value>
        shape: possession
        others: true
        says: "{subject} has {article} {value}"
        denies: "{subject} does not have {article} {value}"
      - kind: belonging
        match: <have>(?:bought|adopted|purchased|(?:got|picked up|ordered)(?= \w+ (?:\w+ ){0,3}<ownable>)) (?P<article>this|these|some|a (?:lot|couple|bunch) of|a few|(?:my|our) (?:first|own|new)) <value>
        shape: possession
        says: "{subject} got {article} {value}"
      # A make and a model: "a ThinkPad T14".
      - kind: belonging
        match: (?:have got|have|got) (?:(?P<article>an?) )?(?=(?:[a-z]+ ){1,2}[a-z]{0,3}\d{1,5}[a-z]{0,3}(?:$|,|<noun_end>))<value>
        shape: possession
        capital: true
        says: "{subject} has {article} {value}"
      - kind: belonging
        match: <do_not>(?:have got|have|has|own) (?:any )?(?=(?:(?!<grammar> |(?:no|with|for|about|some|got|had|been|\w+(?:ed|en)) )[\w-]{1,30} ){0,2}<ownable>(?:$|,|<joint>))<value>
        shape: possession
        others: true
        says: "{subject} has {value}"
        denies: "{subject} does not have {value}"
      - kind: belonging
        match: <have>(?P<not>sold|gave away|got rid of) (?:my|our) (?:old )?(?P<value><ownable>)
        shape: any
        denies: "{subject} no longer has their {value}"
      # An activity is something kept up, or a step in life. What someone merely did is left to the messages.
      - kind: activity
        match: |-
          (?P<verb>play(?!s? (?:with|around|back|an?|my|some|music|videos?)\b)|volunteer|collect|speak(?!s? (?:to|with|for|up)\b)|maintain|manage(?!s? to)|lead(?=s? the)|own(?=s? the)
          |run(?=s? (?:an?|the|my own) (?:[\w-]+ ){0,2}(?:team|business|company|shop|store|studio|agency|bakery|caf[eé]|restaurant|club|blog|podcast)\b))s? <value>
        shape: deed
        others: true
        says: "{subject} {verb}s {value}"
      - kind: activity
        match: (?P<verb>teach|coach|go(?= (?:to [^,;]{1,40}|\w+ing) (?:every|daily|weekly|regularly|on \w+days))|do(?= (?:yoga|pilates|karate|judo|crossfit|ballet|pottery)\b)) <value>
        shape: deed
        says: "{subject} {verb}es {value}"
      - kind: activity
        match: (?:works?|(?:am|have been) <adverb>working) (?P<verb>on|in) <value>
        shape: deed
        says: "{subject} works {verb} {value}"
      - kind: activity
        match: (?:<do_not>(?:use|run)|<be>(?:using|running|on)) (?!\S+ -)<value>
        of: i
        shape: thing
        technology: true
        says: "{subject} uses {value}"
        denies: "{subject} does not use {value}"
      - kind: activity
        match: study <value>
        shape: deed
        says: "{subject} studies {value}"
      - kind: activity
        match: (?:am|have been) <adverb>(?P<verb>learning(?! (?:a lot|so|more|that|from|new things))|studying|training for|volunteering|mentoring|coaching|teaching|taking(?= (?:\w+ ){1,3}(?:class|classes|lessons|course)\b)) <value>
        shape: deed
        says: "{subject} is {verb} {value}"
      - kind: activity
        match: <have>(?:started|began) (?P<verb>learning(?! (?:a lot|so|more|that|from))|playing(?! (?:with|around)\b)|studying|volunteering|teaching|coaching|collecting|training for) <value>
        shape: deed
        says: "{subject} started {verb} {value}"
      - kind: activity
        match: <be>(?P<verb>a member of|on(?= the [\w-]+ team\b)|in charge of|responsible for) <value>
        shape: deed
        others: true
        says: "{subject} is {verb} {value}"
      - kind: activity
        match: <have>(?P<verb>joined(?= (?:an?|the) (?:[\w-]+ ){0,3}(?:club|team|group|gym|band|choir|church|class)\b)|took up|signed up for|graduated(?= from| in| with)|won(?= an? | the )|got(?= (?:married|engaged|divorced|promoted(?! to))\b)) <value>
        shape: deed
        says: "{subject} {verb} {value}"
      - kind: activity
        match: <have>(?P<verb>visited|been to|went to|travell?ed to) <value>
        shape: place
        capital: true
        says: "{subject} has been to {value}"

  - opening: (?:(?:(?:one|two|three|some|a few) of )?my|our(?= (?:<relative>|<pet>|plan|goal|<favorite>|anniversary))|(?P<other>[^\W\d]\w{1,30})'s)[ ]
    rules:
      - kind: name
        match: (?:first |full |real |nick)?name is <value>
        shape: name
        says: "{subject} is called {value}"
      - kind: role
        match: (?:job|role|title|job title|profession) is (?:an? )?<job>
        shape: detail
        says: "{subject} works as {value}"
      - kind: employer
        match: employer is <value>
        shape: company
        says: "{subject} works at {value}"
      - kind: like
        slot: "favourite:{topic}"
        match: (?<!one of my )(?:all-time |absolute |new |current )?(?P<verb><favorite>) <topic> is <adverb><value>
        shape: title
        others: true
        says: "{subject}'s {verb} {topic} is {value}"
      - kind: like
        match: '(?:all-time |absolute )?<favorite>s?(?: <topic>)? (?:is|are) <adverb><list>'
        shape: thing
        says: "{subject} likes {value}"
      - kind: like
        match: '(?:(?:main |new )?(?:hobby|hobbies|passion|go-to(?: \w+)?) (?:is|are|include)|passion for|love (?:of|for)) <list>'
        shape: taste
        says: "{subject} likes {value}"
      - kind: like
        match: '<favorite>(?: \w+)?(?:,|:| called) <value>'
        shape: thing
        capital: true
        says: "{subject} likes {value}"
      - kind: like
        match: '(?:\w+ )?(?:<favorite>s?(?: \w+)?|passions|hobbies): <list>'
        shape: taste
        says: "{subject} likes {value}"
      - kind: belonging
        match: new (?P<value>(?:[\w-]+ )?<ownable>)
        shape: possession
        says: "{subject} has a new {value}"
      - kind: plan
        match: (?:main |next |new )?(?:plan|goal|aim) is to <value>
        shape: task
        says: "{subject} plans to {value}"
      # One may have several of these, so a second does not replace the first.
      - kind: belonging
        slot: "belonging:{topic} {value}"
        match: |-
          (?:new |little |older |younger |old )?(?P<topic>(?:best )?friend|sister|brother|son|daughter|cousin|aunt|uncle|niece|nephew|colleague
          |coworker|neighbou?r|<pet>)(?:'s name is| is(?: called| named)?|,)? (?!\w+ing\b|\w+,? (?:has )?(?:died|passed))<value>
        shape: name
        capital: true
        says: "{subject} has a {topic} called {value}"
      - kind: belonging
        match: <topic>(?:'s name is| is (?:called|named)) <value>
        shape: name
        says: "{subject}'s {topic} is called {value}"
      - kind: belonging
        match: '(?P<topic><relative>|<pet>|<occupation>|landlord|gp)(?: is)? (?!\w+ing\b|\w+,? (?:has )?(?:died|passed))<value>'
        shape: name
        capital: true
        says: "{subject}'s {topic} is {value}"
      - kind: belonging
        match: '(?P<topic>birthday|anniversary|time ?zone|e-?mail(?: address)?|address|(?:phone )?number|user ?name|handle|github|(?:shoe |shirt |t-shirt )size|blood type|(?:car|laptop|phone|bike|computer|pc)(?= is an? (?!bit|little|mess|piece))) (?P<verb>is|are) (?!\w+(?:ing|ed|en)\b|dead|slow|old|fine|wrong|<any_near_day>)<value>'
        shape: detail
        others: true
        says: "{subject}'s {topic} {verb} {value}"
      - kind: belonging
        slot: belonging:pronouns
        match: pronouns are (?P<value>\w{2,5} ?/ ?\w{2,6})
        shape: any
        others: true
        says: "{subject}'s pronouns are {value}"
      - kind: belonging
        match: (?!problem|question|issue|point|guess)<topic> (?P<verb>is|are|expires|starts|ends) (?:now )?(?!<condition_word>\b)<value>
        shape: detail
        concrete: true
        says: "{subject}'s {topic} {verb} {value}"

  - opening: (?!(?:i|we|it|you|they) (?!is decided|can call))
    rules:
      - kind: name
        match: (?:(?:please |just |you can |(?:people|friends|most people) )?call me|everyone calls me|^name is) (?!tomorrow|today|tonight|now|asap|maybe|sometime|anytime|after|before|next|once|\w+day)<value>
        shape: name
        says: "{subject} is called {value}"
      - kind: name
        match: |-
          (?:this is (?=\w+ (?:from|here)\b)|(?=\w+ here(?: again)?(?:$|,)))(?P<value>[^\W\d]{2,20})
        needs: ^(?:hi|hello|hey)\b|\b(?:new|here again)\b
        shape: name
        capital: true
        says: "{subject} is called {value}"
      - kind: commitment
        match: leave (?P<value>the [^,;]{2,60}) to me$
        shape: detail
        says: "{subject} will see to {value}"
      - kind: employer
        match: today is my first day at <value>
        shape: company
        capital: true
        says: "{subject} works at {value}"
      - kind: belonging
        match: (?P<value><proper>) is my (?:new )?(?P<topic>wife|husband|partner|boss|manager|landlord|dentist|doctor|gp|mentor)(?=$|,|<joint>)
        shape: name
        capital: true
        says: "{subject}'s {topic} is {value}"
      - kind: fact
        slot: "fact:when"
        match: (?:the |our )(?P<thing>(?:(?!<grammar> )[\w'-]{1,30} ){0,2}?<event>) (?:is|was|has been|got) (?P<value>cancell?ed|called off)\b
        shape: any
        says: "The {thing} is {value}"
      - kind: plan
        match: <coming> is my (?P<value>day off)\b
        shape: any
        says: "{subject} will have a {value}"
      - kind: decision
        match: let us (?:just |all )?(?P<not>not )?(?=(?:use|go with|stick with|adopt|standardi[sz]e on|switch|migrate|replace) )<value>
        shape: choice
        says: "{subject} decided: {value}"
        denies: "{subject} decided against: {value}"
      - kind: decision
        match: let us (?:just )?(?:do|say|make it|go for|aim for) (?=<moment>\b)<value>
        shape: time
        says: "{subject} decided on {value}"
      - kind: decision
        match: let us (?=(?:meet|ship|launch|release|deploy|leave|start|move|push|postpone|have (?:dinner|lunch)) (?:[^,;]{0,60} )?<moment>\b)<value>
        shape: time
        says: "{subject} decided: {value}"
      - kind: decision
        match: '(?:(?:ok|okay|alright|so|fine) )?(?!(?:yes|no|yeah|yep|but|and|now|sure|course|as|like|sometimes|maybe|think|guess|sadly|\w+ly)\b)(?P<value>[\w+#.-]{2,30}) it is(?: then)?$'
        shape: choice
        says: "{subject} decided on {value}"
      - kind: decision
        match: (?:(?:the |our )?(?:final )?decision|(?:it is )?decided|agreed)(?::| is to| is that) (?:we (?:will |are going to |are )?)?<value>
        shape: choice
        says: "{subject} decided: {value}"
      - kind: like
        match: |-
          (?P<value>(?:[\w'\u2060"-]{1,60}+ ){0,4}?[\w'\u2060"-]{1,60}+) (?:(?:is|are|has always been|has become|has been) <adverb>(?:(?:one of )?my (?:all-time |absolute )?
          (?:<favorite>|passion|hobb|thing$|jam$|go-to|escape|therapy|happy place|guilty pleasure|weakness)|a (?:big |huge )?(?:passion|hobby|<favorite>) of mine
          |(?:something|what|things?|(?:\w+ ){0,3}(?:activity|activities|hobby|hobbies))(?: that)? i <adverb>(?:love|enjoy|like)|(?:like )?therapy for me)
          |(?:gives?|brings?) me (?:\w+ ){0,3}joy|makes? me (?:\w+ )?happy)
        shape: taste
        says: "{subject} likes {value}"
      - kind: dislike
        match: (?P<value>(?:[\w'-]{1,30}+ )??[\w'-]{1,30}+) (?:is|are) <adverb>(?:disgusting|gross|not my thing|not for me)$
        shape: taste
        says: "{subject} does not like {value}"
      - kind: plan
        match: (?=<doing> )(?P<value>[^,;]{5,80}) is (?:one of )?my (?:[\w-]+ ){0,2}(?:goals?|plans?|aim)$
        shape: deed
        says: "{subject}'s goal: {value}"
      # However it is put, an event has one time.
      - kind: fact
        slot: "fact:when"
        match: |-
          (?:the |our )?(?P<thing>(?:(?!<grammar> |next |last |first )[\w'-]{1,30} ){0,2}?<event>) (?:is(?: now| still)?|starts|will be
          |(?:is |was |has |has been |got )?(?:moved|pushed(?: back)?|postponed|rescheduled) (?:to|until)) (?=<moment>\b)<value>
        shape: time
        says: "The {thing} is {value}"
      - kind: fact
        slot: "fact:is"
        match: (?:the |our )(?P<thing>(?:(?!<grammar> )[\w'-]{1,30} ){0,2}(?:password|passphrase|codename|code word|network name|ssid)) is (?:now )?(?!<condition_word>$)(?P<value>[\w-]{3,40})$
        shape: detail
        says: "The {thing} is {value}"
      - kind: fact
        slot: "fact:{verb}"
        match: |-
          (?:the |our )(?P<thing>(?:(?!<grammar> )[\w'-]{1,30} ){0,2}?(?:keys?|passports?|remote|charger|tickets|documents)) (?P<verb>(?:is|are) (?:in|under|on|behind)) (?=the |my |our )<value>
        shape: detail
        says: "The {thing} {verb} {value}"
      - kind: fact
        slot: "fact:{verb}"
        match: '(?:the |our |(?=(?:deadline|standup|launch|release|meeting) ))(?P<thing>(?!problem|question|issue|point|thing|error|only|other|best|last|first|same)(?:(?!<grammar> )[\w''-]{1,30} ){0,2}?(?!<grammar> )[\w''-]{1,30}) (?P<verb>(?:is|are)(?: (?:at|on|in|under|due))?|(?:runs|starts|ends|expires|lives) (?:at|on|in)) (?:now )?(?!(?:<adverb>)(?:<adjective>|bad|awful|down again)\b)<value>'
        shape: detail
        concrete: true
        says: "The {thing} {verb} {value}"
      - kind: fact
        match: '(?P<named>[\w+#.`-]{2,40}(?: [\w+#.-]{1,30})?) (?P<verb>is (?:an?|our)|means|stands for) (?!(?:\w+ )?(?:great|good|bad|lot|bit|little|pain|joke|mess|best|way|same|one|problem)\b)<value>'
        shape: detail
        says: "{named} {verb} {value}"

# What stands between two entities. A type that begins with "~" leads from the second to the first.
relations:
  works_at: ',? (?:who )?(?:now |also )?(?:works|is working|is employed) (?:at|for|by) |,? (?:is )?(?:an?|the) (?:\w+ ){0,2}<occupation> (?:at|of) '
  lives_in: ',? (?:who )?(?:now |still )?(?:lives in|is living in) '
  located_in: ',? (?:which )?(?:is )?(?:based|located|headquartered) in (?:the )?| is (?:a \w+ )?in '
  part_of: ',? (?:is )?(?:an? )?(?:part|component|member|division|module) of (?:the )?| belongs to (?:the )?'
  depends_on: ',? (?:which )?(?:also )?(?:depends on|requires|needs|relies on|is built on|is based on|runs on) (?:the |an? )?'
  uses: ',? (?:which )?(?:also |now )?(?:uses|is using|calls|is written in|stores (?:\w+ ){1,3}in|(?:writes|talks|connects) to|reads from) (?:the |an? )?'
  supports: ' (?:also |now )?(?:supports|works with|integrates with|is compatible with) (?:the )?'
  provides: ' (?:also )?(?:provides|offers|includes|exposes|implements) (?:the |an? )?'
  replaces: ' (?:replaces|replaced|has replaced|supersedes) (?:the )?'
  ~replaces: ' (?:is|was|has been) (?:replaced|superseded) by '
  owns: ' (?:owns|acquired|bought|maintains) (?:the )?'
  ~owns: ',? (?:is |was )?(?:owned|acquired|maintained) by (?:the )?'
  created: ' (?:created|founded|built|developed|invented|co-founded) (?:the )?'
  ~created: ',? (?:is |was )?(?:created|founded|built|developed|written|made) by (?:the )?'
  manages: ' (?:manages|leads|heads) (?:the )?'
  ~manages: ' reports to | is (?:led|managed) by '
  married_to: ' (?:is married to|married) '
  alternative_to: ',? (?:is )?an alternative to '
  competes_with: ' (?:competes (?:with|against)|is a (?:competitor|rival) (?:of|to)) '

# Common words that may begin a name.
name_openings: [new, great, first]
# A name that ends in one of these words has that type.
name_endings:
  organization/company: inc ltd llc gmbh corp corporation labs press bank group technologies systems software
  organization/school: university college school institute academy
  organization: foundation association society council agency ministry club team
  place: street road avenue park city island islands lake river mountains canyon valley beach bay county
  event: conference festival summit cup olympics

# The words by which a question asks for each kind of statement.
topics:
  name: name named called nickname
  role: job role work profession occupation career title position
  employer: work job employer company employed office
  home: live home city town hometown address move based reside
  like: like love enjoy prefer preference favourite favorite hobby interest fan taste
  dislike: dislike hate avoid like preference
  health: health allergy allergic diet eat food illness condition medical sick
  belonging: own have belong pet buy family
  plan: plan intend goal upcoming future
  commitment: promise commit task todo due deadline owe responsible
  activity: activity hobby pastime do visit attend play
  decision: decide decision choose choice agree pick settle
  fact: fact mean
