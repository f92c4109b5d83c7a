# German: the patterns that find facts. docs/languages.md explains each section.
capitalises_nouns: true

terms:
  adverb: |-
    (?:(?:auch|jetzt|nun|noch|immer noch|schon|gerade|aktuell|derzeit|inzwischen|mittlerweile|übrigens|wirklich|echt|eigentlich|leider
    |sehr|total|voll|absolut|ja|doch|wieder|endlich|gestern|heute|neulich|kürzlich|letzte[ns]? \w+|seit (?:\w+ )?\w+(?= (?:in|bei|als) )) ){0,3}
  not: '(?P<not>nicht(?: mehr)?) <adverb>'
  a: eine?[nm]?
  none: (?P<not>keine?n?)
  value: (?P<value>[^,;()\[\]]{1,200})
  before_verb: (?P<value>[^,;()\[\]]{1,120}?)
  list: (?P<value>[^;()\[\]]{1,200})
  topic: (?P<topic>[\w-]{2,30})
  proper: '[^\W\d][\w-]{1,30}(?: [^\W\d][\w-]{1,30})??'
  vague: |-
    (?:es|das$|dies\w{0,2}|dich|dir|euch|dein\w{0,2}|ihn|sie|ihr|ich|wir|du|so|was|wie|wo|wenn|dass|etwas|alles|nichts|hier|da|dort
    |nicht|kein\w{0,2}|mehr|auch|davon|damit|dafür|daraus|dazu|darauf)\b
  joint: |-
    [ ](?:aber|weil|denn|da|dass|obwohl|sondern|während|ich|wir|lol|haha|bitte|danke|-+|–)(?= |$)
    |[ ]und (?:ich|wir|es|er|sie|das|dann|jetzt|bin|habe|wohne|arbeite|mag|liebe|hasse|werde)\b|[–—]|: |[ ][:;][-]?[)(dp]
    |[ ]?[\u2600-\u27bf\U0001f300-\U0001faff]
  when: |-
    (?:(?:bis|am|ab|bis zum) )?(?:<any_near_day>|<any_shift> (?:<any_unit>|<any_weekday>)|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch
    |\d\d?\.(?:\d\d?\.?\d{0,4}| <any_month>))
  noun_end: <joint>|[ ]<when>\b|[ ](?:und|oder|für|mit|bei|in|seit|als|zu|auf|sehr|gerne?|jetzt|lieber|mehr|nicht|ist|tätig|allergisch)(?= |$)
  relative: |-
    frau|mann|partner(?:in)?|freund(?:in)?|mutter|mama|vater|papa|schwester|bruder|sohn|tochter|cousine?|tante|onkel|oma|opa
    |chef(?:in)?|kolleg(?:e|in)|nachbar(?:in)?
  occupation: |-
    \w{0,20}(?:entwickler|lehrer|ingenieur|designer|manager|leiter|berater|pfleger|programmierer|forscher|student|architekt|journalist
    |professor|administrator|techniker|informatiker|mechaniker|verkäufer|erzieher|gründer|führer|redakteur|therapeut|übersetzer
    |elektriker|tischler|schreiner|bäcker|friseur|polizist|fotograf|apotheker|buchhalter|wissenschaftler|assistent|praktikant|rentner|analyst)(?:in)?
    |\w{0,20}(?:arzt|ärztin|anwalt|anwältin|koch|köchin|krankenschwester|hebamme|kaufmann|kauffrau)
  # What people own, as against what they merely have: a question, an appointment, a cold.
  ownable: |-
    \w{0,15}(?:hund|hunde|katzen?|kater|welpen?|kaninchen|hamster|pferde?|kind|kinder|sohn|söhne|tochter|töchter|bruder|brüder|schwestern?|geschwister|enkel
    |autos?|wagen|rad|räder|bike|roller|boot|haus|wohnung|garten|laptops?|notebook|rechner|computer|handy|iphone|ipad|macbook|tablet|drucker|kamera|beamer
    |monitore?|gitarre|klavier|zelt|bohrmaschine|leiter|anhänger|führerschein)\b
  event: \w{0,20}(?:meeting|termin|treffen|besprechung|feier|party|flug|prüfung|training|probe|konzert|hochzeit|abgabe)|standup|daily|retro|demo|release|launch|deadline
  coming: |-
    (?:(?:am|ab|bis) )?(?:morgen|übermorgen|heute abend|(?:nächste|kommende|diese)[nms]? \w+|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch|wochenende
    |\d\d?\.(?:\d\d?\.?| <any_month>))|im (?:<any_month>|<any_season>)|in <any_count> <any_unit>|vom \d\d?\.(?: <any_month>)? bis (?:zum )?\d\d?\.(?:\d\d?\.?| <any_month>)
  pet: hund|hündin|katze|kater|kaninchen|hamster|pferd
  diet: vegan|vegetarisch|(?:veganer|vegetarier)(?:in)?
  moment: '<coming>|heute|(?:um )?\d\d?(?::\d\d(?: uhr)?| uhr)|um (?:halb )?(?:\d\d?|<any_hour_word>)(?: uhr)?'
  # The stem of a verb, to which "ich" adds e or nothing, and "er" t.
  task: schick|schreib|mach|prüf|bring|buch|erledig|bestell|ruf|liefer|hol|kauf|koch|besorg|organisier|bezahl|überweis|frag|send|back|druck|klär
  # The verbs that rules read, as they stand beside "ich" or "wir".
  finite: (?:wohn|leb|arbeit|hab|werd|nehm|bleib|sag|lieb|hass|ess|trink|find|flieg|fahr|zieh|treff|übernehm|kümmer|<task>)en?|bin|sind|mag|mögen|kann|muss
  choose: nehmen|nutzen|benutzen|verwenden
  same_as: aka|alias|auch bekannt als|auch genannt|kurz für|ehemals

