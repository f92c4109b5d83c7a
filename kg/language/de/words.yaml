# German: what tells the language, a question, a yes or no, and an intent. docs/languages.md explains each section.
name: Deutsch
stemmer: german
stop_words: >-
  aber alle allem allen aller alles als also am an auch auf aus bei beim bin bis bist da dabei damit dann daran das dass
  dazu dein deine dem den denn der des dich die dies diese diesem diesen dieser dieses dir doch dort du durch ein eine
  einem einen einer eines er es etwas euch euer für gegen gewesen hab habe haben habt hast hat hatte hatten hier ich ihm
  ihn ihnen ihr ihre ihrem ihren ihrer im in ins ist jede jedem jeden jeder jedes kann kannst kein keine keinen können
  könnte mal man mein meine meinem meinen meiner mich mir mit muss müssen nach nicht nichts noch nun nur ob oder ohne
  schon sehr seid sein seine seinem seinen seiner seit sich sie sind so soll sollen sollte über um und uns unser unsere
  unserem unseren unserer unter vom von vor wann war waren warum was weil welche welchem welchen welcher welches wem wen
  wenn wer werde werden wie wieder wieso will wir wird wo woher wohin wurde wurden würde zu zum zur zwischen

common_words: >-
  hallo moin servus guten gute danke dank vielen bitte ja nein nee genau gut klar gerne gern super prima erledigt fertig
  heute gestern morgen abend übermorgen vorgestern jetzt immer nie vielleicht leider übrigens eigentlich erinnere erinner
  lass lasst gibt geht macht machen mach tschüss passt einverstanden abbrechen letzte letzten nächste nächsten woche uhr
  minuten stunden tagen wochen täglich jemand leute zusammen außerdem neue neuen erkläre schreib schreibe entscheidung
  beschluss montag dienstag mittwoch donnerstag freitag samstag sonntag wohne wohnt arbeite arbeitet

terms:
  filler: (?:(?:und|aber|also|ok|okay|hey|hallo|übrigens|sag mal|bitte|@?kith),? ){0,3}
  wh: was|wer|wen|wem|wessen|wo|wohin|woher|wann|warum|wieso|weshalb|wie|welche[mnrs]?|wofür|womit|worüber|worauf
  everyone: uns|alle|das team|die gruppe|den kanal
  # For cues and facts, which only ask whether a time is there.
  any_month: |-
    september|november|dezember|februar|oktober|januar|jänner|august|maerz|april|märz|juni|juli|sept|jan|feb|mär|apr
    |mai|jun|jul|aug|sep|okt|nov|dez
  any_weekday: |-
    donnerstag|sonnabend|dienstag|mittwoch|freitag|samstag|sonntag|montag|mo|di|mi|do|fr|sa
  any_season: |-
    frühling|frühjahr|sommer|herbst|winter
  any_near_day: |-
    letzte nacht|uebermorgen|vorgestern|übermorgen|gestern|morgen|heute
  any_unit: |-
    sekunden|sekunde|minuten|stunden|monaten|minute|stunde|wochen|monate|monats|jahren|jahres|tagen|woche|monat|jahre
    |tage|jahr|sek|min|std|tag|h
  any_shift: |-
    übernächsten|übernächstes|vergangenen|vergangenes|übernächste|vorletzten|vorletztes|vergangene|vorletzte|kommenden
    |kommendes|nächsten|nächster|nächstes|nächstem|kommende|letzten|letzter|letztes|letztem|vorigen|voriges|nächste
    |letzte|vorige|diesen|dieser|dieses|diesem|diese
  any_count: |-
    \d{1,4}|ein paar|vierzehn|fünfzehn|zweiten|einigen|zwanzig|dreißig|zweite|sieben|einem|einer|einen|sechs|zwölf|eine
    |zwei|drei|vier|fünf|acht|neun|zehn|ein|elf
  any_hour_word: |-
    sieben|sechs|zwölf|eins|zwei|drei|vier|fünf|acht|neun|zehn|ein|elf

