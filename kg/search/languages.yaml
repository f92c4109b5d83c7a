# What search knows of each language that Snowball stems. A language with a file in kg/language has its stop words there.
# Case and accents make no difference. The lists are model-written.
#
#   stop        words that carry no meaning. They also tell which language a text is in.
#   spelling    patterns and their replacements, for what the stemmer needs an accent or no article to read
#   strips_prefixes   its stemmer may change a word's first letters
#   ordinals    what may follow the digits of a day
#   months      January to December; a word counts if it starts with one of the forms between bars, or is one that ends in $
#   periods     today, yesterday, this week, last week, this month, last month
#
# Words of messages, where * stands for any ending:
#   change      something is changed or called off
#   promise     the speaker will do something
#
# Phrases of questions, between commas:
#   overview    asks what went on, whatever it was
#   every       asks for all of something
#   expert      asks who knows
#   away        asks about the time since the asker last spoke
#   owed        asks what was promised, or is still to do
#   amount      asks for a number
#   since       makes a period last until now
#   chat        stands beside the name of a chat
#   self        the asker
en:
  stemmer: english
  ordinals: st nd rd th
  change: >-
    instead moved moving move switch switched switching changed changing change scrap* scratch cancel* postpon* resched*
    pushed pushing delayed slipped slips dropped dropping drop replac* renamed revert* anymore longer now actually
    correction update updated forget nevermind bumped raised raising lowered extended swapped swap over back new final
    officially off
  promise: i'll ill will gonna promise promised owe lemme volunteer*
  overview: >-
    summarize, summarise, summary, recap, overview, rundown, tldr, catch me up, catch up, fill me in, up to speed,
    what happened, what has happened, what's happened, happening, went on, going on, been up to, what's new, whats new,
    did i miss, have i missed, discuss, discussed, discussing, discussion, talk about, talked about, came up, decided
  every: all, every, each, list, how many, how often, full, everything, everyone, so far, ever, both, times
  expert: >-
    who knows, who know, who understands, who can help, who could help, i ask, to ask, talk to, best person, right person,
    expert, experience with, good at, go to person
  away: i was away, i was out, i was off, i was gone, been away, i was on vacation, i was on holiday, did i miss, have i missed, since i left
  owed: promise, promised, promises, owe, owes, owing, outstanding, still, yet, committed to, supposed to, agreed to, to do list, todo
  amount: how much, how many, how long, how big, how old, what time, price, cost, costs, what number
  since: since
  chat: channel, group, chat, room
  self: i, i'd, i've, i'm, me, my, mine
de:
  stemmer: german
  change: >-
    statt stattdessen anstatt verschoben verschieb* verlegt geändert änder* abgesagt absag* gestrichen storniert doch jetzt
    neu neue* wechsel* gewechselt ersetzt fällt korrektur erhöht gesenkt
  promise: werde mache mach kümmere übernehme schicke versprochen verspreche
  overview: zusammenfassung, fasse, fass, zusammen, überblick, passiert, war los, gibt es neues, verpasst, besprochen, entschieden, beschlossen
  every: alle, alles, jede, jeden, liste, wie viele, wie oft, sämtliche, bisher
  expert: wer kennt, wer weiß, wer kann helfen, wen frage, wen kann ich, wen soll ich, experte, expertin, erfahrung mit
  away: ich weg war, ich im urlaub war, ich nicht da war, verpasst
  owed: versprochen, zugesagt, schuldet, schulde, noch, offen
  amount: wie viel, wieviel, wie viele, wie lange, wie teuer, kostet, preis, uhrzeit
  since: seit
  chat: kanal, gruppe, chat
  self: ich, mir, mich, mein, meine