cues:
  clause: |-
    (?:[,;:()–—]|[ ]-+) *(?=(?:ich|wir|mein\w?|unser\w?|lasst? uns|nenn)\b)
    |\b(?:und|aber|denn|also|ja|nein|hallo|hi|moin|zusammen|leute|übrigens|ok|okay|danke) (?=(?:ich|wir|mein\w?|unser\w?|lasst? uns)\b)
    |\b(?:übrigens|also|ok|okay),? (?=(?:der|die|das) )
  hedge: |-
    \b(?:wenn|falls|ob|angenommen|stell dir vor|wünschte|hoffe|hoffentlich|vielleicht|eventuell|wäre|hätte|würde|sagte?|(?<!wie )(?<!wie schon )gesagt|meinte?|sagen wir(?=,)|denkt|dachte|glaubt|übersetze?|(?:beispiel|zitat)(?=:)
    |behauptet|schreibt|schrieb|erzählte?|laut|angeblich|geträumt|zum beispiel|irgendwann)\b
  retraction: '\b(?:nur spaß|kleiner scherz|war ein witz|schön wär''?s)\b|, (?:spaß|scherz)$|🙄|[ ]/s\b|, (?:sagte?|meinte?|schreibt|schrieb) \w+(?: \w+)?$'
  taken_back: '\W{1,8}(?:(?:haha|nein|nee)\W{1,3})?(?:(?:nur |kleiner |war (?:nur )?(?:ein )?)?(?:spaß|scherz|witz)|nicht|schön wär''?s)(?! ?\w)'
  negation: \b(?:nicht|nie|niemals|kein\w{0,2}|weder|kaum)\b
  clause_end: <joint>| und\b
  next_matter: ';|, (?:und|aber) '
  condition: \b(?:wenn|falls|sofern|vielleicht|eventuell|wahrscheinlich|wohl|hoffentlich|irgendwann)\b
  reported_block: '\b(?:schrieb|schreibt|sagte?|geschrieben)(?: [^\n:]{1,60})?:[ ]*\n'
  next_verb: '(?:[ ]?(?!(?:und|ich|wir|du|er|sie|es|dass)\b)[\w-]{1,30}+){0,5},?[ ](?:und|aber) (?=(?:bin|wohne|lebe|arbeite|habe|mag|liebe|hasse|werde|spiele) )'
  next_item: (?:, | und )(?=[^ ,]{1,30}(?:$|,| und ))(?!<vague>|(?:danke|bitte|aber|oder|übrigens|hasse|liebe|mag)\b)
  phrase: '[ ](?:mit|für|in|im|auf|am|über|von) '
  dangling: '(?:[ ](?:der|die|das|den|dem|<a>|zu|von|für|in|und|oder))+$'
  person_before: \b(?:hallo|hi|hey|moin|liebe[r]?|herrn?|frau|dr\.?|meine? (?:<relative>)),? $
  person_after: '[ ](?:sagte?|meinte?|schrieb|wohnt|arbeitet (?:bei|als|für)|übernimmt|kümmert sich|leitet|ist allergisch)\b'
  company_before: \b(?:arbeite[nt]? (?:jetzt )?bei|firma) $
  place_before: \b(?:(?:wohne[n]?|wohnt|lebe[n]?|lebt|sitz) in|(?:reise|flug|fahre|fliege|umzug) nach) $
  software_before: \b(?:bibliothek|framework|paket|datenbank) $
  name_before: \b(?:namens|heißt|projekt) $
  subject_after: '[ ](?:ist|war|hat|nutzt|verwendet|braucht|ersetzt|unterstützt|gehört)\b|[ ]\('
  relation_after: ',? <same_as> '
  undecided: \b(?:oder|wenn|falls|entweder)\b
  inflected: (?:ung|keit|heit)$
  alias: '[ ]\((?:<same_as> |kurz )?(?P<bracketed>[\w.+-]{2,30}(?: [\w.+-]{1,30}){0,4})\)|,? <same_as> (?P<stated>\w[\w+-]{1,30})'
  same_as: <same_as>
  and_also: ' (?:und|oder) |, '
  proposal: |-
    ^(?:ich (?:schlage vor|empfehle|würde vorschlagen),?(?: dass wir| wir)?|(?:sollen|wollen) wir|wie wäre es mit|(?:mein )?vorschlag:|lasst? uns
    |wir sollten) (?P<not>nicht )?<value>

