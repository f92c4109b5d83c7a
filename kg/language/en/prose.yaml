# How documents name things and relate them. Patterns read lower case, and `<name>` stands for one of `terms`.
# In a sentence's outline each name is one capital: P a person, O an organisation, L a place, T a technology, N any other.
prose:
  words:
    # Lower-case words inside a name.
    particles: van von de der den del della da di du la le ter ten bin ibn al el dos das y voor für des pour
    # They are no part of the name after them, and make it a person's.
    titles: >-
      mr mrs ms miss dr prof professor sir dame lord lady rev reverend father saint president chancellor minister senator
      governor mayor judge justice captain colonel admiral king queen prince princess pope bishop ceo cto cfo coo chair
      chairman chairwoman director leader secretary treasurer founder manager officer councillor coach
      lieutenant sergeant commander
    # A full stop after one ends no sentence.
    abbreviations: mr mrs ms dr prof st mt rev jr sr inc corp co ltd bros vs cf e.g i.e al approx ca no fig vol dept univ
    legal_forms: inc incorporated corp corporation co company ltd limited llc llp gmbh ag plc bv ab oy sa pty
    # After one of these, a name goes on over "of" or "for".
    continued: >-
      university college school institute academy corporation foundation association society council agency ministry
      department bureau office bank museum library center centre laboratory organization organisation federation union
      league board committee commission court church house faculty republic kingdom states gulf bay isle sea cape
      strait treaty battle gallery hall order
    # With the number after it, each names a standard.
    numbered: rfc pep iso ieee ecma jsr bs din fips
    # These open a sentence or a title, and never a name.
    openers: >-
      according add although among ask available based browse call check choose click compare configure consider contact
      copy copyright create currently download due edit email enable every except export find follow given however import include
      install later learn let like meet note now once originally please plus previously read recent remove require requires run see
      select send set several since start thanks today try type unless unlike update upgrade use various via view visit
      welcome whereas whether without write yet
    # A word with one of these endings is taken for an ordinary one.
    ordinary_endings: tion tions sion sions ment ments ness ity ities ously ally ized ised izing ising able ible ful less ology ical ional ator ators
    # Each ending of an ordinary word's other forms, and what stands in its place in the base form.
    inflections: 's/ es/ ies/y ed/ ed/e ied/y ing/ ing/e ly/ ily/y ly/le er/ er/e ers/ ers/e ier/y est/ ance/ ence/ ive/ ive/e al/'
    prefixes: un re pre non sub multi auto de dis mis over under inter
    # So is one with these, if it opens a sentence.
    opening_endings: s ing ed ly ance ence ency ancy ism ship ive ous ic ate ure ory ary age er or ize ise ify al
    # Ordinary words that are also surnames.
    surnames: >-
      baker ball banks bell best bird bishop black bond brand bridges brown bush butler carrier chase child church cook cross day
      driver farmer field fields fisher foster freeman gates gold golden grant gray green grey hall hand head hill hope house hunt
      hunter jobs joy key king lake lane law little long love low marsh may miller moon moore page park parker pike porter
      potter powers price rice rich rivers rose sharp short singer small snow spring steel stone strong swift taylor turner
      walker wall ward waters weaver wells west white winter wise wolf wood woods young
    # A title leaves these in lower case.
    small_words: a an the of and or to for in on at by with as vs
    # Without an article before them, these still describe the name that follows.
    bare_nouns: company startup start-up firm manufacturer retailer publisher
    # After a company's name these stay outside it, where other acronyms make the name of a product.
    interfaces: api apis sdk cli faq url urls id cpu cpus gpu gpus
    # Licences that go by the name of something else.
    licences: mit bsd apache
    domains: js org com net io ai
    personal_pronouns: he she
    # Only an organisation is spoken of in the plural.
    plural_pronouns: they

  # With these around it, a title and the definition below it make a sentence.
  definition: {before: 'called ', after: ' is '}
  # What a note below a heading lacks between that name and itself, by the cue that it matches.
  omitted: {definition: ' is ', participle_first: ' is ', noun_first: ' is the ', verb_only: ' '}

  # A name that ends in one of these words has that type, as has one in which "of" or "for" follows the word.
  heads:
    organization/company: >-
      inc incorporated corp corporation co company ltd limited llc llp gmbh ag plc bv ab oy pty labs laboratories bank
      airlines airways motors industries holdings pharmaceuticals ventures partners
    organization/school: university college school academy polytechnic
    organization: >-
      foundation association society council agency ministry department bureau consortium committee commission alliance
      federation organization organisation laboratory museum hospital orchestra club party parliament army navy
      administration authority institute centre center observatory
    place: >-
      street avenue boulevard city island islands isle lake river mountains canyon valley beach bay county province
      ocean sea gulf airport republic kingdom
    event: conference festival summit olympics symposium congress war championship exhibition
    work: license licence act treaty prize award medal journal magazine
  # The same, if the name also holds a word that is not an ordinary one.
  weak_heads:
    organization/company: >-
      systems software services technologies group press networks communications electronics instruments studios solutions
      consulting robotics logistics entertainment publishing computing research capital media energy foods
    organization: project team union trust fund board lab initiative force league
    place: road park square hill hills bridge harbour harbor station
    technology/system: linux os unix bsd
    technology/standard: protocol format
    technology/software: server studio toolkit framework engine compiler
    work: manual guide handbook guidelines manifesto
  # A name that begins with one has that type.
  leads:
    organization: stichting institut instituto istituto fundación fondation stiftung centrum verein
    organization/school: universität université universidad università universiteit universidade école hochschule
    place: mount lake fort port cape san santa los las

  # The nouns that say what a name stands for: "Acme, a Dutch company", "the language Rust".
  descriptors:
    person: >-
      person man woman programmer developer engineer scientist mathematician physicist chemist biologist economist
      historian philosopher linguist researcher professor student teacher author writer novelist poet journalist
      artist painter composer musician singer actor actress architect designer inventor entrepreneur businessman
      businesswoman politician lawyer physician doctor nurse founder co-founder cofounder president chairman chairwoman
      director leader maintainer colleague employee hacker consultant analyst spokesman spokeswoman spokesperson ceo cto
      cfo treasurer secretary wife husband son daughter brother sister mother father friend
    organization/company: >-
      company corporation firm startup start-up manufacturer maker vendor supplier retailer publisher bank airline
      subsidiary conglomerate business consultancy insurer
    organization/school: university college school
    organization: >-
      organization organisation foundation association society charity nonprofit non-profit agency institute institution
      consortium committee council body laboratory club cooperative museum hospital
    place/city: city town village capital suburb municipality
    place: country region province county island river lake mountain district
    event: conference festival tournament exhibition
    work: book novel film movie album song magazine newspaper journal licence license
    technology/language: language dialect
    technology/database: database dbms rdbms
    technology/system: kernel os
    technology/standard: protocol standard specification format encoding
    technology/hardware: computer processor microprocessor chip minicomputer mainframe microcomputer workstation
    technology/service: service website
    technology/software: >-
      software program application app library framework toolkit tool utility package module plugin compiler interpreter
      assembler debugger editor browser server client engine shell daemon driver runtime
    technology: system platform technology algorithm interface api implementation environment distribution

  terms:
    name: '[POLTN]'
    preposition: |-
      of|in|on|at|by|for|from|to|with|without|within|into|onto|over|under|through|throughout|during|between|among|after|before
      |since|until|around|about|across|against|as|via|near|per|like|unlike|than|circa|alongside|outside|inside|upon|behind
    linker: and|or|but|nor|that|which|who|whom|whose|where|when|while|whereas|because|although|though|if|unless|whether|so|then|yet
    be: is|are|was|were|be|been|being|remains|became|becomes?
    modal: will|would|can|could|may|might|must|shall|should|cannot|won't|can't
    negation: not|never|no|neither|nor|[a-z]+n't
    adverb: |-
      also|now|still|then|later|first|once|already|always|often|only|just|again|both|all|itself|himself|herself|since|long|soon|today
      |thus|therefore|in turn|in part|for example|(?!family|assembly|supply|apply|rely|early|july)[a-z]{2,20}ly
    auxiliary: <be>|<modal>|has|have|had|does|do|did
    determiner: the|an?|its|his|her|their|our|both
    pronoun: it|he|she|they|we|you|i|this|these|those|there|them|one
    closed: <preposition>|<linker>|<auxiliary>|<determiner>|<pronoun>|<negation>|all|any|some|each|other|such|many|most|more|including|using
    # A word that may stand between an article and its noun.
    modifier: (?!<closed>[ ,.])(?:<name>-)?[a-z0-9][a-z0-9/+'-]{0,30}
    # What may follow a name without naming another thing: "the Redis database".
    class: |-
      (?:programming|scripting|operating|web|build|version|control|window|windowing|file|text|template|templating|database|markup|query
      |search|storage|message|package|software|open-source|network|research|standard|cloud|key-value|desktop|graphics|mail|instruction|data)
    sort: |-
      languages?|systems?|librar(?:y|ies)|frameworks?|toolkits?|tools?|packages?|modules?|programs?|utility|applications?|databases?
      |servers?|engines?|kernels?|protocols?|formats?|standards?|specifications?|platforms?|projects?|compilers?|interpreter|editor
      |browser|shell|algorithm|architectures?|processors?|microprocessor|computers?|distributions?|company|corporation|group|team
      |services?|software|licen[cs]e|class|function|method|command|api|interface|encoding|broker|manager|cluster|family|series|suite|area|region
      |code|codebase|source code|sources|store|client|runtime|toolchain|division|brand|chip|bus|environment|stack|machines?|workstations?|model|daemon|dialect|line|range
    described: |-
      (?:(?: <class>){0,2} <sort>)?
    phrase: (?:<determiner> )?(?:<name>'s )?(?:<modifier> ){0,3}?(?:[ON] (?:<job>|<role>) (?=P))?<name><described>
    separator: ',? (?:and|or|&|as well as|along with|together with) |, '
    affiliation: |-
      (?<=P) (?:of|at|from) (?:the )?<name>|(?<=O) (?:of|in|at) (?:the )?[LO]
    subjects: <phrase><affiliation>?(?:(?:, <phrase>){0,6},? (?:and|together with|along with) <phrase><affiliation>?)?
    general: (?:the|this) (?:<class> )?(?:company|firm|organi[sz]ation|foundation|university|project|language|library|framework|program|software|tool|package|system|protocol|city|town|service|module|(?:original|first) version)
    subject: |-
      (?:<determiner> (?:<modifier> ){0,3}?<modifier>(?: <name>)?, (?=<name>,)|(?:(?:many|some|most|several|other) )?(?:<modifier> ){0,3}?<modifier>,? (?:such as|including|like) )?(?P<names><subjects>)(?:,(?= <verb> ))?|(?P<pronoun>it|he|she|they)|(?P<general><general>)
    aside: ', (?!and |but )[^,;:]{1,120}(?:, (?!and |but )[^,;:]{1,30}){0,2}?,| [-–—]{1,2} [^–—]{1,100} [-–—]{1,2}'
    opening: |-
      (?:(?:<preposition>|<adverb>|when|while|although|though|because|however|meanwhile|together|[a-z]+(?:ed|ing)|born|built|written|known|an?(?=[^,]{1,60}, P))\b[^,;:]{0,120}?, (?:\d{4}, )?){0,3}
      (?:(?:in|since|by|around|from|on) (?:[a-z0-9]+ ){0,3}?\d{4}s? |(?:in|under|by|at) (?:the )?[a-z]+ (?=<name>)|<adverb> |but |and |however )?
    verb: <auxiliary>|[a-z]{2,20}(?:ed|(?<![su'])s)|wrote|built|made|led|ran|began|took|bought|sold|left|won|grew|came|went|found|met|taught|gave|spent|said|use|support|maintain|own|develop|run|compete|require|depend|work
    # When, where and how, between a participle and the word that leads to its object.
    when: |-
      (?: and(?: <adverb>)? (?:[a-z]+ed|built|written|sold))?
      (?:,? (?:<adverb>|(?:in|on|at|around|during|between|from|since|circa|about|for|as|under|until|to(?= \d))
      (?: (?!by |<linker> |<auxiliary> )[\w'/-]{1,30}| and(?= \d| [OL]\b)|,(?= \d| L)){1,8}?)){0,3}?,?
    date: \d|(?:the )?(?:early|late|mid)\b|the \d|(?:january|february|march|april|may|june|july|august|september|october|november|december)\b
    role: |-
      ceo|cto|cfo|coo|president|chair(?:man|woman)?|director|head|leader|chief executive(?: officer)?|manager|dean|editor-in-chief
    job: |-
      employee|engineer|developer|programmer|researcher|scientist|professor|lecturer|fellow|analyst|designer|architect|consultant
      |officer|executive|spokes(?:man|woman|person)|treasurer|secretary|editor|teacher|economist|mathematician|physicist|intern|vice[ -]president
      |journalist|reporter|volunteer|lawyer|nurse|doctor|accountant

  cues:
    # Around a name.
    named_before: |-
      \b(?:called|named|known as|dubbed|renamed(?: to| as)?|codenamed|nicknamed),? ["“']?$
    determiner_before: \b(?:the|an?|this|that|these|those|any|each|every|such|your|our|its|their|no|all|of) ["“]?$
    employer_before: \b(?:at|by|joined) (?:the )?$
    indefinite_before: \ban? $
    # Notes below a heading leave out their subject: "Derived from T.", "Successor to T.", "Runs on T."
    participle_first: '(?:<adverb> )?(?:[a-z]{2,20}ed|written|built)(?: <adverb>)? (?:by|in|from|on|at|for|under)\b'
    noun_first: '(?:<modifier> )?(?:<job>|<role>|successor|descendant|extension|dialect|part|subset|superset|variant) (?:to|of)\b'
    verb_only: '(?:runs|ran|uses|requires|supports|depends|replaces|implements|extends)\b'
    fragment: (?!.*\b<auxiliary>\b)
    bracketed_aside: '(?:an?|which|who|now|(?:<adverb> )?by|[a-z]+ed|written|built)[ ]'
    definition: '(?:an?|the|one of the|<name>''s) (?!(?:(?! (?:which|that|who) )[^,.;])*?\b<auxiliary>\b)'
    # Signals, error codes and their like, as they are written.
    constant: SIG[A-Z]{3,5}|E(?:NO|IN|BAD|IS|ADDR|CONN)[A-Z]{2,}|[A-Z]\d{1,2}|F{2}[0-9A-F]{2,}|[KMGT]iB
    # A variable, which begins in lower case. iPhone and macOS do so too.
    variable: '(?![ie][A-Z][a-z]+$)[a-z]+[A-Z][a-z]\w*'
    locative_before: \b(?:in|at|near|to|from) $
    definite_before: \bthe $
    agent_before: \b(?:by|thanks to|according to|said|says|named (?:after|for)|with|married) $
    person_after: |-
      ,? (?:who|died|was born|is married|married|graduated|studied|resigned|works (?:at|for)|worked (?:at|for)|et al)\b| \((?:born |b\. )|,? (?:and )?(?:his|her) (?:colleagues?|students?|team|wife|husband)\b
    # Companies do these too, so they count only for a name that is spelled like a person's.
    agent_after: ',? (?:said|says|wrote|writes|told|explained|argued|retired|lives|lived|joined|contributed|suggested|became|started|founded|created|invented|designed)\b'
    licence: licen[cs]
    defined_term: '["“]([A-Z][\w ]{1,40})["”](?: \([^()]{1,30}\))? (?:shall )?(?:means?|refers to)\b'
    # "in Reston, Virginia"
    before_region: \b(?:in|of|at|near|from) $
    ticket_before: \b(?:issue|ticket|bug|task|fixes|closes)s?:? $
    singular_after: '[ ](?:is|was|has)\b'
    no_person_before: |-
      's $|\b(?:the|an?|in|on|into|using|uses|called|named|under|via|like|near|as) ["“]?$
    place_before: \b(?:(?:born|lives?|lived|living|located|headquartered|situated|held|died|offices?|grew up) in|(?:city|town|village|province|county|island) of|(?:north|south|east|west) of) $
    described_before: \b(?:(?:the|an?|its|his|her|their|our) (?:<modifier> ){0,3}?(?P<noun>[a-z-]+)(?:,? (?:called|named|known as))?|(?P<bare>[a-z-]+)) ["“]?$
    described_after: |-
      (?: \([^()]{1,60}\))?(?:,| is| was| is now| remains) (?:an?|the) (?P<phrase>(?:(?:<modifier>,?|and) ){0,7}?[a-z-]+)
      (?=$|[.;:)]|,(?! <modifier>)| \(| (?:<preposition>|<linker>|<adverb>|[a-z]+ed|written|built|made|known|using)\b)
    class_after: '[ ](?:programming |scripting |web |operating )?(?P<noun>language|framework|protocol|library|toolkit|(?<=operating )system)\b'
    # A word that opens a sentence is a name if one of these follows.
    subject_after: |-
      (?: \([^()]{1,60}\))?(?:,? (?:is|was) (?:an?|the|part of|one of the)[ ]|, (?:an?|the|which|who|(?:<adverb> )?(?:[a-z]+ed|written|built) (?:by|in|at|on)|(?:<adverb> )?(?:called|named|known))[ ]| (?:<adverb> )?(?:(?:is|was|has been) (?:<adverb> )?
      (?:created|developed|founded|written|built|designed|invented|acquired|based|located|headquartered|born|maintained|owned|released|named|licensed)
      |uses|depends on|relies on|requires|runs on|competes|competed|replaces|replaced|supports|provides|acquired|bought|owns|founded|created|developed|wrote|maintains|works (?:at|for)|integrates with)\b)
    # For a word that has none of the `opening_endings`, any verb will do.
    verb_after: |-
      (?:'s [a-z]| \d+\.\d| (?:ceo|cto|cfo|president|founder)\b|(?: \([^()]{1,60}\))? (?:<adverb> )?(?:is|was|has|had|can|will|does|(?:allow|offer|let|make|include|work|run|aim|implement|contain|come|need|take|support)s|[a-z]{3,20}ed (?:an?|the|its|in|that|to))\b)
    # An ordinary word is a name if one of these follows, or if one of the next comes before it.
    named_after: |-
      (?: \([^()]{1,60}\))? (?:(?:is|was|has been) (?:<adverb> )?(?:founded|invented|acquired|headquartered|born|written in|developed (?:by|at)|based in|owned by|maintained by)
      |competes with|acquired|works at|is an? (?:(?:<modifier>,?|and) ){0,5}(?:company|startup|framework|library|language|database|toolkit|editor|browser|service)\b)
    object_before: |-
      \b(?:competes? with|depends on|built on(?: top of)?|written in|acquired|acquired by|works at|fork of|successor (?:to|of)|alternative to|replaced by|uses) $
    # The label of a part of the document: "Appendix B", "see Getting Started".
    reference_before: \b(?:section|chapter|appendix|figure|table|page|tab|menu|button|option|click|press|select|choose)s? ["“]?$
    bracketed: '[ ]\(([\w.&-]{2,12})[),;]'
    # The languages whose name is one letter, which stands between < and >.
    letter: |-
      (?:\b(?:in|of|to|from|with|and|or|like|than|uses|on|by|for|ansi|standard)|,) <C>(?![-\w]| \(| drive)|<[CRD]>(?: (?:programming )?language\b|(?<=C>) (?:compiler|library|code|program|api|function|extension|was|is an?)s?\b)
      |\b(?:written|implemented) in <[RD]>
    list_gap: ',? (?:and|&|or) |, '
    continuation: ' (?:of|for)(?: the)? '
    conjunction: ' and '
    other_name: '\s+\((?:the |or |aka |a\.k\.a\. |also known as )?["“]?|,? (?:aka|a\.k\.a\.|also known as|or simply|short for) (?:the )?'
    stated_name: aka|a\.k\.a|known as|simply|short for
    code_noun: '[ ](?:module|package|library|command|program|tool|utility)\b'

    # In a sentence's outline.
    version: |-
      (?<=[TN])[ /](?:version |release |v)?\d+(?:\.[\dx]+)*\+?(?![\w%-])(?: (?:or|and) (?:later|newer|higher|above))?
      |\b(?:(?:version|release) \d[\d.]*|the (?:first|original|initial|latest|current) (?:version|release|implementation)) of (?=<name>)
      |, (?:at the time|however|for example|for instance|of course|in fact|though),
      |(?<=[TN])'s (?:design|development|syntax|source code)(?= (?:is|was|has) )
    unasserted: \b(?:if|unless|whether|suppose|supposing|assume|assuming|imagine|perhaps|maybe|rumou?red|allegedly|denied|denies|false|myth|mistakenly|wrongly|not true|no evidence|make sure|ensure)\b|^(?:when|once) (?=[^,]* (?:is|are) )
    auxiliaries: (?:(?:^|[ ])(?:<auxiliary>|<adverb>|<negation>|longer|went on to|continues? to|used to|began to))*[ ]?$
    denied: \b(?:<negation>|<modal>)\b
    be: \b<be>\b
    earlier_verb: (?:^|[ ])(?:[a-z]+ed|written|built|made|run|led|wrote|owns|develops|designs|builds|makes)(?:,|,? and)$
    coordinated: ',? (?:and|but|before|after|while)$'
    relative: ',? (?:which|who|that)$'
    open_relative: ',? (?:which|who|that)(?= (?:<adverb> )?<verb>\b)[^,]*$'
    main_subject: <opening>(?:<subject>)(?=<aside>? (?:<adverb> )?<verb>\b)
    last_subject: |-
      (?:^<opening>|[;:] |, (?:and|but|so|where) (?:in \d{4} )?|\b(?:that|because|when|while|whereas|although|though|but|after|before|until|since|as) |(?<![POLTN]) and |, (?=(?:it|he|she)$))
      (?:<subject>)(?:<aside>)?$
    next_clause: (?:[;:]|, (?:and|but|so|where)|[ ](?:that|because|when|while|whereas|although|though|but))[ ](?=<determiner> |<pronoun> |<name>)
    # A name that owns another or says where it is from is no subject: "O's T", "P of O", "L-based O", "O engineer P".
    subject_name: |-
      (?<!of )(?<!at )(?<!from )(?<!of the )(?<!at the )(?<!from the )(?<!O in )<name>(?!'s|-| (?:<job>|<role>) P)
    clause_subject: (?:<subject>)(?=<aside>? (?:<adverb> )?<verb>\b)
    last_name: (?P<names><name>)<described>,?$
    # What a sentence says that its subject is, up to the end of the text.
    predicate: |-
      (?:(?:^|[ ])(?:is|was|are|remains)(?: <adverb>)?|,) ?(?:an?|the|one of the|<name>'s) (?:(?:<modifier>|<name>|and),? ){0,8}(?:<modifier>|<name>)
      (?P<more>(?: (?:for|of|in|with|to|from|on|at|by)(?: (?:the|an?|and|<modifier>|<name>)){1,7}){1,3})?,?$
    before_noun: (?:^|[ ])(?:(?:an?|the|one of the|<name>'s) )?(?:(?:<modifier>|<name>|and) ){0,4}$
    apposition: (?P<names><name>)<described>,$
    object: |-
      (?:<determiner> (?:[a-z]+er, )?|(?:most|many|several|all) )?(?:<name>'s )?(?:<modifier> ){0,3}?(?:<name> )?(?P<name><name>)(?P<noun><described>)
      (?=$|[,.;:!]| [-–—&]| (?:<closed>|<adverb>|[a-z]+ed|running|starting|depending|according|following|providing|allowing|making|written|built|known|last|back|instead|rather|too|together|early|\d+)\b)
    indefinite: an?[ ]
    # The verb after an aside is no modifier in a list: "T, a dialect of T, influenced T".
    verb_first: <verb>[ ]
    # What may stand between a name and the next of its list: "P of O and P", "T for storage and T for queues".
    after_object: |-
      <affiliation>|, (?:an?|the) [^,]{1,60}(?=, and )|[ ](?:for|as)(?: (?:its|the|an?))?(?: <modifier>){1,3}?(?=,? and |, )
    only_aside: <aside>?
    referring: \b(?:its?|they|he|she|<general>)\b
    copular: '[ ](?:is|was) (?:an?|the) [^,;]{1,80},? and'
    defines: '[ ](?:is|was) (?:an?|the)[ ]'
    no_name_of: '(?:\d|[a-z]+ing\b|<closed>\b|how\b|what\b|why\b)|.*[?:]'
    gerund: '[a-z]+ing\b'
    as: '[ ]as$'
    collection: \b(?:family|series|set|range|line|suite|collection|group|library) of\b
    # These are not said of the plural before them, but of the company or thing that the sentence defines.
    of_one: ',? ?(?:(?:that|which) (?:is|was|has|[a-z]{2,20}s)|founded|established|headquartered|based in|located)\b'
    nowadays: ', (?:now|later|formerly|then)$'
    passive: |-
      <aside>? <be>(?: <adverb>)? (?:[a-z]+ed|written|built|made)\b
    served_as: |-
      (?:serv(?:es|ed)|work(?:s|ed)|acts?|began|started|(?:was|is) (?:designed|developed|created|intended|written|conceived|built))(?: life| out)? as$|took over as$|(?:was )?(?:appointed|elected|named)(?: as)?$
    separator: <separator>
    new_clause: '[ ](?:<adverb> )?<verb>\b(?! by\b)'
    others: |-
      (?:(?:a|the|his|her) (?:<modifier> ){0,2}(?:team|group|students|colleagues|consortium|committee)(?: of <modifier>)? (?:at|led by|headed by|from)|(?:researchers|engineers|scientists|developers|students|people) (?:at|from|of)|the (?:design|development) of|the (?:<modifier> ){0,3}(?:version|release)s? of|the (?:<modifier> ){1,2}<sort>,|(?:ideas|concepts|features) (?:from|of)|at least|an? (?:<modifier> )?(?:installation|copy) of|(?:an?|the) (?:<modifier> ){0,3}<modifier>,? (?:called|named|known as))[ ]
    examples: |-
      (?:the following|these|several)(?: <modifier>){0,3}:[ ]|(?:<modifier> ){1,4}?(?:<modifier>)?,? ?(?:such as|including|like|namely)[ ]|(?:(?:many|several|various|most|other|a number of|a variety of) )(?:<modifier> ){0,3}<modifier>,? (?:such as|including|like)[ ]

  # What "the company" and the like may stand for.
  general:
    O: company firm organization organisation foundation university project
    L: city town
    T: project language library framework program software tool package system protocol service module version

  # The other ways to use a relation's noun: "O's founder, P", "O founder P" and "the founder of O is P".
  nouns:
    - (?P<to><name>)(?:'s (?:<modifier> ){0,2}| (?=[a-z -]+ [PO]))NOUN(?:,| is| was)? (?P<from><name>)(?!'s|-| <sort>\b)
    - (?:^|, )the (?:<modifier> ){0,2}NOUN OF (?:the )?(?P<to><name>)<described>(?:,(?= <name>,)| is| was) (?P<from><name>)(?!'s|-)
    - (?P<from><name>)(?:,| is| was) (?P<to><name>)'s (?:<modifier> |and ){0,3}NOUN(?=[,.;]| <closed>\b)
    - ^(?:as (?:an? |the )?|an? )(?:<modifier> ){0,2}NOUN OF (?:the )?(?P<to><name>)<described>, (?P<from><name>)(?!'s|-)
  # For the capitals that a relation lists as `attributive`: "P is an O engineer".
  attributive: |-
    (?P<from><name>)(?:,| is| was) (?:an? (?:<modifier> |<name> ){1,4}and )?an? (?:<modifier> ){0,2}(?P<to>LETTERS) NOUN(?=[,.;]| <closed>\b)
  # With the names after it: "O's rivals are O and O", "forks of T such as T".
  listing: |-
    (?:(?P<to><name>)'s (?:<modifier> ){0,2}NOUN|(?:^|, )its (?:<modifier> ){0,2}NOUN|NOUN OF (?:the )?(?P<to><name>)<described>)
    (?: includes?| included| are| were|,? such as|,? including)

  # Each relation runs from one of the capitals in `from` to one in `to`, and gives an untyped name the type in `types`.
  #   verb: "A creates B"          passive: "B was created by A"       state: "A is based on B"
  #   noun: "A is a part of B"     inverse: "B reports to A"           beside: a whole pattern, with both ends
  # `loose` allows an object such as "a Redis database". With `only`, the target has that type or none.
  # `converse` is a noun that runs the other way: "B is the ancestor of A". A `telling` relation is seldom stated of anything
  # but what a sentence or section is about, which is therefore taken where the grammar shows no subject.
  # With `wider`, a place can lead only to a larger kind of place.
  relations:
    created:
      from: PON
      to: TN
      telling: true
      verb: (?:co-?)?(?:created|developed|develops?|designed|invented|wrote|authored|built|devised|conceived|originated|proposed|started|makes|manufactures|produces|produced)
      passive: (?:(?:co-?)?(?:created|developed|designed|invented|written|authored|built|devised|conceived|originated|started|begun|made|manufactured|produced|implemented|initiated|proposed|defined|described))<when> by
      noun: (?:co-?)?(?:creator|author|inventor|designer|maker|originator|father|(?:original|main|lead|principal) developer|manufacturer)s?
      of: of|behind
      beside:
        - |-
          (?P<to>[TN]) (?:is|was) (?:an?|the) (?:(?:<modifier>|<name>),? ){0,6}(?![a-z]+(?:ed|en) )<modifier>(?: of (?:<modifier>|<name>))? (?:by|from) (?:the )?(?P<from>[PO])(?!'s)
        - (?P<to>[TN]) (?:is|was) an? (?:product of (?:the )?(?P<from>[ON])(?!'s)|(?P<from>O) product\b)
        - ^(?P<to>[TN]) is (?:an?|the) [^,;]{1,80}, (?:<adverb> )?by (?P<from>P)
        - |-
          (?:^|\b(?:is|was) )(?:the (?:<modifier> ){0,2})?(?P<to>[TN])<described>,? (?:(?:<adverb> )?by (?P<from>P)|from (?P<from>O))(?!'s)
        - (?P<to>[TN]),? (?:which|that) (?P<from>[PO]) (?:created|developed|designed|invented|wrote|built)\b
    developed_at:
      from: TN
      to: 'ON'
      telling: true
      types: [null, organization]
      state: |-
        (?:created|developed|designed|invented|written|built|implemented|originated|started|begun)(?: by(?: (?!<linker> |<auxiliary> )[\w'-]+| and(?= P)|,(?= P)){1,8}?)?<when>(?: by(?: [\w'-]+){1,4}?)? at
    founded:
      from: PON
      to: 'ON'
      telling: true
      types: [null, organization]
      verb: (?:co-?)?(?:founded|founding|established|started|formed|set up|created)|(?:left|went on) to (?:co-?)?found
      passive: (?:co-?)?(?:founded|established|formed|set up|started|created)<when> by
      noun: (?:co-?)?founders?
      attributive: OTN
    published:
      from: PON
      to: TN
      telling: true
      verb: released|releases|published|publishes|launched|introduced|sells|markets
      passive: (?:released|published|launched|introduced|distributed|sold|marketed|issued|standardi[sz]ed)<when> by
      noun: publisher
    maintains:
      from: PON
      to: TN
      telling: true
      verb: maintains?|maintained
      passive: maintained<when> by
      noun: maintainers?
    acquired:
      from: PON
      to: OTN
      types: [organization, null]
      verb: acquired|acquires|bought|purchased|took over
      passive: |-
        (?:acquired|bought(?: out)?|purchased|taken over)<when> by|sold<when> to
      beside:
        - (?P<from>[ON])'s (?:acquisition|purchase|takeover) of (?:the )?(?P<to>[OTN])(?!'s)
        - (?P<to>[OTN])'s (?:acquisition|purchase|takeover) by (?:the )?(?P<from>[ON])(?!'s)
        - (?:acquisition|purchase|takeover) of (?:the )?(?P<to>[OTN]) by (?:the )?(?P<from>[ON])(?!'s)
    owns:
      from: PON
      to: OTN
      verb: owns?|owned
      passive: (?:owned|controlled)<when> by
      noun: |-
        owner|parent(?: company)?
      beside:
        - (?P<to><name>) is a (?:registered )?trademark of (?:the )?(?P<from>[PON])
    funds:
      from: PON
      to: POTN
      verb: funds|funded|sponsors|sponsored|financed|finances|invested in
      passive: (?:funded|sponsored|financed|backed)<when> by
      noun: sponsor|investor
      of: of|in
    manages:
      from: PON
      to: POTN
      verb: manages|managed|leads|led|heads|headed|chairs|chaired|directs|directed|oversees|operates|(?<=has )run|(?<=had )run
      passive: (?:managed|led|headed|chaired|directed|overseen|operated|run|governed)<when> by
      inverse: reports to|reported to
      noun: (?<!vice )(?<!vice-)(?:<role>)
      of: of|at
    works_at:
      from: PN
      to: 'ON'
      types: [person, organization]
      verb: |-
        (?:works|worked|work|working|teaches|taught|served)(?: as (?:an?|the) (?:<modifier> ){0,2}<modifier>)?<when> (?:at|for)|(?<![ON] )(?<!it )joined|spent (?:<modifier> ){1,2}(?:years|months|decades) at
      state: (?:employed|hired)<when> (?:by|at)
      inverse: employs|employed|hired
      noun: |-
        (?:<job>)s?(?: of (?:<modifier> ){0,2}<modifier>(?= at))?
      of: at|of|with|for|from
      attributive: O
      beside:
        - (?P<from>P)(?:,| is| was) (?:the |an? )?(?:<modifier> )?(?:<role>) of (?:<modifier> ){1,2}at (?:the )?(?P<to>[ON])(?!'s)
        - (?P<from>P),? (?:of|at|from) (?:the )?(?P<to>O)(?!'s)
        - (?P<from>P), (?:then|now|formerly) (?:of|at|with) (?:the )?(?P<to>[ON])(?!'s)
    studied_at:
      from: PN
      to: 'ON'
      types: [person, organization/school]
      verb: |-
        (?:studied|studies)(?: <modifier>){0,3}? at|graduated<when> from|(?:earned|received) (?:an?|his|her) (?:<modifier> ){0,2}(?:degree|doctorate|phd|ph\.d\.)<when> (?:from|at)
      state: educated at
      noun: student|graduate|alumnus|alumna
      of: at|of
    born_in:
      from: PN
      to: LN
      types: [person, place]
      state: born<when> in
      noun: native
    lives_in:
      from: PN
      to: LN
      types: [person, place]
      verb: (?:lives|lived|live|living|resides|resided|settled) (?:in|near)
      beside:
        - (?P<from>P) (?:is |was )?based in (?:the )?(?P<to>L)
    located_in:
      from: OLN
      to: LN
      types: [null, place]
      wider: true
      state: (?:located|based|headquartered|situated|held|founded|established)<when> (?:in|near)
      verb: (?:has|had) (?:its |an? )?(?:<modifier> )?(?:headquarters|offices?|campus|seat) in|(?:lies|takes place|took place) in
      noun: |-
        city|town|village|capital(?: city)?|suburb|region|province|district|island|county|port
      of: in|of
      beside:
        - |-
          (?P<from>O)(?: is)?,? in (?:the )?(?P<to>L)(?!'s)
        - (?P<from>O),? of (?P<to>L)(?!'s)
        - (?P<from>[ON])(?:,| is| was) an? [^,;]{1,80} with (?:its |an? )?(?:headquarters|head office|offices) in (?:the )?(?P<to>L)
        - (?P<from>L) is in (?:the |central |(?:north|south|east|west)ern )?(?P<to>L)(?!'s)
        - (?<!L, )(?P<from>L), (?:the )?(?P<to>L)(?!,? (?:and|or) (?:the )?L|, (?:the )?L,? (?:and|or))
        - (?P<to>L)-based (?:<modifier> ){0,3}(?P<from>[ON])
        - (?P<from>[ON])(?:,| is| was) an? (?:<modifier> )?(?P<to>L)-based
        - (?P<from>O)(?:,| is| was) an? (?:<modifier> ){1,4}in (?:the )?(?P<to>L)(?!'s)
        - (?P<from>O)(?:,| is| was) an? (?:<modifier> ){0,3}(?:company|firm|startup|charity|university|college|school|museum|hospital) in (?P<to>N)(?=[,.])
        - (?P<from>[ON])'s (?:headquarters|head office|offices?) (?:is |are )?in (?:the )?(?P<to>L)
    part_of:
      from: POLTN
      to: OLTN
      verb: belongs to|belonged to|(?<=[ON] )joined
      state: (?:included|bundled|shipped) (?:in|with)|merged into|on the board of
      inverse: consists of|comprises
      noun: part|components?|members?|divisions?|subsidiary|subsidiaries|unit|branch|subproject|department|arm|trustee|(?:research|working) group
      attributive: OTN
      beside:
        - (?P<to>O)'s (?P<from>[ON]) (?:division|unit|subsidiary)\b
    competes_with:
      from: POTN
      to: POTN
      verb: |-
        (?:competes|compete|competed|competing)(?: <adverb>)? (?:with|against)|rivals
      state: in competition with
      noun: competitors?|rivals?
      of: of|to|for
      attributive: OTN
      beside:
        - (?P<from><name>) and (?P<to><name>) (?:are|were) (?:<modifier> )?(?:competitors|rivals)(?=[.,;]| in )
    alternative_to:
      from: OTN
      to: OTN
      noun: alternatives?
      attributive: OTN
      of: to|for
    partners_with:
      from: PON
      to: PON
      verb: (?:partners|partnered|collaborates|collaborated|teamed up) with|(?:formed|announced|signed|has) an? (?:<modifier> )?(?:partnership|alliance) with
      noun: partner
    merged_with:
      from: 'ON'
      to: 'ON'
      verb: merged with
      beside:
        - merger (?:of|between) (?P<from>[ON]) (?:and|with) (?P<to>[ON])
    married_to:
      from: PN
      to: PN
      types: [person, person]
      verb: married
      state: married to
      noun: wife|husband|spouse
    replaces:
      from: POTN
      to: POTN
      verb: replaces|replaced|replacing|supersedes|superseded|succeeded|succeeds|obsoletes
      passive: (?:replaced|superseded|succeeded|obsoleted)<when> (?:by|with)|deprecated in favou?r of
      state: (?:designed|intended|written|created|developed) to replace
      converse: predecessor
      noun: successor|replacement
      of: of|to|for
    based_on:
      from: TN
      to: TN
      verb: (?:derives|evolved|descends|forked) from|grew out of|builds (?:on|upon)|extends
      state: |-
        (?:based(?: <adverb>)? (?:on|upon)|(?:derived|forked|descended|adapted)<when> from|model+ed (?:on|after))
      inverse: evolved into|(?:is|was|became|forms|formed) the basis (?:for|of)
      converse: ancestor|precursor|forerunner
      noun: (?:fork|derivative|descendant|dialect|variant|extension|superset|subset|port|clone|rewrite|offshoot)s?|(?:improved|extended|enhanced|modified|simplified) version
      of: of|to
      beside:
        - (?P<from>[TN])(?:,| is| was) an? (?:<modifier>,? ){0,2}(?P<to>[TN])-(?:based|derived)
        - (?P<from>[TN])(?:,| is| was) an? (?:<modifier>,? ){0,2}(?P<to>[TN]) (?:derivative|clone|fork|dialect|variant|extension|subset|superset)\b
    influenced:
      from: POTN
      to: POTN
      verb: influenced|inspired
      inverse: |-
        (?:borrows|borrowed|draws|drew)(?: <adverb>| ideas| features| inspiration)? from
      passive: |-
        (?:influenced|inspired)(?: <adverb>)? by
    named_after:
      from: OLTN
      to: POLTN
      telling: true
      state: named (?:after|for|in hono?u?r of)
    written_in:
      from: TN
      to: TN
      telling: true
      types: [null, technology/language]
      only: technology/language
      beside:
        - (?:wrote|rewrote|implemented|coded) (?:the )?(?P<from>[TN])<described> in (?P<to>T)(?!'s)
      state: |-
        (?:written|rewritten|implemented|coded|programmed)(?: <adverb>| from scratch| in \d{4})?(?: by P(?: and P)?)? in
    implements:
      from: TN
      to: TN
      verb: implements|conforms to|complies with
      noun: (?:re-?)?implementations?|(?:compiler|interpreter)(?= for)
      of: of|(?<=er )for
      beside:
        - (?P<from>[TN])(?:,| is| was) an? (?:<modifier>,? ){0,3}(?P<to>[TN]) (?:compiler|interpreter)\b
    licensed_under:
      from: TN
      to: N
      types: [null, work]
      state: |-
        (?:licensed|released|distributed|available|published) under(?: the terms of)?
    depends_on:
      from: OTN
      to: OTN
      loose: true
      verb: |-
        (?:depends?|depended|relies|rely|relied)(?: <adverb>)? (?:on|upon)|requires?|needs
      state: built (?:on top of|on|upon|around)|dependent on|layered on
      passive: (?:required|needed) by
      noun: wrapper|front[- ]?end|binding|layer
      of: around|for|to|on top of|over
    runs_on:
      from: TN
      to: TN
      loose: true
      verb: |-
        (?:runs?|ran|running|works|can run)(?: <adverb>)? (?:on|under|over)
      state: ported to|implemented on|available (?:on|for)|(?:hosted|deployed) on
    uses:
      from: POTN
      to: OTN
      loose: true
      verb: uses|use|used|using|utili[sz]es|adopted|calls|makes use of|(?:stores|keeps) (?:(?:its|the|all) )?(?:<modifier> ){1,3}in|(?:writes|talks|connects) to|reads from|(?:switched|migrated) to
      state: (?:built|made|implemented|developed) (?:with|using)|powered by
      passive: |-
        (?:used|adopted)(?: <adverb>| in production)? (?:by|in|at)
      noun: users|customers
    supports:
      from: OTN
      to: TN
      loose: true
      verb: supports?|supported|can use|works with|integrates with|(?:has|adds|added|provides|includes|offers) (?:<modifier> )?(?:support|bindings) for
      state: compatible with
      passive: supported by
    provides:
      from: OTN
      to: TN
      verb: provides|offers|includes|exposes|contains|(?:ships|comes) with|bundles
      passive: (?:provided|offered) by