es:
  stemmer: spanish
  stop: >-
    a al algo ante aquí así como con cual cuál cuales cuando cuánto cuánta cuántos cuántas de del desde donde el él ella
    ellas ellos en entre era eran es esa ese eso esta está están estamos estar estas este esto estos estoy fue ha han has
    hasta hay he hemos la las le les lo los me mi mis muy más ni no nos nosotros nuestra nuestro o os para pero por porque
    pq q que quien quiénes se ser si sin sobre somos son soy su sus también te tengo tenemos tiene tienen tu tus un una unas
    uno unos y ya yo
  ordinals: o a
  months: enero febrero marzo abril mayo$ junio julio agosto septiembre|setiembre octubre noviembre diciembre
  periods: hoy, ayer, esta semana, semana pasada, este mes, mes pasado
  change: cambi* cancel* aplaz* pospu* pospon* anul* suspend* retras* adelant* traslad* sustitu* ahora nuevo nueva final finalmente vez olvid* pasa pasamos sube baja
  promise: encargo haré hago mando enviaré prometo ocupo voy
  overview: resume, resúmeme, resumen, qué pasó, qué ha pasado, al día, novedades, me perdí, he perdido, se habló, decidió, decidido
  every: todos, todas, todo, cada, lista, cuántos, cuántas, veces
  expert: quién sabe, quién conoce, quién entiende, a quién, experto, experta
  away: me perdí, he perdido, no estaba, estaba fuera, estuve fuera
  owed: prometió, prometí, prometido, debe, debo, pendiente, pendientes, todavía, aún, ya
  amount: cuánto, cuánta, cuántos, cuántas, precio, cuesta, qué hora
  since: desde
  chat: canal, grupo, chat
  self: yo, me, mi, mis
pt:
  stemmer: portuguese
  stop: >-
    a à ao aos as até com como da das de do dos e é ela elas ele eles em era essa esse esta está estão estamos este eu foi
    há isso isto já lhe mais mas me meu minha muito na nas nem no nos nós nossa nosso não num numa o onde os ou para pela pelo
    por porque pra quais qual quando quanto quantos quantas que quem se sem ser seu sua são só também te tem temos tenho tu um uma
    vc você vocês
  spelling: {cao$: ção, coes$: ção}
  ordinals: o a
  months: janeiro fevereiro março$ abril maio$ junho julho agosto setembro outubro novembro dezembro
  periods: hoje, ontem, esta semana, semana passada, este mês, mês passado
  change: muda mudo* mudam* mudan* mudar troc* cancel* adiad* adiam* remarc* alter* substitu* agora afinal novo nova esquec* passa
  promise: vou faço trato mando envio prometo
  overview: resume, resuma, resumo, aconteceu, se passou, rolou, novidades, perdi, decidido, decidiu
  every: todos, todas, tudo, cada, lista, quantos, quantas, vezes
  expert: quem sabe, quem conhece, quem entende, quem percebe, a quem, especialista
  away: que perdi, eu perdi, estive fora, estava fora
  owed: prometeu, prometi, deve, devo, pendente, ainda, já
  amount: quanto, quanta, quantos, quantas, preço, custa, que horas
  since: desde
  chat: canal, grupo, chat
  self: eu, me, meu, minha
fr:
  stemmer: french
  stop: >-
    à a ai au aux avec avez avons c'est ça ce ces cette combien comme comment dans de des donc du elle elles en es est et été
    être eu il ils j'ai je la le les leur lui ma mais me mes moi mon ne nos notre nous on ont ou où par pas plus pour pourquoi
    qu'est qu'il qu'on quand que quel quelle quelles quels qui quoi sa se ses si son sont suis sur ta te tes toi ton très tu un
    une vos votre vous y
  spelling: {"^(?:[cdjlmnst]|qu)'": "", "ees?$": é}
  ordinals: er e eme
  months: janvier février mars$ avril mai$ juin juillet août septembre octobre novembre décembre
  periods: aujourd'hui, hier, cette semaine, semaine dernière, ce mois, mois dernier
  change: chang* annul* report* décal* déplac* repouss* remplac* finalement plutôt désormais maintenant nouveau nouvelle oubli*
  promise: vais m'occupe ferai enverrai promis promets
  overview: résume, résumé, récap, passé, quoi de neuf, raté, manqué, discuté, décidé
  every: tous, toutes, tout, chaque, liste, combien de
  expert: qui connaît, qui sait, qui s'y connaît, à qui, expert, experte
  away: mon absence, j'étais absent, j'étais absente, j'ai raté, j'ai manqué
  owed: promis, doit, dois, encore, en attente
  amount: combien, prix, coûte, quelle heure
  since: depuis
  chat: canal, salon, groupe
  self: je, j'ai, moi, mon, ma, mes, m'a