statement_words: |-
  ich wir mein meine unser unsere mich uns ist hat bin wohne wohn wohnt lebt arbeite arbeitet heiße heisse mag liebt hasst kommt
  könnt hab habe schickt schreibt macht prüft bringt bucht erledigt bestellt ruft liefert holt kauft kocht besorgt organisiert bezahlt
  wurde lautet wird übernimmt kümmert entscheidung beschluss beschlossen liegt läuft steht beginnt bedeutet
spellings: {hab: habe, heisse: heiße, heisst: heißt, werd: werde, wohn: wohne, nen: einen, steh: stehe, geh: gehe, kümmer: kümmere,
  übernehm: übernehme, ess: esse, fahr: fahre, flieg: fliege}
rewrites:
  # The subject comes first: "Dann nehmen wir Postgres" becomes "wir nehmen Postgres", and "Pizza mag ich nicht" "ich mag Pizza nicht".
  - ['(^|, )(?:(?:ok|okay|gut|also|und|aber),? ){0,2}(?:dann|also|deshalb|deswegen|daher|außerdem|trotzdem|seit (?:\w+ )?\w+|ab sofort) (<finite>) (ich|wir) ', '\1\3 \2 ']
  - ['(^|, )(?!(?:<wh>|ich|wir|dass|weil|und|aber|oder)\b)([\w.-]{1,30}(?: [\w.-]{1,30}){0,3}?) (<finite>) (ich|wir)(?= |$)', '\1\4 \3 \2']
  - ['^(?=(?:wohne|arbeite|bin|heiße|habe) (?!ich ))', 'ich ']
pronouns: {mein: "{subject}s", meine: "{subject}s", meinen: "{subject}s", meinem: "{subject}s", meiner: "{subject}s", mich: sich, mir: sich}
accepted: {says: "Entschieden: {value}", denies: "Entschieden gegen: {value}"}
someones: "{subject}s {kin}"