cues:
  question: |-
    <filler>(?:(?:<wh>) (?!ich |wir |gesagt|besprochen|immer)\w|(?:ist|sind|war|waren|hat|hast|habt|haben|kann|kannst|könnt|können|soll|sollen
    |sollten|weiß|weißt|wisst|gibt|wird|willst|kennt|kennst|bist|wohnst|magst) (?:du|ihr|ich|wir|er|sie|es|das|der|die|jemand|man)\b)
  asks_when: \b(?:wann|wie lange|welche[mnrs]? (?:tag|datum|uhrzeit|woche|monat|jahr)|wie ?viel uhr)\b
  asks_past: \b(?:früher\w{0,2}|vorher(?:ige\w?)?|zuvor|davor|ehemalig\w{0,2}|ursprünglich|damals|bisher)\b
  time_word: |-
    \b(?:(?<!guten )<any_near_day>|(?:mon|diens|donners|frei|sams|sonn)tags?|mittwochs?|januar|februar|märz|april|mai|juni|juli|august
    |september|oktober|november|dezember|neulich|kürzlich|wochenende|(?:19|20)\d\d|<any_shift> (?:<any_unit>|<any_season>)
    |<any_count> (?:tagen?|wochen?|monate?n?|jahre?n?)|\d\d?:\d\d|\d\d? uhr|\d\d?\.\d\d?\.\d\d)\b
  self: \b(?:ich|(?<!sag )(?<!zeig )(?<!gib )mir|(?<!erinnere )mich|mein(?:e[mnrs]?)?|wir|uns|unser(?:e[mnrs]?)?)\b
  follow_up: |-
    ^(?:und|aber|also|dann|was ist mit|was noch|wer noch|erzähl mehr)\b|^(?:<wh>)(?: nicht| genau| denn| lange)?$
    |\b(?:das|dort|da|damals|davon|dazu|damit|dafür)(?: denn| genau| nochmal)?$|^(?:\w+ ){0,3}(?:er|sie|ihn|ihm)\b
  news: |-
    \b(?:verschoben|verlegt|vorgezogen|abgesagt|fällt aus|entfällt|gestrichen|statt(?:dessen)?|nicht mehr|ab (?:sofort|jetzt)|geändert
    |ersetzt|umbenannt|bleibt|jetzt|beschlossen|entschieden|geeinigt|endgültig|offiziell|bestätigt|genehmigt|abgelehnt|zugesagt
    |gebucht|unterschrieben|bezahlt|veröffentlicht|eingereicht|behoben|ist (?:raus|online|fertig)|achtung|zur info|erinnerung
    |neuigkeiten?|frist|fällig|spätestens|beginnt|übernimmt|neue[mnrs]?)\b
  settling: (?:^|[.!,] )(?:ok(?:ay)?|gut|also|dann|abgemacht|lasst uns)\b
  group: \b(?:wir|uns|unser(?:e[mnrs]?)?|alle)\b
  banter: \b(?:lol|ha(?:ha)+|omg|oje|puh)\b|[😂🤣😅😭💀🙃]
  errand: \b(?:gleich|nachher|später|sofort|kurz|nach (?:dem (?:essen|mittag(?:essen)?|meeting)|der pause))\b
  about_software: \b(?:skript|quell(?:code|text)|funktion|datenbank|abfrage|schnittstelle|fehlermeldung|webseite|programm)(?:e|en|s)?\b
  about_stakes: \b(?:stelle|gehalt|\w{0,20}vertrag|anbieter|lieferant|kredit|versicherung|strategie|studium|einstellen)(?:e|en|n|s)?\b
  about_undertaking: \b(?:projekt|umzug|einführung|meilenstein|quartal|kampagne|konferenz|renovierung)(?:e|en|s)?\b
  about_prose: \b(?:mail|brief|nachricht|antwort|ankündigung|einladung|beitrag|artikel|rede|bericht|bewerbung|beschwerde|absatz)(?:e|en|n|s)?\b
  politeness: |-
    (?<!\S)(?:bitte|danke|kith|oh|ah|na|und|dann|jetzt|schon|sehr|dir|euch|nochmal|zusammen|alle|leute|ok|okay|[😀-😊🙂🙏🎉❤])(?!\S)