it:
  stemmer: italian
  stop: >-
    a abbiamo ad ai al alla alle anche c'è che chi ci come con cosa da dal dalla degli dei del della delle di dove e è ed era
    gli ha hai hanno ho i il in io la le lei lo loro lui ma mi mia mio ne nei nel nella noi non nostra nostro o per perché più
    qual quale quali quando quanti quanto quella quello questa questo se si siamo sono su sua sul sulla suo ti tra tu un una uno voi
  spelling: {"^(?:l|un|d|all|dall|dell|nell|sull)'": ""}
  months: gennaio febbraio marzo aprile maggio$ giugno luglio agosto settembre ottobre novembre dicembre
  periods: oggi, ieri, questa settimana, settimana scorsa, questo mese, mese scorso
  change: cambi* annull* spost* rimand* rinvi* sostitu* invece adesso nuovo nuova
  promise: faccio farò occupo mando prometto
  overview: riassumi, riassunto, successo, novità, perso, discusso, deciso
  every: tutti, tutte, tutto, ogni, elenco, lista, quanti, quante
  expert: chi sa, chi conosce, chi si intende, a chi, esperto, esperta
  away: sono perso, sono persa, ero via, non c'ero
  owed: promesso, deve, devo, ancora, in sospeso
  amount: quanto, quanti, quante, prezzo, costa, che ora
  chat: canale, gruppo, chat
  self: io, mi, mio, mia
nl:
  stemmer: dutch
  stop: >-
    aan al als ben bij dan dat de deze die dit door dus een en er geen haar had heb hebben heeft het hij hoe hoeveel hun ik in is je jij
    jullie kan maar me met mij mijn naar niet nog of om ons onze ook op over te tot uit van voor waar waarom wanneer was wat we wel
    welke wie wij wordt ze zal zich zij zijn zo
  ordinals: e ste de
  months: januari februari maart april mei$ juni juli augustus september oktober november december
  periods: vandaag, gisteren, deze week, vorige week, deze maand, vorige maand
  change: verplaats* verzet gewijzigd verander* geannuleerd afgelast uitgesteld vervang* toch nieuwe plaats
  promise: zal regel stuur beloof
  overview: samenvatting, vat, gebeurd, gemist, besproken, besloten
  every: alle, alles, elke, lijst, hoeveel, hoe vaak
  expert: wie weet, wie kent, verstand van, wie moet ik, expert
  away: gemist, ik weg was
  owed: beloofd, nog, openstaand
  amount: hoeveel, hoe laat, hoe lang, prijs, kost
  since: sinds
  chat: kanaal, groep, chat
  self: ik, mij, mijn
ru:
  stemmer: russian
  stop: >-
    а без бы был была были было быть в вам вас во вот вы где да для до его ее если есть еще же за зачем и из или им их к как какая какие
    какое какой когда кого кому кто ли меня мне мы на нам нас наш наша не нет ни но ну о об он она они от по под почему при с сколько со так
    там тебе то тоже только ты у уже чем что чтобы эта эти это этот я
  spelling: {"(?<=[аеиоуыя])и$": й}
  ordinals: го е
  months: январ феврал март$|марта|марте апрел май$|мая$|мае$ июн июл август сентябр октябр ноябр декабр
  periods: сегодня, вчера, этой неделе, прошлой неделе, этом месяце, прошлом месяце
  change: вместо перенес* перенос* отмен* измен* замен* помен* теперь больше новый новая новое
  promise: сделаю отправлю пришлю возьму займусь обещаю
  overview: что было, произошло, что нового, пропустил, пропустила, кратко, итоги, обсуждали, решили
  every: все, всех, каждый, список, перечисли, сколько раз
  expert: кто знает, кто разбирается, кого спросить, к кому
  away: пропустил, пропустила, меня не было
  owed: обещал, обещала, должен, должна, ещё, уже
  amount: сколько, цена, стоит
  chat: канале, группе, чате
  self: я, мне, меня, мой, моя