shapes:
  name:
    ends: <noun_end>
    refuses: ^(?:<vague>|(?:<a>|der|die|das|mein\w*|willkommen)\b)|\d
    words: 3
    name: person
  place:
    ends: <noun_end>
    refuses: ^(?:<vague>|(?:<a>|einer|mein\w*|unser\w*|angst|frieden|hause|der (?:nähe|stadt|vergangenheit)|dem)\b|\d)
    words: 4
    name: place
  company:
    ends: <noun_end>
    refuses: ^(?:<vague>|(?:mein\w*|uns|mir|mich|nacht|regen|bedarf|geld|heute)\b|\d)
    words: 5
    name: organization/company
  thing:
    ends: <noun_end>
    refuses: ^<vague>|\b(?:dein\w*|frage|problem|idee|ahnung|fehler|bitte|gefühl|zeit|lust|moment|vorschlag)\b
    words: 5
  task:
    ends: <joint>
    refuses: ^(?:<vague>|(?:mal |es )?(?:sehen|schauen|versuchen)|müde|krank|\d+$)
    words: 16
  errand:
    ends: <joint>|[ ](?:<coming>)$
    refuses: ^(?:<vague>)$
    words: 12
  choice:
    ends: <joint>
    refuses: ^<vague>|^(?:den|die|das) (?:bus|zug|bahn|auto|aufzug|treppe)$
    words: 18
  # For a rule that lists its values itself, which may then be as plain a word as "off".
  any: {closed: true, ends: $, refuses: ^$, words: 6}
  detail:
    ends: <joint>
    refuses: ^<vague>
    words: 12

choices:
  - '(?:wechseln |migrieren )?(?:(?:bei|für|mit) (?P<topic>.+?) )?von (?P<replaces>.+?) (?:zu|auf|nach) (?P<value>.+?)(?: (?:zu )?(?:wechseln|migrieren|umsteigen))?'
  - '(?:wechseln |migrieren )?(?:zu|auf) (?P<value>.+?)(?: für (?P<topic>.+))?'
  - '(?:<choose> )?(?P<value>.+?) (?:an)?statt (?P<replaces>.+?)(?: für (?P<topic>.+?))?(?: (?:zu )?<choose>)?'
  - '(?:<choose> )?für (?P<topic>(?:d(?:ie|as|en) )?\S+) (?P<value>.+?)(?: (?:zu )?<choose>)?'
  - '(?:<choose> )?(?P<value>.+?)(?: für (?P<topic>.+?))?(?: (?:zu )?<choose>)?'