replies:
  assent: |-
    (?:ja|jap|jo|jep|jawohl|klar|gerne?|genau|ok(?:ay)?|einverstanden|passt(?: für mich)?|gute idee|klingt gut|(?:so )?machen wir(?: das| es)?(?: so)?
    |mach das|in ordnung|bestätigt?|bestätigen|abgemacht|perfekt|auf jeden fall|\+1|[👍👌✅✔])
  refusal: (?:nein|nee?|nö|abbrechen|abbruch|stopp?|(?:lieber|doch|jetzt|noch) nicht|lass (?:es|das|mal)|vergiss es|auf keinen fall|-1|[👎❌])
  done: (?:(?:(?:das )?ist |(?:ich )?(?:habe?|hab's|bin) (?:ich |es |das )?)?(?:schon |jetzt )?(?:erledigt|fertig|gemacht|geschafft|abgeschlossen|verschickt)|[✅✔☑])
  thanks: |-
    (?:(?:danke(?: ?schön)?|(?:vielen|besten|herzlichen|lieben)(?: lieben)? dank|merci)(?: für (?:die|deine) (?:hilfe|info|antwort))?|alles klar
    |verstanden|gut zu wissen|super|prima|top|perfekt|klasse)
  greeting: '(?:hallo|moin|servus|grüß (?:dich|gott)|(?:guten )?(?:morgen|tag|abend)|gute nacht|tschüss|bis (?:bald|später|morgen)|wie geht(?:''?s| es)(?: dir)?(?: \?)?)'

intents:
  recall:
    strong: |-
      erinnerst du dich|weißt du noch|was weißt du über|(?:<wh>) (?:\w+ ){0,3}(?:haben wir|hatte?n?|habe? ich|war|waren)|wo (?:wohn|arbeit)\w+
      |(?:gesagt|erwähnt|entschieden|beschlossen|besprochen|vereinbart)|(?:was|wer|wo|wann|wie) (?:ist|sind|heißt) (?:mein|unser)\w*
    weak: (?:wann|wo|wer) (?:ist|sind|liegt|wird|macht)
  security:
    strong: \w*sicherheit\w*|unsicher|absichern|schwachstellen?|cve-\d+|xss|csrf|phishing|angriffe?
    weak: berechtigung\w*|zugriff\w*|verschlüssel\w+|passw[oö]rt\w*|authentifizier\w+
  debug:
    strong: debug\w*|traceback|stacktrace|fehlermeldung|abst[uü]rz\w*|stürzt|abgestürzt|(?:funktioniert|geht|startet|läuft) (?:\w+ ){0,3}nicht|\w+error
    weak: fehler\w*|kaputt|bugs?|beheben|fehlgeschlagen|hängt
  compare:
    strong: vergleich\w*|versus|vs|unterschiede? zwischen|vor- und nachteile|was ist besser
    weak: unterschied\w*|besser als
  optimize:
    strong: optimier\w+|beschleunig\w+|kosten (?:\w+ )?senken|zu (?:langsam|teuer)
    weak: verbesser\w+|schneller|billiger|günstiger|langsam|kosten|leistung
  find_tool:
    strong: (?:suche|brauche|gibt es|kennst du|welche[ns]?) (?:\w+ ){0,3}(?:tool|werkzeug|befehl|bibliothek|programm|paket)\w{0,2}
    weak: (?:tool|werkzeug)\w? (?:für|zum)
  check_capability:
    strong: unterstützt|ist es möglich|kann (?!ich )(?:\w+ ){1,5}(?:umgehen|verarbeiten)
    weak: fähig\w*|kompatibel|einschränkung\w*
  compose_workflow:
    strong: automatisier\w+|(?:erstelle?|baue?|plane?|entwirf) (?:\w+ ){0,3}(?:workflow|pipeline|ablauf|plan)
    weak: workflows?|pipelines?|ablauf|schritte
  trace:
    strong: (?:zusammenhang|verbindung|pfad|weg) zwischen|wie häng\w+ (?:\w+ ){1,6}zusammen|nachverfolg\w+
    weak: verbunden|abhängig\w*
  configure:
    strong: konfigur\w+|einricht\w+|wie (?:richte|stelle|installiere|aktiviere) ich
    weak: einstellung\w*|parameter|installier\w+
  recommend:
    strong: empf(?:ie|e)hl\w+|vorschl[aä]g\w*|soll(?:te)?n? (?:ich|wir)|sollen wir
    weak: am besten|beste[nrs]?|tipps?
  create:
    strong: erstelle?|schreibe? (?:mir|uns|eine?n?)|baue|generiere|entwirf|formuliere
    weak: erstellen|schreiben|bauen|entwurf
  learn:
    strong: erkl[äa]r\w*|anleitung|tutorial|wie funktionier\w+|was bedeutet
    weak: lernen|verstehen?|was (?:ist|sind)
  explore:
    strong: überblick|übersicht|erzähl (?:mir )?(?:etwas |was |mehr )?(?:über|von)|zeig mir alle\w?|was gibt es
    weak: liste|zusammenfass\w+|erkunden

irregular:
  [gehen ging gegangen, kommen kam gekommen, fahren fährt fuhr gefahren, fliegen flog geflogen, essen isst aß gegessen,
   trinken trank getrunken, sehen sieht sah gesehen, lesen liest las gelesen, schreiben schrieb geschrieben,
   sprechen spricht sprach gesprochen, nehmen nimmt nahm genommen, geben gibt gab gegeben, finden fand gefunden,
   bringen brachte gebracht, denken dachte gedacht, wissen weiß wusste gewusst, kennen kannte gekannt,
   treffen trifft traf getroffen, helfen hilft half geholfen, laufen läuft lief gelaufen, bleiben blieb geblieben,
   ziehen zog gezogen, umziehen umgezogen, beginnen begann begonnen, gewinnen gewann gewonnen, verlieren verlor verloren,
   entscheiden entschied entschieden, beschließen beschloss beschlossen, versprechen verspricht versprach versprochen,
   vergessen vergisst vergaß, liegen lag gelegen, stehen stand gestanden, singen sang gesungen, rufen rief gerufen,
   schwimmen schwamm geschwommen, mögen mag mochte gemocht, kaufen gekauft, machen gemacht, sagen sagt gesagt,
   wohnen wohnt gewohnt, arbeiten arbeitet gearbeitet, spielen spielt gespielt, lernen lernt gelernt, planen plant geplant]

# Looked for in every message, whatever its language. A new article changes the keys of stored names.
everywhere:
  article: [der, die, das, den, dem, 'eine?[nm]?']
  first_person: [ich, wir]
  conjunction: [und, aber]
  greeting: [hallo]
  name_particle: [von, der]
  # "am 3. Juni"
  no_sentence_end: ['\b(?:am|um|en) \d', '\b(?:am|um|en) \d\d', '\b(?:vom|bis|zum) \d', '\b(?:vom|bis|zum) \d\d']
  password: [passwort, kennwort]
  password_for: [für, vom, zum]
  secret_is: [ist, lautet]
  now: [jetzt]