pl:
  stemmer: polish
  stop: >-
    a aby ale bo by być był była było co czy dla dlaczego do gdzie go i ich ile ja jak jaka jaki jakie jest jestem jego jej już kiedy kto
    która które który ma mam mamy mi mnie my na nam nas nie o od on ona oni po przez przy się są ta tak te ten to tu ty tym w we z za ze że
  months: stycz luty$|lutego|lutym marzec|marca|marcu kwie maj$|maja$|maju$ czerw lipiec|lipca|lipcu sierp wrze październik listopad grud
  periods: dzisiaj, wczoraj, tym tygodniu, zeszłym tygodniu, tym miesiącu, zeszłym miesiącu
  change: zamiast zmian* zmien* przenies* przełoż* przesu* odwoł* jednak teraz nowy nowa
  promise: zrobię wyślę zajmę obiecuję
  overview: podsumuj, podsumowanie, się działo, co nowego, ominęło, ustalono
  every: wszystkie, wszystko, wszyscy, lista, wymień, ile razy
  expert: kto zna, kto się zna, kto wie, kogo zapytać
  away: ominęło, mnie nie było
  owed: obiecał, obiecała, jeszcze
  amount: ile, cena, kosztuje
  chat: kanale, grupie, czacie
  self: ja, mi, mnie, mój
tr:
  stemmer: turkish
  stop: >-
    ama bana ben beni benim bir biz bize bizim bu bunu çok çünkü da daha de değil diye en gibi hangi hem her için ile ise kaç kadar ki kim
    mı mi mu mü nasıl ne neden nerede niye o olan olarak onu onlar sen siz şey şu var ve veya ya yok
  months: ocak şubat mart$|martta nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık
  periods: bugün, dün, bu hafta, geçen hafta, bu ay, geçen ay
  change: yerine değişti* iptal ertele* artık yeni taşın*
  overview: özetle, özet, ne oldu, neler oldu, kaçırdım
  every: tüm, bütün, hepsi, listele, kaç kez
  expert: kim biliyor, kim bilir, kime sor, kime sormalıyım
  away: kaçırdım, ben yokken
  amount: kaç, ne kadar, fiyat
  chat: kanalında, grubunda
  self: ben, bana, benim
sv:
  stemmer: swedish
  stop: >-
    är att av de dem den denna det detta dig din du där efter eller en ett från för ha hade han har hon hur här i inte jag kan med men mig
    min ni nu när och om oss på ska som så till under upp ut vad var varför vem vi vilka vilken vår
  months: januari februari mars$ april maj$ juni juli augusti september oktober november december
  periods: idag, igår, denna vecka, förra veckan, denna månad, förra månaden
  change: istället flytta* ändra* inställ* uppskjut*
  overview: sammanfatta, hände, har hänt, missat
  every: alla, lista, hur många
da:
  stemmer: danish
  stop: >-
    af at blev de dem den denne der det dig din du efter eller en er et for fra ham han har havde hun hvad hvem hvilken hvor hvordan hvorfor
    hvornår i ikke jeg kan med men mig min noget og om op os på skal som så til ud var vi vil vores
  months: januar februar marts april maj$ juni juli august september oktober november december
  periods: i dag, i går, denne uge, sidste uge, denne måned, sidste måned
  change: stedet flytte* ændre* aflys* udsat
  overview: opsummer, skete, er sket
  every: alle, liste, hvor mange
