# What the reader of documents knows of English words and names. The lists are model-written.
lexicon:
  # Base forms. Alone, a capital does not make one of these a name.
  ordinary: >-
    abbreviate ability able abort absence absolute abstract abuse academic accent accept access accessor accident
    accommodate accomplish accord account accuracy accurate achieve acid acknowledge acknowledgement acknowledgment
    acquire across act action activate active actor actual adapt adapter adaptor add addendum addition address
    adequate adjust admin admit adopt adult advance advantage adventure advice advise advisory advocacy aesthetic
    affair affect affiliate affirm afford afraid afternoon afterwards age agency agenda agent aggregate aggressive ago
    agree ahead aid aim air alarm album alert algorithm alias align alignment alive allege allocate allow almost alone
    along alongside alpha alphabet alphabetic alphanumeric already alter alternate alternative altogether ambient
    ambiguous amend amid among amongst amount ampersand analog analyse analysis analyst analyze ancestor anchor
    ancient angle animal annex annotate announce annual anonymous answer anymore anywhere apart apology app apparatus
    apparent appeal appear append appendix applet appliance applicant apply appoint appreciate approach appropriate
    approval approve arbitrary arch architect architecture archive area argue arise arithmetic arity arm army around
    arrange array arrival arrive arrow art article artifact artificial artist artistic aside aspect assemble assembly
    assert assess asset assign assist assistant associate assume assumption asterisk async asynchronous atmosphere
    atom atomic attach attack attempt attend attitude attorney attract attribute audience audio audit augment
    authentic author authority authorize auto automate automatic autumn auxiliary available average avoid await award
    aware away awful axis baby back backend background backlog backport backslash backspace backtrack backup backward
    bad badge bag balance ball band bandwidth bank banner bar bare barrier base baseline basic basis batch battery
    battle beach bear beat beautiful beauty became become bed beer began begin beginner behalf behave behavior
    behaviour behind belief believe bell belong benchmark benefit beside besides best beta better beware beyond bias
    bibliographic bibliography bidirectional big bill binary bind biology bird birth birthday bit bitmap bitwise black
    blame blank blanket blend blind block blog blood blue board boat body bogus boilerplate bold bond bonus book
    booklet bookmark boolean boost boot bootloader bootstrap border born borrow boss bot bottle bottom bought bounce
    bound boundary box boy brace bracket brain branch brand breach bread break breakfast bridge brief bright bring
    broad broadcast broke broken broker brother brought brown browse browser brute bucket budget buffer bug bugfix
    build built builtin bulk bullet bulletin bunch bundle burn bus business busy button buy buyer bypass byte bytecode
    cabinet cable cache cake calculate calendar call callable callback came camera camp campaign campus cancel
    candidate canonical canvas cap capable capacity capital caption capture car carbon card care career careful caret
    carriage carrier carry cart cascade case cash cast castle casual cat catalog catalogue catch category caught cause
    caution caveat cell cent center central centre century ceremony certain certificate chain chair chairman challenge
    champion chance change changelog channel chapter char character charge charity chart charter chat cheap checkbox
    checklist checkout checkpoint checksum cheer cheese chemical chemistry chicken chief child children chip choice
    choir choose chose chosen chronology chunk church cinema cipher circle circuit circular cite citizen city civil
    claim clarify clash class classic classical clause clean cleanup clear clerk clever click client climate clinic
    clinical clip clipboard clock clone close closure cloth cloud club cluster coach coast code codec coerce coffee
    cognitive coin cold collapse collate colleague collect college colon colophon color colour column combine combo
    come comfort comma command comment commerce commercial commit committee common communicate community compact
    company compare comparison compatible compete competitive competitor compile complain complaint complete complex
    comply component compose composite compound comprehensive compress comprise compromise compute concatenate
    concentrate concept conceptual concern concert conclude concrete concurrency concurrent conduct conference config
    configure confirm conflict conform confuse congress conjunction connect cons conscious consensus consent
    consequence consequential conserve consider consist consistency consistent console constant constitute constraint
    construct constructor consult consume contact contain container contemporary content contest context contiguous
    continue continuous contract contractor contrary contrast contribute contributor control controller convenient
    converge converse convert convey convince cook cookbook cookie coordinate coordinator copy copyright core corner
    coroutine corporate corpus correct correspond corrupt cosmetic cost could council counsel count counter
    counterclaim country county couple courage course court courtesy cover coverage crack craft crash cream create
    creative creator credential credit crew crime criminal crisis criteria criterion critic critical crop cross crowd
    crucial cryptography cultural culture cumbersome cup curious currency current cursor curve custom customary
    customer customise customize cut cycle cyclic daemon daily damage dance danger dangerous dark dash dashboard data
    database dataset date daughter day dead deadline deadlock deal death debate debt debug debugger decade decay
    decent decide decimal deck declare decline decode decompress decorate decorator decrease decrypt dedicate deduce
    deep default defeat defect defence defend defense defer define definite defunct degree delay delegate delete
    deliberate delimiter deliver delivery delta demand demo democracy demonstrate denial denote dense deny depart
    department depend dependency dependent deploy deposit deprecate depth deputy dereference derivative derive descend
    describe descriptor desert design designate desire desk desktop despite destroy detach detail detect determine
    deterministic develop device diagnose diagnostic diagram dial dialect dialog dialogue diary dictionary die diet
    diff differ different difficult difficulty dig digest digit digital dimension dinner direct director directory
    dirty disable disambiguate disaster disc discard disclaim disclaimer disclose disclosure disconnect discount
    discourage discover discovery discrete discuss disease dish disk dismiss dispatch display disposal dispose dispute
    distance distinct distinguish distribute distributor district distro diverse divide doc doctor document dog dollar
    domain domestic donate donor door dose dot double doubt download downstream downward dozen draft drag drain drama
    draw drawback drawn dream dress drew drink drive driven drop dropdown drug dry dual due dummy dump duplex
    duplicate duty dynamic eager ear early earn earth ease east eastern easy eat echo economic economy ecosystem edge
    edit editor editorial education effect effective efficient effort eg egg eight eighteen eighth eighty either
    elaborate elapse elder elect electric electrical electronic elegant element elementary eleven elide eligible
    eliminate else elsewhere email embed emerge emergency emit emotion emphasis empire empirical employ employee empty
    emulate emulator enable encapsulate enclose encode encounter encourage encrypt end endorse endpoint enemy energy
    enforce engage engine engineer enhance enjoy enough enquiry enrol ensure enterprise entertain enthusiasm entire
    entitle entity entry enum enumerate envelope environment episode epoch equal equip equity equivalent era erase
    errata erroneous escalate escape esoteric especial essay essential establish estate estimate ethics etymology eval
    evaluate evening event eventual ever everyday everywhere evidence evident evil evolve exact exam examine example
    exceed excellent except excerpt excess exchange excite exclude exclusive excuse execute executive executor exempt
    exercise exhaust exhibit exist exit expand expect expense expensive experience experiment expert expertise expire
    expiry explain explicit exploit explore exponent exponential export expose exposure express extend extensive
    extent extern external extra extract extreme eye fabric face facility fact factor factory faculty fail failure
    fair faith faithful fake fall fallback false fame familiar family famous fan fancy fantastic fantasy far fare farm
    fashion fast fat fatal father fault favor favorite favour favourite fear feature federal fee feed feedback feel
    feet fell fellow felt female festival fetch fetcher fiction field fifteen fifth fifty fight figure filename
    filesystem fill film filter final finalize finance financial find fine finger finish finite fire firewall firm
    firmware fiscal fish fit five fix fixture flag flash flat flavor flavour flaw fleet flexible flight flip float
    flood floor floppy flow flower flush fly focus fold folder folk follow font fonts foo food foot football footer
    footnote forbid forbidden force forecast foreground foreign foreman forest forever foreword forget forgot
    forgotten fork form formal format formatter former formula forth fortunate forty forum forward found founder four
    fourteen fourth fraction fragment frame framework fraud free freedom freeze frequency frequent fresh friend front
    frontend frozen fruit fuel fulfil full fully fun function functor fund fundamental funny furniture furthermore
    future fuzzy gadget gain gallery game gap garbage garden gas gate gateway gather gave gear gender gene general
    generate generator generic genre gentle genuine geography geometry getter giant gift girl give given glass global
    glossary glue glyph goal goes gold golden gone goods goodwill gotcha govern governor grab grace grade gradual
    graduate grain grammar grand grant graph graphic graphical grass gray green greet grew grey grid grok gross ground
    group grow grown growth guarantee guard guess guest guide guideline gun habit hack hacker hair half hall halt hand
    handbook handle handler handshake handy hang happen happy harbor harbour hard hardcode hardware harm harness
    harvest hash hashable hat hate hazard head header headline headquarters heal health healthy heap hear heard heart
    heat heavy height held helper helpful hence hereafter hereby herein heritage hero heuristic hex hexadecimal hidden
    hide hierarchy high highlight highway hill hint hire historian historic historical history hit hobby hold hole
    holiday home homepage honest honor honour hook hope horizontal horse hospital host hostname hot hotel hour house
    household howto hub huge human humor hundred hunt hurt husband hybrid hyperlink hyphen hypothesis ice icon idea
    ideal idempotent identical identifier identify identity idiom idle ie ignore illegal illustrate image imagine
    immediate immune immutable impact implement implicit imply import important impose impressive improve inbox inch
    incident include inclusive income incoming inconsistent incorporate increase increment indeed indemnify indemnity
    indent independent index indicate indicator indices indirect individual industrial industry inequality infer
    infinite infinity infix influence inform informal infrared infrastructure infringe ingest ingredient inherit init
    initial initialize initiate initiative inject injury ink inline inner innovate input inquiry insert inside insight
    inspect inspire install instance instant instantiate instead institute instruct instrument insure int integer
    integral integrate intellectual intelligence intelligent intend intense intent interact interest interface
    interfere interim interior intermediate intern internal international interpret interrupt intersect interval
    interview intrinsic intro introduce introductory introspect intuitive invalid invariant invent inventory inverse
    invert invest investigate investor invite invoice invoke involve iron irregular island isolate issue italic item
    iterable iterate iterator jargon job join joint joke journal journey joy judge jump junior junk jury justice
    justify keen kept kernel key keyboard keyword kick kid kill kind king kit kitchen knew knowledge known lab label
    labor laboratory labour lack ladder lady lake lambda land landscape lane language laptop large late latency later
    latest latter launch law lawyer lay layer layout lazy lead leader leadership leaf league leak lean leap learn
    lease least leave lecture led left leg legacy legal legend leisure lend length less lesson letter level leverage
    lexer lexical liable liberal liberty library licence license licensee licensor lie life lifecycle lifestyle
    lifetime lift light lightweight likely likewise limit line linear link linker lint liquid list listen listener
    literal literary literature little live load loader loan lobby local locale localhost locate lock log logarithm
    logger logic logical login logo logout lone long lookup loop loose lord lose loss lossy lost loud low lowercase
    luck lucky lunch luxury machine macro made magazine magic magnetic mail mailbox mailer main mainframe mainstream
    maintain maintainer major male malformed malicious manage mandate mandatory manifest manipulate manner manpage
    mantissa manual manufacture map margin marine mark market markup marriage marry mask mass massive master match
    mate material math mathematical mathematics maths matrix matter mature max maximum mayor meal mean meant meantime
    meanwhile measure meat mechanic mechanical mechanism medal media median medical medicine medium meet member memo
    memoize memory men mental mention mentor menu merchant mere merge merit mesh mess message messenger met meta
    metaclass metadata metal meter method metre metric micro mid middle middleware midnight migrate mild mile
    milestone military milk mill million mind mini minimal minimum minister ministry minor minus minute mirror misc
    miscellaneous miss mission mistake mix mixin mnemonic mobile mock modal mode model modem moderate moderator modern
    modest modify modular module modulo modulus moment money monitor monolithic month moon moral moreover mother
    motion motivate motive motor mount mountain mouse mouth move movie multi multimedia multiple multiplex multiply
    multithread municipal museum music musical mutable mutate mute mutex mutual mystery nail naive name namespace
    narrative narrow nation national native natural nature navigate navy near nearby neat necessary neck negate
    negative negligent negotiate neighbor neighbour neither nest net network neural neutral nevertheless newbie
    newline news newsletter newspaper niche night nine nineteen ninety ninth node noise nominal nominate non none
    nonetheless nonzero noon norm normal normalize north northern nose notable note notebook notice notify
    notwithstanding noun novel novice nowadays nowhere nuclear null number numeric numerical numerous nurse obey
    object oblige obscure observe obsolete obtain obvious occasion occupy occur ocean octal odd offence offer office
    officer official offline offload offset often oil old omit onboard ongoing online onto opaque opcode open opera
    operand operate operator opinion opponent oppose opposite opt optical optimal optimize option oral orange orbit
    orchestra order ordinal ordinary organ organic organise organize orient origin original orphan otherwise ought
    outage outbox outcome outdated outdoor outer outgoing outlet outline outlook output outreach outside outstanding
    overall overcome overflow overhead overlap overlay overload overnight override overrun oversight overtime overview
    overwrite owe owner ownership pace pack package packet pad page paid pain paint pair palace palette pane panel
    panic paper paradigm paragraph parallel parameter paren parent parentheses parenthesis parity park parliament
    parse part partial participant participate particle particular partner party pass passage passenger passive
    passport password past paste patch patent path patience patient pattern pause pay payload payroll peace peak peer
    pen penalty pending pension per perceive percent percentage perfect perform perhaps period peripheral permanent
    permit permute perpetual persist persistent person personal personnel perspective pertain pet phase philosophy
    phone photo photograph photography phrase physical physics piano pick pickle picture pie piece pilot pin ping pink
    pioneer pipe pipeline pitch pitfall pixel place placeholder placement plain plan plane planet plant plastic plate
    platform play playbook pleasant pleasure pledge plenty plot plug plugin plural pocket poem poet poetry point
    pointer pole police policy polite political politics poll polymorphic pool poor pop popular populate port portal
    portfolio portrait positive possess possible post postal poster postfix postpone pot potential pound pour poverty
    power powerful practical practice practise praise pray pre preamble precede precise predecessor predicate predict
    preface prefer prefix preliminary premier premise premium prepare prepend preprocess prerequisite present preserve
    president press pressure presume pretty prevent preview previous price pride priest primary prime primitive prince
    principal principle print printable prior priority prison privacy private privilege prize pro probably probe
    problem procedure proceed process processor produce product profession professor profile profit program programme
    programmer progress prohibit project prologue prominent promise promote prompt pronoun pronounce proof prop
    propagate proper property proposal propose proprietary pros prose prospect protect protein protest protocol
    prototype proud prove provide province provisional proxy prune pseudo psychology pub public publish pull pulse
    pump punch punctuate pupil purchase pure purge purple purpose pursuant pursue push put puzzle qualify quality
    quantity quantum quarter queen query quest question questionnaire queue quick quickstart quiet quirk quit quite
    quiz quorum quota quote race rack radical radio radius radix rail railway rain raise ran random range rank rapid
    rare raster rate rather ratio rational rationale raw reach reaction read readable readme ready real realise
    realistic realize realm reason rebase reboot rebuild recall recap receipt receive recent recipe recipient
    recognise recognize recommend record recover recovery recruit rectangle rectify recursive recycle red redirect
    redistribute redo reduce redundant reentrant refactor refer refine reflect reform refresh refund refuse regard
    regardless regex regexp region register registrar registry regress regret regular regulate regulator rehearsal
    reimburse reject relate relationship relative relax relay release relevance relevant reliable relief religion
    religious reload relocate rely remain remainder remark remedy remember remote removal remove rename render
    rendition renew renewal rent repair repeat replace replica reply repo report repository represent representative
    reproduce republic request require rescue research reserve reset reside resident resign resilience resist resize
    resolve resort resource respect respond response rest restart restaurant restore restrict result resume retail
    retain retire retreat retrieval retrieve retrospective retry return reuse reveal revenue reverse revert review
    revise revoke revolution reward rewrite rhythm rice rich ride ring rise risk rival river road roadmap robot robust
    rock role roll rollback rollout roof room root rose roster rota rotate rough round route routine row royal royalty
    rubric rudimentary rule run runbook runner runtime rural rush sad safe safety said sail sake salary sale salt
    sample sandbox sane sanitize sanity sat satellite satisfy save saw say scalar scale scan scanner scenario scene
    schedule schema scheme scholar school science scientific scientist scope score scrap scrape scratch screen
    screenshot script scroll sea seal search season seat second secondary secret secretary section sector secure seed
    seek seem seen segment seldom select selector self sell semantic semaphore semester semicolon seminar senate send
    senior sense sensitive sensor sent sentence sentinel separate separator sequence sequential serial serialize
    series serious servant serve server service session set setter setting settle setup seven seventeen seventh
    seventy several severe sex shade shadow shake shallow shame shape shard share sharp shebang sheet shelf shell
    shelter shield shift ship shirt shock shoe shoot shop shore short shortcut shorthand shot shoulder show shown
    shrink shuffle shut shutdown sibling sic sick side sidebar sight sign signal signature significant silence silent
    silicon silly silver similar simple simplify simply simulate simulator simultaneous sincere sing single singleton
    singular sink sir sister sit site six sixteen sixth sixty size skeleton sketch skill skin skip sky slash slave
    sleep slice slide slight slip slogan slot slow small smart smell smile smoke smooth snake snapshot snippet snow
    soap social society socket soft software soil solar sold soldier sole solid solo solve somehow sometime somewhat
    somewhere son song soon sophisticated sort sought soul sound soup source south southern space spam span spare
    sparse spatial spawn speak spec special specialist species specific specify spectrum speech speed spell spend
    spent spin spirit spite split spoke spoken sponsor sport spot spread spreadsheet spring sprint spurious square
    stable stack staff stage stake stakeholder stale stall stamp stand standalone standard standby star start startup
    state static station statistic statistical stats status statute statutory stay stderr stdin stdout steady steal
    steam steel steer stem step stereo steward stick sticky stock stone stood storage store storm story straight
    strange strategic strategy stream street strength stress stretch strict strike string strip stroke strong struct
    structural structure struggle stub stuck student studio study stuff stupid style stylesheet sub subclass
    subcommand subdirectory subgroup subject sublicense submit subprocess subroutine subscribe subscript subsequent
    subset subsidiary substantial substitute substring subsystem subtle subtract subtype succeed success successor
    sudden suffer suffice sufficient suffix sugar suggest suit suite sum summarize summary summer sun super superclass
    superior supersede superset superuser supervise supervisor supper supplement supply support suppose suppress
    supreme surface surgery surname surplus surprise surround survey survive suspect suspend sustain swap sweet swim
    switch syllable symbol symbolic symlink symmetric symptom sync synchronize synchronous synonym synopsis syntactic
    syntax synthesis synthesize synthetic system tab table tablet tabular tackle tag tail tailor taken tale talent
    talk tall tank tap tape tarball target tariff task taste taught tax taxi tea teach teamwork tear tech technical
    technique technology teeth telephone television tell temperature template temple temporal temporary ten tenant
    tend tender tennis tensor tentative tenth term terminal terminate terminology territory test testsuite text
    textbook textual texture theater theatre theme theorem theoretical theory therapy thereafter thereby therefore
    therein thereof thesis thick thin thing third thirteen thirty thorough thought thousand thread threat three
    threshold threw throttle throughout throughput throw thrown thumb thumbnail thus tick ticket tide tidy tie tier
    tight tilde tile till time timeline timeout timer timestamp timetable timezone timing tiny tip tire title toast
    todo together toggle token tokenize told tolerate toll tone took tool toolbar toolchain toolkit tooltip tooth top
    topic topology torch tort total touch tough tour tourist toward towards tower town toy trace traceable traceback
    track trade trademark tradeoff traffic trail train trait transaction transcript transfer transform transient
    transit translate translator transmit transparent transport trap trash travel traversal traverse tray treasure
    treasurer treasury treat treaty tree trend triage trial triangle trick tricky trigger trim trip triple trivia
    trivial troop trouble troubleshoot truck true truly truncate trunk trust trustee truth tube tune tunnel tuple turn
    tutor tutorial tweak twelve twenty twice twin two type typed typeface typical typo typography ugly ultimate
    umbrella unable unary unbound uncle underflow underline underlying underneath underscore understand understood
    undo unfortunate unicast uniform unify union unique unit unite universal universe university unknown unless unlike
    unlock unpack unsigned untrusted upcoming update upgrade upload upon upper uppercase upstream uptime upward urban
    urge urgent usage useful user username usual utility utilize vacancy vacation vague valid validate validator
    validity valley value van variable variant variety various vary vast vault vector vegetable vehicle vendor venture
    venue verb verbatim verbose verbosity verdict verify verse version versus vertex vertical vessel veteran veto via
    viable vice victim victory video view village violate violent virtual virtue virus visa visible vision visit
    visitor vista visual vital vocabulary vocal voice void volatile voltage volume voluntary volunteer vote voucher
    vowel vulnerable wage waive waiver wake walk walkthrough wall wallet war ward warehouse warm warrant warranty wash
    waste watch water wave way weak wealth weapon wear weather web webhook website wedding week weekday weekend weigh
    weight weird welfare went west western wet whatsoever wheel wheelchair whereas whereby wherein whereupon whether
    whichever whilst white whitespace whoever whole wide widespread widget width wife wiki wild wildcard wildlife win
    wind window wine wing winner winter wipe wire wireless wisdom wise wish withdraw within without witness wizard
    woman women won wonder wood wool word workaround workbook worker workflow workforce workload workplace workshop
    workspace workstation world worldwide worry worse worship worst worth wound wrap wrapper write written wrong wrote
    yard year yellow yesterday yet yield young youth zero zip zone zoom
  # With a surname after it, each makes a person.
  given_names: >-
    aaron abdul abdullah abigail abraham ada adam aditya adrian adriana agnes agnieszka ahmad ahmed aisha ajay akira
    al alan albert alberto alejandro aleksander aleksandr aleksey alessandro alex alexander alexandra alexandre alexei
    alexey alexis alfred alfredo ali alice alicia alison alistair allan allen alok alonzo alvaro alyssa amanda amara
    amelia amina amir amit amy ana anand anders andre andrea andreas andrei andres andrew andrey andrzej andré andy
    angela angelo anil anita anja ann anna anne annette annie anthony antoine anton antonio antony antti arjun armin
    arnaud arne arno arnold arthur artur arun ashley ashok astrid audrey augusta aurélien axel ayesha barack barbara
    barry bart bastian beatrice beatriz becky ben benedikt benjamin benny benoit benoît bernard bernd bernhard bert
    bertrand beth betty beverly bill billy bjarne bjorn björn blaise bo bob bobby bogdan bonnie boris brad bradley
    bram brandon brenda brendan brent brett brian bridget bruce bruno bryan caleb calvin cameron camila camille carl
    carla carlo carlos carmen carol carolina caroline carolyn carsten casey catherine cathy cecilia cedric chad
    charles charlie charlotte chen cheryl chiara chloe chris christian christina christine christoph christophe
    christopher chuck cindy claire clara clarence claude claudia claudio claus cliff clifford clive cody colin connie
    connor conrad corey cornelia craig cristina curt curtis cynthia cyril dag dale damian damien damon dan dana daniel
    daniela daniele danielle danny daria dario darren darryl dave david davide dawn dean debbie deborah debra deepak
    denis denise dennis derek diana diane dick didier diego dieter dietrich dimitri dirk dmitri dmitry dominic dominik
    dominique don donald donna dora doris dorothy doug douglas drew duncan dustin dwight dylan earl ed eddie edgar
    edith edmund edsger eduardo edward edwin eileen elaine eleanor elena eli elias elisa elisabeth eliza elizabeth
    ella ellen elliot elliott elon elsa emil emilia emilio emily emma emmanuel enrico enrique eric erica erich erik
    erika erin ernest ernst erwin esther ethan etienne eugene eva evan eve evelyn evgeny fabian fabien fabio fabrice
    farah fatima federico felipe felix ferdinand fernanda fernando filip finn fiona florence florian frances francesca
    francesco francis francisco franco francois frank franz françois fred frederic frederick frederik fredrik
    friedrich fritz frédéric gabor gabriel gabriela gabriele gail gareth garrett garry gary gavin gene geoff geoffrey
    georg george georges gerald gerard gerd gerhard gert giacomo gilbert gilles gina giorgio giovanni giulia giuseppe
    glen glenn gloria gordon gottfried grace graeme graham grant graydon greg gregor gregory greta guido guillaume
    guillermo gunnar gustav gustavo guy gwen günter hal hana hank hanna hannah hannes hans harald harold harriet harry
    harvey hassan heather hector heidi heike heiko heinrich heinz helen helena helga helmut hendrik henk henning henri
    henrik henry herbert herman hermann hideo hilary hiro hiroshi holger holly horst howard hubert hugh hugo hussein
    ian ibrahim ida ignacio igor ilya imran ines inge ingo ingrid inês irene irina iris isaac isabel isabella isabelle
    ismail ivan ivana ivo jack jackie jacob jacqueline jacques jaime jake jakob jakub james jamie jan jana jane janet
    janice jared jason javier jay jean jeanne jeff jeffrey jennifer jenny jens jeremy jeroen jerome jerry jesper jess
    jesse jessica jesus jill jim jimmy jing jiri jo joachim joan joanna joanne joao jochen joe joel joerg joey johan
    johann johanna johannes john johnny jon jonas jonathan joost jorge joris jose josef joseph josephine josh joshua
    josé joy joyce joão juan judith judy juergen juha jukka jules julia julian julie julien juliet julio julius jun
    justin jérôme jörg jürgen kai karen karin karl karsten katarina kate katharine katherine kathleen kathryn kathy
    katie katja katrin kay kees keith kelly ken kenji kenneth kenny kent kerry kevin khalid kim kimberly kirill kirk
    kirsten klaus knut konrad konstantin kris kristen kristian kristin krzysztof kurt kwame kyle lance lara larry lars
    laszlo laura lauren laurence laurent laurie lawrence layla leah lee leif leila len lena lennart leo leon leonard
    leonardo leonid leslie lester lewis li liam lila lily linda lindsay linus lionel lisa liz lloyd logan lois lorenzo
    lori lou louis louise luc luca lucas lucia lucy ludovic ludwig luigi luis luisa lukas luke lydia lynn maarten
    maciej madeleine magnus mahmoud maja malcolm manfred manoj manuel marc marcel marcelo marcia marcin marco marcos
    marcus marek margaret margarita maria mariam marian mariana marianne marie marilyn marina mario marion marius mark
    marko markus marta martha martijn martin martina marty marvin mary maría masahiro massimo mateo mathias mathieu
    mats matt matteo matthew matthias matthieu matti mattias maureen maurice mauricio mauro max maxim maxime
    maximilian maya meg megan mehmet mei melanie melissa melvin mia michael michal michel michele michelle mick miguel
    mika mikael mike mikhail mikko miles milos ming mira miranda miriam miroslav mitch mitchell mohamed mohammad
    mohammed molly monica monika moritz morris morten moshe muhammad murray mustafa nadia nancy naomi natalia natalie
    natasha nate nathan nathaniel neal ned neha neil nelson niall nicholas nick nico nicola nicolas nicole niels nigel
    nik nikhil nikita niklas niklaus nikola nikolai nikolaus nikos nils nina noah noam noel noor nora norbert norman
    nuno olaf ole oleg olga oliver olivia olivier omar ondrej oscar oskar otto owen pablo paige pam pamela paola paolo
    pascal pat patrice patricia patrick patrik paul paula pauline paulo pavel pawel pedro peggy pekka penny pete peter
    petr petra petter phil philip philipp philippe phillip phoebe phyllis pierre piet pieter pietro piotr pradeep
    prakash priya quentin rachel radia rafael rahul rainer raj rajesh ralf ralph ramesh ramon randal randall randy
    raphael rasmus raul ravi ray raymond rebecca regina reinhard remi remy renata rene renee rené rex ricardo riccardo
    rich richard rick rik rita rob robbie robert roberta roberto robin rod rodney rodrigo roger rohan roland rolf
    romain ron ronald ronnie rory rosa rosalind rose rosemary ross roy ruben rudolf rudy rui rupert russ russell ruth
    ryan sabine sabrina sally salvador salvatore sam samantha sami samir samuel sander sandra sandro sandy sanjay sara
    sarah sascha sasha satoshi satya scott sean sebastian sebastien serge sergei sergey sergio serhiy seth seymour
    shane shannon sharon shaun shawn sheila shirley sid sidney silvia simon simone siobhan skip sofia sonia sonja
    sophia sophie spencer srinivas stacy stan stanislav stanley stefan stefano steffen stella stephan stephane
    stephanie stephen steve steven stewart stuart stéphane sue sundar sunil suresh susan susanna susanne suzanne sven
    svetlana sylvain sylvia sylvie sébastien takashi takeshi tamara tanya tara tariq tatiana ted terence teresa terry
    tess theo theodore theresa thierry thomas thorsten tiago tim timo timothy tina tobias toby todd tom tomas tomasz
    tommy tomás toni tony tor torsten tracy travis trent trevor tristan troy tyler udo ulf ulrich ulrike uri ursula
    uwe vadim valentin valentina valerie vanessa vera vernon veronica vicki vicky victor victoria vijay vikram viktor
    ville vinay vince vincent vincenzo vint vinton vitaly vivek vivian vlad vladimir volker wade wally walt walter
    wanda warren wayne wei wendy werner wes wesley wilfred wilhelm willem william willie willy wilma wim winston
    wojciech wolfgang wouter xavier xin yan yann yannick yasmin yoshi yuki yukihiro yuri yury yusuf yves yvonne zach
    zachary zack zara zoe zoltan
  # These name a kind of thing, and no thing.
  generic_acronyms: >-
    abi afaik ai aka alt api apis asap bfs bigint blob bof bom btw ca cd cd-rom cdn ceo cet cfo ci cli clob coo cpu
    crlf crud cte cto ctrl dag db dba dbms ddl dev dfs dir dll dma dml dsl dvd eeprom eof eol eot eprom esc est eta
    etc eur faq fifo fixme fpga fyi gb gbp ghz gid gmt gpu gui gz hdd hr i/o id ide iirc imho imo io ioctl ip isa isbn
    isp ix kb kbps kib kpi lan lcd led lf lhs lifo llm lol lru lsb lts mb mbps mhz mib mmu msb mta mvp n/a nan nb nic
    nop nul oob oom oop orm os pc pda phd pid pm pr ps pst qa r&d ram rdbms repl rhs rng rom rowid rpc rsvp scm sdk
    sla ssd tb tba tbd tl toc todo tty tv ui uid uri url usd utc uuid ux varchar vcr vcs vi vii viii vip vm vp vpn wan
    wip wysiwyg xi xii xxx yyyy
  # Nations, faiths and languages, which English writes with a capital.
  peoples: >-
    african american anglo arab arabic argentine asian australian austrian belgian bengali brazilian british bulgarian
    californian canadian cartesian catalan catholic chilean chinese christian colombian croatian cuban cyrillic czech
    danish dutch egyptian english esperanto estonian euclidean euro european euros finnish french gaussian german
    greek gregorian hawaiian hebrew hindi hindu hungarian icelandic indian indonesian iranian irish islamic israeli
    italian japanese jewish kenyan korean latin latvian lithuanian mexican muslim nigerian nordic norwegian pakistani
    persian polish portuguese protestant pythonic roman romanian russian scandinavian scottish serbian slovak
    slovenian soviet spanish swahili swedish swiss taiwanese tamil thai turkish ukrainian urdu victorian vietnamese
    welsh
  # Well-known names by type, as they are written. The time zone database adds countries and cities.
  known:
    organization/company: >-
      3Com, Accenture, Acorn, Adobe, Airbnb, Airbus, Alibaba, Amazon, AMD, Anthropic, Apple, ARM, AT&T, Atari,
      Atlassian, Autodesk, Baidu, BBC, BBN, Bell Labs, Bloomberg, BMW, Boeing, Borland, Bosch, Broadcom, Burroughs,
      Canon, Canonical, Cisco, Citrix, CNN, Coca-Cola, Commodore, Compaq, CompuServe, Cray, Databricks, DEC, DeepMind,
      Dell, Deloitte, Disney, Dropbox, eBay, Ericsson, Facebook, Ford, Fujitsu, General Electric, General Motors,
      Goldman Sachs, Google, Hewlett-Packard, Hewlett Packard, Hitachi, Honda, Honeywell, HP, Huawei, Hugging Face,
      IBM, IKEA, Intel, JetBrains, Lenovo, LinkedIn, Lockheed Martin, Lotus, Lucent, Meta, Microsoft, Mitsubishi,
      Motorola, NEC, Nestlé, Netflix, Netscape, Nike, Nintendo, Nokia, Novell, Nvidia, NVIDIA, O'Reilly, OpenAI,
      Oracle, Panasonic, PayPal, Pfizer, Philips, Pixar, Qualcomm, Red Hat, Reuters, Salesforce, Samsung, SAP, SGI,
      Shopify, Siemens, Silicon Graphics, Sony, SpaceX, Spotify, Stripe, Sun, Sun Microsystems, SUSE, Sybase,
      Symantec, Tencent, Tesla, Texas Instruments, Toshiba, Toyota, Twitter, Uber, Unilever, Unisys, Verizon,
      Vodafone, Volkswagen, Walmart, Xerox, Xerox PARC, Yahoo
    organization/school: >-
      Caltech, CMU, Carnegie Mellon, ETH Zurich, Harvard, MIT, Princeton, Stanford, UC Berkeley, UCLA, Yale
    organization: >-
      ACM, ANSI, CERN, CIA, DARPA, ECMA, EU, European Union, FBI, FDA, FSF, Greenpeace, IANA, ICANN, IEC, IEEE, IETF,
      IMF, INRIA, ISO, ITU, Mozilla, NASA, NATO, NHS, NIST, NSA, OECD, Red Cross, UN, UNESCO, UNICEF, United Nations,
      W3C, World Bank
    place/country: >-
      America, Britain, Czech Republic, England, Great Britain, Holland, Korea, North Korea, Northern Ireland,
      Scotland, South Korea, Soviet Union, UK, U.K., United Kingdom, United States, United States of America, US,
      U.S., USA, U.S.A., USSR, Wales
    place/region: >-
      Africa, Alabama, Alaska, Alberta, Antarctica, Arizona, Arkansas, Asia, Atlantic, Bavaria, British Columbia,
      California, Catalonia, Colorado, Connecticut, Delaware, Europe, Florida, Hawaii, Idaho, Illinois, Indiana, Iowa,
      Kansas, Kentucky, Latin America, Louisiana, Maine, Maryland, Massachusetts, Mediterranean, Michigan, Middle
      East, Minnesota, Mississippi, Missouri, Montana, Nebraska, Nevada, New England, New Hampshire, New Jersey, New
      Mexico, New South Wales, North America, North Carolina, North Dakota, Ohio, Oklahoma, Ontario, Oregon, Pacific,
      Pennsylvania, Quebec, Queensland, Rhode Island, Scandinavia, Siberia, Silicon Valley, South America, South
      Carolina, South Dakota, Tennessee, Texas, Utah, Vermont, Virginia, Washington, West Virginia, Wisconsin, Wyoming
    place/city: >-
      Aarhus, Abu Dhabi, Ankara, Ann Arbor, Antwerp, Atlanta, Austin, Baltimore, Bangalore, Barcelona, Basel, Beijing,
      Belfast, Bengaluru, Bergen, Berkeley, Bern, Birmingham, Bologna, Bonn, Bordeaux, Boston, Boulder, Bremen,
      Bristol, Brno, Brooklyn, Calgary, Cambridge, Canberra, Cape Town, Cardiff, Chennai, Cleveland, Cologne,
      Cupertino, Dallas, Delft, Delhi, Dresden, Edinburgh, Eindhoven, Frankfurt, Geneva, Ghent, Glasgow, Gothenburg,
      Grenoble, Hague, Hamburg, Hanoi, Heidelberg, Houston, Hyderabad, Karlsruhe, Kraków, Kyoto, Las Vegas, Lausanne,
      Leeds, Leipzig, Liverpool, Lyon, Manchester, Marseille, Menlo Park, Miami, Milan, Minneapolis, Montreal,
      Mountain View, Mumbai, Munich, Naples, New Delhi, New Orleans, Nuremberg, Osaka, Ottawa, Oxford, Palo Alto,
      Pasadena, Philadelphia, Pittsburgh, Portland, Porto, Redmond, Rio de Janeiro, Rotterdam, San Diego, San
      Francisco, San Jose, Santa Barbara, Santa Clara, Santa Cruz, Santa Monica, Seattle, Seville, Shenzhen,
      Strasbourg, Stuttgart, Sunnyvale, São Paulo, Tel Aviv, Toulouse, Turin, Utrecht, Valencia, Venice, Wellington,
      Zürich
    technology/language: >-
      ALGOL, Algol, APL, AWK, BASIC, Bash, Clojure, COBOL, Cobol, Common Lisp, Cython, Dart, Elixir, Erlang, Forth,
      FORTRAN, Fortran, Go, Groovy, Lisp, LISP, Lua, MATLAB, Objective-C, OCaml, Pascal, PowerShell, Prolog, Ruby,
      Rust, Scheme, Smalltalk, Swift, Tcl, Visual Basic, WebAssembly, Zig
    technology/system: >-
      AIX, Arch Linux, BSD, Cygwin, Gentoo, GNU/Linux, HP-UX, Mac OS, Mac OS X, Macintosh, Microsoft Windows, MS-DOS,
      NetBSD, OpenBSD, OS X, OS/2, Red Hat Enterprise Linux, Solaris, UNIX, Unix, VMS, Windows, Windows NT, Windows XP
    technology/software: >-
      .NET, Angular, Apache, Blender, Celery, Chrome, Chromium, Clang, CMake, CPython, Eclipse, Electron, Excel,
      Flask, Flutter, GCC, GIMP, GNOME, GTK, Hadoop, Internet Explorer, jQuery, Jupyter, LaTeX, LLVM, Mercurial,
      Node.js, Photoshop, PowerPoint, Prometheus, Qt, Rails, React, Ruby on Rails, Safari, Spark, Sphinx, Subversion,
      TeX, Visual Studio, Visual Studio Code, Vue, WordPress, Xcode
    technology/service: >-
      Amazon Web Services, Microsoft Azure,
      Azure, Bitbucket, Discord, Gmail, Google Cloud, Instagram, PyPI, Reddit, Slack, Stack Overflow, Telegram,
      Usenet, Wikipedia, Zoom
    technology/standard: >-
      ASCII, Bluetooth, CSV, DNS, Ethernet, FTP, GIF, HTTP, HTTPS, IMAP, IPv4, IPv6, IRC, JPEG, JSON, LDAP, Markdown,
      MIME, NFS, OAuth, OpenGL, PDF, PNG, POSIX, PostScript, SMTP, SSH, SSL, SVG, TCP, TCP/IP, TLS, TOML, UDP,
      Unicode, USB, UTF-8, UTF-16, Wi-Fi, XML, YAML