statements:
  - opening: |-
      (?:(?P<who>ich|wir)|(?:meine? (?P<kin><relative>)|@?(?P<other><proper>))(?= (?:ist|hat|wohnt|lebt|arbeitet|mag|liebt|hasst|kommt|wird|übernimmt|kümmert|<task>t) ))[ ]
    rules:
      - kind: home
        match: (?:wohn|leb)(?:en?|t) <adverb>(?:mit (?:mein\w{0,2} )?\w+ |allein )?<not>?in <value>
        shape: place
        others: true
        says: "{subject} wohnt in {value}"
        denies: "{subject} wohnt nicht in {value}"
      - kind: home
        match: (?:bin|sind|ist) <adverb>(?:von [\w-]+ )?nach <before_verb> (?:um)?gezogen
        shape: place
        others: true
        says: "{subject} wohnt in {value}"
      - kind: home
        match: haben? (?P<not>früher|mal|damals|lange) (?:mal )?in <before_verb> (?:gewohnt|gelebt)
        shape: place
        denies: "{subject} hat früher in {value} gewohnt"
      - kind: role
        match: bin von beruf <value>
        shape: thing
        says: "{subject} ist {value}"
      - kind: fact
        slot: origin
        match: (?:komm(?:en?|t)|stamm(?:en?|t)|bin) (?:ursprünglich )?aus <value>
        shape: place
        others: true
        says: "{subject} kommt aus {value}"
      - kind: role
        match: arbeite[nt]? <adverb><not>?(?:bei (?:[\w&.-]+ ){1,4})?als <value>
        shape: thing
        others: true
        also: true
        says: "{subject} arbeitet als {value}"
        denies: "{subject} arbeitet nicht als {value}"
      - kind: role
        match: (?:bin|ist) <adverb>(?:(?:<none>|eine?|der|die|euer|eure) )?(?:neuer? )?(?P<value><occupation>)\b
        shape: detail
        others: true
        also: true
        says: "{subject} ist {value}"
        denies: "{subject} ist nicht {value}"
      - kind: employer
        match: (?:arbeite[nt]? <adverb><not>?(?:als (?:[\w-]+ ){1,3})?(?:bei|für)|(?:bin|ist) <adverb><occupation> bei) <value>
        shape: company
        others: true
        says: "{subject} arbeitet bei {value}"
        denies: "{subject} arbeitet nicht bei {value}"
      - kind: employer
        match: |-
          (?:habe <adverb>bei <before_verb> angefangen$|(?:bin|habe) <adverb>zu <before_verb> gewechselt|fange (?:<coming> )?bei <before_verb> an$
          |habe <adverb>eine?n? (?:neuen? )?(?:job|stelle) bei <value>)
        shape: company
        says: "{subject} arbeitet bei {value}"
      - kind: employer
        match: habe <adverb>bei <before_verb> (?P<not>gekündigt|aufgehört)
        shape: company
        denies: "{subject} arbeitet nicht mehr bei {value}"
      - kind: employer
        match: bin (?P<not>nicht mehr) bei <value>
        shape: company
        capital: true
        denies: "{subject} ist nicht mehr bei {value}"
      # Every noun has a capital, so it takes a greeting to tell "ich bin Lena" from "ich bin Schuld".
      - kind: name
        match: bin (?!<occupation>\b)(?P<value>\w{2,12})(?=$|,| und | aus )
        needs: ^(?:hallo|hi|hey|moin|servus|guten \w+)\b
        shape: name
        of: ich
        capital: true
        says: "{subject} heißt {value}"
      - kind: fact
        slot: marriage
        match: (?:bin|ist) <adverb>(?P<value>verheiratet|verlobt|geschieden|verwitwet)\b
        shape: any
        others: true
        says: "{subject} ist {value}"
      - kind: health
        slot: health:diet
        match: (?:bin|ist|lebe|esse|ernähre mich) <adverb>(?:<not>|<none> )?(?P<value><diet>)\b
        shape: detail
        others: true
        says: "{subject} ist {value}"
        denies: "{subject} ist nicht {value}"
      - kind: health
        match: (?:sitze|sitzt) im (?P<value>rollstuhl)
        shape: any
        says: "{subject} sitzt im {value}"
      - kind: name
        match: heiße <adverb><value>
        shape: name
        says: "{subject} heißt {value}"
      - kind: name
        match: bin (?:der|die) (?!<occupation>|(?:neue|erste|letzte|nächste|einzige|beste|chef|boss|meinung|ansicht|letzten?|\w+ung)\b)(?P<value>\w{2,12})$
        shape: name
        of: ich
        capital: true
        says: "{subject} heißt {value}"
      - kind: fact
        slot: age
        match: 'bin (?P<value>\d\d)(?: jahre alt|$)'
        shape: detail
        says: "{subject} ist {value} Jahre alt"
      - kind: health
        match: (?:bin|ist) <adverb><not>?(?:allergisch (?:gegen|auf) <list>|(?:gegen|auf) <before_verb> allergisch)|(?:habe|hat) eine allergie gegen <list>
        shape: thing
        others: true
        says: "{subject} ist allergisch gegen {value}"
        denies: "{subject} ist nicht allergisch gegen {value}"
      - kind: health
        match: (?:habe|hat|leide an|leide unter) <adverb>(?:(?:<none>|einer?) )?(?P<value>[\w-]{2,30}(?:allergie|intoleranz|unverträglichkeit)|asthma|diabetes|migräne|epilepsie|zöliakie|heuschnupfen|adhs)\b
        shape: detail
        others: true
        says: "{subject} hat {value}"
        denies: "{subject} hat {value} nicht"
      - kind: health
        match: (?:bin|ist) <adverb>(?:<not>|<none> )?(?P<value>diabetiker(?:in)?|schwanger|laktoseintolerant|farbenblind|gehörlos)\b
        shape: detail
        others: true
        says: "{subject} ist {value}"
        denies: "{subject} ist nicht {value}"
      - kind: health
        match: (?:esse|trinke|vertrage) <adverb>keine?n? <list>|(?:darf|kann) keine?n? <before_verb> (?:mehr )?(?:essen|trinken)
        shape: thing
        says: "{subject} verzichtet auf {value}"
      - kind: health
        match: habe mir <adverb>(?P<article>den|das|die) (?P<value>\w{2,20}) (?P<verb>gebrochen|verstaucht|gezerrt|verletzt)\b
        shape: detail
        says: "{subject} hat sich {article} {value} {verb}"
      - kind: dislike
        match: (?:esse|trinke|höre|lese) nicht (?:so )?gerne? <list>
        shape: thing
        says: "{subject} mag {value} nicht"
      - kind: dislike
        match: |-
          (?:(?:mag|mögen) <adverb>(?:keine?n? <list>|<before_verb> (?:gar |überhaupt )?nicht\b)|hass(?:en?|t) <list>|kann <before_verb> nicht (?:leiden|ausstehen)
          |bin kein (?:großer )?fan von <list>|finde <before_verb> <adverb>(?:eklig|ekelhaft|furchtbar|schrecklich)$)
        shape: thing
        others: true
        says: "{subject} mag {value} nicht"
      - kind: like
        match: |-
          (?![^,]{0,200}\bnicht\b)(?:(?:mag|mögen|lieb(?:en?|t)|bevorzuge|stehe <adverb>(?:voll )?auf(?! de[mr] )|(?:esse|trinke|höre|lese|spiele|gehe|fahre|koche|schaue) <adverb>(?:gerne?|lieber|am liebsten)
          |bin (?:ein )?(?:großer )?fan von|interessiere mich für) <adverb>(?:gerne? )?<list>)
        shape: thing
        others: true
        says: "{subject} mag {value}"
      - kind: like
        match: finde (?!d(?:as|ie|en) )<before_verb> <adverb>(?:super|toll|klasse|großartig|lecker)$
        shape: thing
        says: "{subject} mag {value}"
      - kind: like
        match: (?!(?:helf|komm|mach|nehm|möcht|les|ess|fahr|lauf|schlaf|seh|sprech|\w{1,20}[td])e )(?P<value>\w{3,20})e <adverb>gerne?$
        of: ich
        shape: any
        says: "{subject} {value}t gern"
      - kind: decision
        match: haben? (?:uns |mich )?<adverb>(?:für|auf|(?P<not>gegen)) <before_verb> (?:entschieden|geeinigt)
        shape: choice
        says: "{subject} hat sich für {value} entschieden"
        denies: "{subject} hat sich gegen {value} entschieden"
      - kind: decision
        match: haben? (?:uns |mich )?<adverb>(?:entschieden|beschlossen|vereinbart|geeinigt)[,:]? (?:dass wir |wir )?<value>
        shape: choice
        says: "{subject} hat entschieden: {value}"
      - kind: decision
        match: |-
          (?:(?:nehmen(?! an\b| uns\b)|verwenden|nutzen|setzen auf|bleiben bei(?! (?:mir|uns|oma|opa)\b)) (?:ab jetzt |künftig )?<adverb>|(?=wechseln |migrieren )
          |(?:machen|sagen) (?:es |das )?(?=<moment>(?: <moment>)?$))<value>
        shape: choice
        of: wir
        says: "{subject} hat entschieden: {value}"
      - kind: decision
        match: steigen <adverb>(?=(?:von [^,]{1,60} )?auf )<before_verb> um$
        shape: choice
        of: wir
        says: "{subject} hat entschieden: Umstieg {value}"
      - kind: decision
        match: treffen uns (?=<moment>)<value>
        shape: choice
        of: wir
        says: "{subject} hat entschieden: Treffen {value}"
      - kind: commitment
        match: (?:kümmere mich|kümmert sich) (?:<when> )?um <value>
        shape: task
        others: true
        says: "{subject} kümmert sich um {value}"
      - kind: commitment
        match: (?:übernehme|übernimmt) (?:<when> )?<value>
        shape: task
        others: true
        says: "{subject} übernimmt {value}"
      - kind: commitment
        match: (?:werde|wird) (?:<when> )?(?P<value>[^,;()]{1,160}(?:en|ern|eln))(?=$|[,;])
        shape: task
        says: "{subject} wird {value}"
      - kind: commitment
        match: (?P<verb><task>)[et]? (?=[^,;]{0,120}(?:<coming>| mit$))(?:dir |euch )?(?:<coming> )?(?:dir |euch )?(?!(?:mir|mich|sich|frei|urlaub)\b)<value>
        shape: errand
        others: true
        says: "{subject} {verb}t {value}"
      - kind: commitment
        match: kann <coming> (?P<value>[^,;()]{1,120} \w{0,8}<task>e?n)$
        shape: task
        says: "{subject} kann {value}"
      - kind: plan
        match: muss (?=bis )<coming> (?P<value>[^,;()]{1,120}(?:en|ern|eln))$
        shape: task
        says: "{subject} muss {value}"
      - kind: plan
        match: (?:planen?|haben? vor),? <value>
        shape: task
        says: "{subject} plant: {value}"
      - kind: plan
        match: (?P<verb>flieg|zieh|reis|fahr)en? <coming> nach <value>
        shape: place
        says: "{subject} plant: nach {value} {verb}en"
      - kind: plan
        match: (?:bin|sind|ist) <coming> (?P<value>im (?:urlaub|homeoffice)|weg|unterwegs|außer haus|in [\w-]{3,30})$
        shape: detail
        others: true
        says: "{subject} wird {value} sein"
      - kind: plan
        match: (?:haben?|hat) <coming> (?:um \S+ (?:uhr )?)?(?P<value><a> <event>|frei|urlaub)$
        shape: detail
        others: true
        says: "{subject} hat demnächst {value}"
      - kind: belonging
        slot: belonging:geburtstag
        match: (?:habe|hat) (?P<value>am \d\d?\.(?:\d\d?\.?| <any_month>)) geburtstag
        shape: detail
        others: true
        says: "{subject} hat {value} Geburtstag"
      - kind: belonging
        slot: "belonging:{topic} {value}"
        match: |-
          (?:haben?|hat) <adverb>(?P<article><a>) (?:\w+ )?(?P<topic><pet>|sohn|tochter)(?: namens|, (?:er|sie|es|der|die) heißt) <value>
        shape: name
        others: true
        says: "{subject} hat {article} {topic} namens {value}"
      - kind: belonging
        match: |-
          haben? <adverb>(?P<not>(?P<article>keine?n?)) (?P<value><ownable>)(?: mehr)?$
        shape: any
        denies: "{subject} hat {article} {value}"
      - kind: belonging
        match: haben? <adverb>(?:mein|unser)e?n? (?P<value><ownable>) (?P<not>(?P<verb>verkauft|verschenkt))
        shape: any
        denies: "{subject} hat {verb}: {value}"
      - kind: belonging
        match: |-
          fahren? <adverb>(?P<article>einen) (?P<value>[\w-]{2,20}(?: [\w-]{1,20})?)$
        shape: thing
        says: "{subject} fährt {article} {value}"
      - kind: activity
        match: spreche <adverb>(?:fließend |etwas |gut )?(?=\w+isch\b|deutsch\b)<list>
        shape: thing
        says: "{subject} spricht {value}"
      - kind: belonging
        match: (?:haben?|hat|besitzen?) <adverb>(?P<article><a>|zwei|drei|vier|\d) (?![^,]{0,100} (?:ge\w+(?:t|en)|\w+iert|ver\w+(?:t|en))\b)(?=(?:\w+ ){0,2}<ownable>)<value>
        shape: thing
        others: true
        says: "{subject} hat {article} {value}"
      - kind: belonging
        match: haben? (?:mir |uns )?<adverb>(?P<article><a>) <before_verb> (?:gekauft|adoptiert|zugelegt)$
        shape: thing
        says: "{subject} hat {article} {value}"
      - kind: activity
        match: (?P<verb>spiel|lern|studier|trainier)e <adverb><value>
        shape: thing
        says: "{subject} {verb}t {value}"

  - opening: (?:meine?|unsere?)[ ]
    rules:
      - kind: name
        match: name ist <value>
        shape: name
        says: "{subject} heißt {value}"
      - kind: employer
        match: arbeitgeber ist <adverb><value>
        shape: company
        says: "{subject} arbeitet bei {value}"
      - kind: like
        slot: "favourite:{topic}"
        match: (?P<topic>lieblings\w+) ist <adverb><value>
        shape: detail
        says: "{subject}s {topic} ist {value}"
      - kind: belonging
        slot: "belonging:{topic} {value}"
        match: (?P<topic><pet>|sohn|tochter|bruder|schwester) heißt <value>
        shape: name
        says: "{subject}s {topic} heißt {value}"
      - kind: like
        match: (?:lieblings\w+|hobbys?) (?:ist|sind) <list>
        shape: thing
        says: "{subject} mag {value}"
      - kind: belonging
        match: <topic> heißt <value>
        shape: name
        says: "{subject}s {topic} heißt {value}"
      - kind: belonging
        match: (?!problem|frage|punkt)<topic> (?P<verb>ist|sind) <value>
        shape: detail
        concrete: true
        says: "{subject}s {topic} {verb} {value}"

  - opening: (?!(?:ich|wir) )
    rules:
      - kind: name
        match: nenn(?:t|e)? mich (?:einfach |bitte )?<value>|(?:ihr könnt|du kannst) mich (?:einfach |gerne? )?<before_verb> nennen
        shape: name
        says: "{subject} heißt {value}"
      - kind: decision
        match: (?:lasst? uns (?=[^,]{1,120} (?:<choose>|wechseln)$)|(?:entscheidung|beschluss|beschlossen):[ ](?:wir )?)<value>
        shape: choice
        says: "{subject} hat entschieden: {value}"
      # However it is put, an event has one time.
      - kind: fact
        slot: "fact:when"
        match: '(?P<article>der|die|das) (?P<thing><event>) (?:(?:ist|beginnt) (?:jetzt )?(?P<value><moment>(?: <moment>)?)$|(?:ist|wurde|wird) auf (?P<value><moment>(?: <moment>)?) verschoben)'
        shape: detail
        says: "{article} {thing} ist {value}"
      - kind: fact
        slot: "fact:is"
        match: |-
          (?P<article>das) (?P<thing>[\w-]{0,20}(?:passwort|kennwort)) (?:ist|lautet) (?:jetzt )?
          (?!(?:ge\w+|\w+(?:ig|lich|bar|iert)|falsch|richtig|korrekt|abgelaufen|neu|alt|weg|leer|sicher|unsicher|schwach|lang|kurz|gleich|anders|unbekannt|okay)$)(?P<value>[\w-]{4,40})$
        shape: detail
        says: "{article} {thing} ist {value}"
      - kind: fact
        slot: "fact:{verb}"
        match: (?P<article>der|die|das) (?P<thing>[\w-]{0,20}(?:schlüssel|pass|ladekabel|fernbedienung)) (?P<verb>(?:ist|liegt|hängt) (?:im|in|auf|unter|hinter)) <value>
        shape: detail
        says: "{article} {thing} {verb} {value}"
      - kind: fact
        slot: "fact:{verb}"
        match: (?P<article>der|die|das) (?P<thing>(?!problem|frage|wetter)[\w-]{3,40}) (?P<verb>(?:ist|liegt|läuft|steht|beginnt) (?:im|in|am|um|auf|unter)|(?:ist|lautet|beträgt)(?= \d)) <value>
        shape: detail
        concrete: true
        says: "{article} {thing} {verb} {value}"
      - kind: fact
        match: (?P<named>[\w+#.`-]{2,40}) (?P<verb>ist eine?|bedeutet|steht für) <value>
        shape: detail
        says: "{named} {verb} {value}"

relations:
  works_at: ' arbeitet (?:jetzt )?(?:bei|für) '
  lives_in: ' (?:wohnt|lebt) (?:jetzt )?in '
  located_in: ' (?:liegt|sitzt|hat seinen sitz) in '
  part_of: ' (?:ist (?:ein )?teil von|gehört zu[mr]?) '
  depends_on: ' (?:braucht|benötigt|basiert auf|läuft auf) '
  uses: ' (?:nutzt|verwendet|benutzt) '
  supports: ' unterstützt '
  replaces: ' ersetzt '
  manages: ' leitet '

name_openings: [neue]
name_endings:
  organization/company: gmbh ag kg se labs
  organization/school: universität hochschule
  place: straße platz allee

topics:
  name: name heißen heißt spitzname
  role: beruf job rolle arbeiten position
  employer: arbeiten arbeitet job arbeitgeber firma
  home: wohnen wohnt leben lebt wohnort stadt adresse umziehen
  like: mögen mag lieben gern gerne liebsten hobby interesse
  dislike: hassen mögen mag abneigung
  health: gesundheit allergie allergisch essen ernährung krank vertragen
  belonging: besitzen gehören haustier kaufen familie
  plan: plan planen vorhaben ziel
  commitment: versprechen zusage aufgabe frist fällig zuständig übernehmen
  activity: hobby freizeit machen besuchen spielen
  decision: entscheiden entscheidung beschluss beschließen wählen einigen
  fact: bedeuten