"no":
  stemmer: norwegian
  stop: >-
    at av ble de deg dem den denne der det din du eller en er et etter for fra hadde han har hun hva hvem hvilken hvor hvordan hvorfor i ikke
    jeg kan med meg men min noe når og om opp oss på seg skal som så til ut var vi vil vår å
  months: januar februar mars$ april mai$ juni juli august september oktober november desember
  periods: i dag, i går, denne uken, forrige uke, denne måneden, forrige måned
  change: stedet flytte* endre* avlys* utsatt
  overview: oppsummer, skjedde, har skjedd
  every: alle, liste, hvor mange
fi:
  stemmer: finnish
  stop: >-
    ei eli en et että he hän ja jo joka jos kanssa koska kuin kuinka kuka kun me meidän meillä miksi mikä milloin minä minun missä mitä miten
    mutta mä myös ne niin nyt olen oli olla on onko ovat se sen siitä sinä sitä tai te tämä vain voi
  months: tammikuu helmikuu maaliskuu huhtikuu toukokuu kesäkuu heinäkuu elokuu syyskuu lokakuu marraskuu joulukuu
  periods: tänään, eilen, tällä viikolla, viime viikolla, tässä kuussa, viime kuussa
ca:
  stemmer: catalan
  stop: >-
    a això al als amb aquest aquesta com de del dels el ella ells els em en és ens està ha han hem hi ho i jo la les li meu molt més no
    nosaltres nostre o on per però perquè qual quan quant que qui se seu si som són també tenim té un una us va vam
  spelling: {"^[dlmnst]'": ""}
  months: gener$ febrer$ març$ abril maig$ juny juliol agost$ setembre octubre novembre desembre
  periods: avui, ahir, aquesta setmana, setmana passada, aquest mes, mes passat
ro:
  stemmer: romanian
  stop: >-
    a acest această ai al ale am ar are au avem ca care ce cine cu cum când cât că dacă dar de despre din e ea ei el este eu fi fost iar
    la le lui mai mi ne noi nu o pe pentru prin sau se sunt să tu un unde unei unui va voi în și
  months: ianuarie februarie martie aprilie mai$ iunie iulie august septembrie octombrie noiembrie decembrie
  periods: azi, ieri, săptămâna asta, săptămâna trecută, luna asta, luna trecută
cs:
  stemmer: czech
  stop: >-
    a aby ale ani bude by byl byla bylo co do i jak jaký je jeho jen jsem jsme jsou jste já k kde kdo kdy když kolik která které který má
    máme mi mě my na nebo ne není o od on ona po pro proč před s se si tak také ten to ty u už v ve z za že
hu:
  stemmer: hungarian
  stop: >-
    a az azt ami aki be csak de egy el én és ez ezt fel ha hogy hogyan hol is itt kell ki lesz meg mely melyik mennyi mert mi miért mikor mint mit
    már még nagyon nekem nem ott ő ők sem te vagy vagyok van vannak volt
el:
  stemmer: greek
  stop: >-
    αλλά αν από αυτή αυτό για γιατί δεν εγώ είμαι είναι εμείς ένα εσύ έχει έχουμε έχω η ή ήταν θα και μας με μια μου να ο οι ότι ποια ποιος
    πόσο πότε που πώς σας σε σου στα στη στην στο στον τα τη την της τι το τον του τους των
  spelling: {σ$: ς}
ar:
  stemmer: arabic
  strips_prefixes: true
  stop: >-
    أن أنا أنت أو أي أين إذا إلى التي الذي اللي بعد بين ثم حتى ذلك على عن عند في قبل قد كان كانت كل كم كيف لا لقد لكن لم لماذا لن له ما
    ماذا متى مع من نحن هذا هذه هل هم هنا هناك هو هي و يا
fa:
  stemmer: persian
  strips_prefixes: true
  stop: آن آنها از است اگر اما او این با باید بر برای به بود تا تو چرا چطور چند چه چی در را رو شد شده شما کجا که کی ما من می نه نیست ها هست هم و یا یک
hi:
  stemmer: hindi
  stop: अगर आप इस उस एक और कब कर कहाँ का कि कितना किस की के कैसे को कौन क्या क्यों जो तक तुम तो था थी थे नहीं ने पर भी मुझे मेरा में मैं यह या ये लिए लेकिन वह वे से हम ही हूँ है हैं हो
ne:
  stemmer: nepali
  stop: अनि उनी कति कसरी कहाँ कहिले का कि किन की के को छ छन् छु छैन त तपाईं तर तिमी त्यो थियो नै पनि बाट भने म मा मेरो यो र लाई लागि ले वा हामी हो
ta:
  stemmer: tamil
  stop: அது அந்த அல்லது அவர் அவள் அவன் ஆனால் இது இந்த இல்லை உள்ள எங்கே எப்படி எப்போது எவ்வளவு என் என்று என்ன ஏன் ஒரு நாங்கள் நாம் நான் நீ நீங்கள் மற்றும் யார்
id:
  stemmer: indonesian
  strips_prefixes: true
  stop: >-
    ada adalah akan aku anda apa apakah atau bagaimana bahwa berapa bisa dalam dan dari dengan di dia ini itu jadi juga kalau kami kamu kapan
    karena ke kenapa kita mana mereka nggak oleh pada saja saya siapa sudah tapi tidak untuk ya yang
  months: januari februari maret april mei$ juni juli agustus september oktober november desember
  periods: hari ini, kemarin, minggu ini, minggu lalu, bulan ini, bulan lalu
sr:
  stemmer: serbian
  strips_prefixes: true
  stop: >-
    a ali bi bio će ću da do gde gdje i ili iz ja je jer još kad kada kako ko koja koje koji koliko li mi na ne nije od on ona po sa sam se si
    smo su šta što taj ti to u za zašto али би био где да до за зашто и из или ја је када како ко који колико ли ми на не није од са сам се смо су
    ће то у шта што
lt:
  stemmer: lithuanian
  stop: apie ar aš bet bus buvo dar dėl iki ir iš į jau jei ji jie jis jūs kad kada kaip kas kiek kodėl koks kur kuris man mano mes mūsų ne nes nuo o po prie su tai taip tik tu už yra
et:
  stemmer: estonian
  stop: aga ei ega et ja juba ka kas kes kui kuidas kus ma me meie miks millal mina minu mis mida nad nii ning oled olen oli oma on pole sa see seda selle siis sina ta te veel või
eu:
  stemmer: basque
  stop: al baina bat bere da dago dira ditu du dugu dut edo ere eta ez gu gure hau hori izan ni nire noiz nola non nor zen zein zenbat zer zergatik zu zure
ga:
  stemmer: irish
  strips_prefixes: true
  stop: ach ag agus an ar as atá bhfuil bhí cad cathain cé cén conas cá de do é faoi go i iad is le leis mar mé mo muid na nach ní níl nó ó sa seo sé sí siad sin tá tú
hy:
  stemmer: armenian
  stop: այդ այն այս բայց դու դուք ե եմ են ենք ես է էլ էր եւ և թե իմ ինչ ինչու ինչպես իր կամ համար հետ մենք մեր մի նա նրանք ով որ որտեղ ու չէ երբ քանի
eo:
  stemmer: esperanto
  stop: al ankaŭ aŭ ĉe ĉi ĉu da de el en estas estis estos ĝi ili kaj ke kiam kie kial kiel kio kiom kiu kun la li mi mia ne ni nia por pri sed se ŝi sur tio tiu vi via
yi:
  stemmer: yiddish
  stop: אבער אדער און אויף אז איז איך אין איר דאס דו די דעם דער האבן האט וואו וואס ווי ווען ווער זי זיי זיך זענען מיט מיר ניט נישט עס ער פאר פון צו
st:
  stemmer: sesotho
  stop: ba bona ea empa eng ha hae ho hobane hore joang ka kae ke le mang moo na neng nna oa ona re rona sa se tsa tse wa wena ya yena
