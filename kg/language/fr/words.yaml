# French, written by a model: what tells the language, a question, a yes or no, and an intent. See docs/languages.md.
# Words that English uses otherwise (son, ton, car, par, comment) are left out, or they would take its short messages.
name: Français
stemmer: french
stop_words: >-
  a à as au aussi aux avait avec avez avons c'est c'était ça ce cela ces cet cette chez combien comme d'un d'une dans de
  des donc dont du elle elles en es est et étaient était été êtes être eux il ils j'ai j'avais j'étais je l'a l'ai la le
  les leur leurs lui ma mais me même mes moi mon n'a n'ai n'est ne nos notre nous on ont ou où pas plus pour pourquoi qu'il
  qu'elle qu'est qu'on quand que quel quelle quelles quels qui quoi sa se sera ses si sommes sont sous suis sur t'as te
  tes toi tous tout toute toutes très tu un une vos votre vous y

common_words: >-
  bonjour bonsoir salut coucou merci beaucoup oui ouais non d'accord s'il plaît stp svp voilà bon bien parfait génial
  désolé aujourd'hui hier demain soir matin maintenant après avant depuis toujours jamais encore déjà alors peut peux veux
  veut faut fait faire vais sais quelqu'un rien j'aime j'habite rappelle retiens oublie semaine mois année heure heures
  lundi mardi mercredi jeudi vendredi samedi dimanche nouveau nouvelle mdr

terms:
  filler: (?:(?:et|mais|alors|dis|salut|bonjour|bon|ok|au fait|stp|@?kith),? ){0,3}
  wh: qu[eo]i?|qui|quel(?:le)?s?|où|quand|comment|combien|pourquoi
  any_unit: jours?|semaines?|mois|ans?|ann[ée]es?

cues:
  question: |-
    <filler>(?:(?:(?:<wh>) |qu')?est[ -]ce qu|(?:(?:à|de|avec|pour) )?(?:qui|combien|quel(?:le)?s?(?= (?:est|sont|heure|jour|date)))\b|pourquoi\b(?! pas)
    |comment (?:on|je|faire|ça)\b|où (?:est|sont|se|en)\b|c'est (?:quoi|quand|où|qui|combien)\b|y a[ -]t[ -]il\b
    |(?:(?:<wh>) )?\w{2,12}-(?:t-)?(?:tu|il|elle|on|je|ils)\b|quelqu'un (?:sait|a vu|peut|conna[iî]t)\b)
  asks_when: |-
    \b(?:quand (?:est|a|as|avons|sera|était)|quel(?:le)? (?:heure|jour|date|semaine|mois|ann[ée]e)|combien de temps|(?:c'est|c'était|depuis|pour) quand)\b
    |\bquand ?(?:\?|$)
  asks_past: \b(?:avant|auparavant|autrefois|pr[ée]c[ée]de(?:nte?s?|mment)|ancien(?:ne)?s?|au d[ée]but|à l'origine|à l'époque)\b
  time_word: |-
    \b(?:aujourd'hui|hier|demain|ce (?:matin|soir)|cet après-midi|(?:lun|mar|mercre|jeu|vendre|same)dis?|dimanches?|week-?end
    |janvier|f[ée]vrier|mars|avril|mai|juin|juillet|ao[uû]t|septembre|octobre|novembre|d[ée]cembre|(?:19|20)\d\d|r[ée]cemment
    |(?:il y a|dans) \w{1,10} <any_unit>|<any_unit> (?:derni[eè]re?|prochaine?)|ce(?:tte)? <any_unit>|\d\d?:\d\d|\d\d? ?h(?:\d\d)?)\b
  self: \b(?:j'|m'|(?:je|me|(?<!-)moi|mon|ma|mes|(?<!-)nous|notre|nos)\b)
  follow_up: |-
    ^(?:et|mais|alors|quoi d'autre|qui d'autre|dis m'en plus)\b|^(?:<wh>)(?: pas| ça| exactement| donc)?$
    |\b(?:ça|cela|là|là bas|lui|eux)$|^(?:(?:<wh>) )?(?:ils?|elles?) (?!y |faut )
  news: |-
    \b(?:(?:report|décal|déplac|avanc|annul|chang|remplac|décid|valid|confirm|accept|refus|réserv|sign|pay|publi|corrig|régl|livr)ée?s?
    |au lieu d|à la place|à partir d[eu]|désormais|dorénavant|maintenant|finalement|décision|convenu|définiti(?:f|ve)|officiel(?:le|lement)?
    |résolue?|attention|pour info|rappel|annonce|date limite|échéance|commence|nouve(?:au|l|lle)s?)\b
  settling: (?:^|[.!,] )(?:ok|bon|d'accord|entendu|ça marche|donc|allez|on part sur)\b|\balors(?:[.!,]| !|$)
  group: \b(?:nous|on|notre|nos|tous|tout le monde)\b
  banter: \b(?:mdr+|ptdr+|lol|ha(?:ha)+|pff+|je rigole|je plaisante)\b|[😂🤣😅😭💀🙃]
  errand: \b(?:plus tard|tout de suite|tout à l'heure|dans (?:un instant|une minute|deux minutes)|après (?:manger|le déjeuner|la réunion))\b
  about_software: |-
    \b(?:code(?! postal| de la porte| d'entrée)|script|fonction|module|compil\w+|exception|message d'erreur|serveur
    |base de données|requête|déploiement|site web|appli(?:cation)?|architecture)s?\b
  about_stakes: |-
    \b(?:embauch\w+|recrut\w+|emploi|carrière|salaire|contrat|fournisseur|prestataire|bail|crédit|emprunt|investi\w+
    |assurance|budget|stratégie|licence|migr(?:er|ation)|déménager|université|long terme|(?:acheter|vendre) (?:une?|la
    |notre) (?:maison|appartement|voiture))s?\b
  about_undertaking: |-
    \b(?:projet|lancement|migration|feuille de route|jalon|sprint|trimestre|campagne|conférence|rénovation|déménagement
    |équipe)s?\b
  about_prose: |-
    \b(?:e?-?mail|courriel|lettre|message|réponse|annonce|invitation|newsletter|article|dissertation|discours|rapport
    |proposition|cv|excuse|réclamation|description|paragraphe|introduction|texte|documentation|réécri\w+
    |reformul\w+)s?\b
  politeness: |-
    (?<!\S)(?:s'il (?:te|vous) pla[iî]t|stp|svp|merci|beaucoup|bien|kith|ah|oh|bon|ben|bah|et|alors|tr[eè]s|à tous|tout le monde|ok|[😀-😊🙂🙏🎉❤])(?!\S)

replies:
  assent: |-
    (?:oui|ouais|ouep|d'accord|d'acc?|bien s[uû]r|volontiers|[çc]a (?:marche|roule|me va)|vas y|allez y|allons y|fais le|(?:je )?confirmer?
    |c'est (?:bon|[çc]a|parti)|bonne id[ée]e|parfait|entendu|carr[ée]ment|tout [àa] fait|je veux bien|ok|\+1|[👍👌✅✔])
  refusal: |-
    (?:non|nan|annuler?|laisse tomber|pas (?:maintenant|encore|la peine|question|du tout)|surtout pas|je pr[ée]f[èe]re pas|ne le fais pas
    |oublie(?: [çc]a)?|-1|[👎❌])
  done: |-
    (?:(?:c'est |voil[àa] )?(?:d[ée]j[àa] )?(?:fait|fini|termin[ée]|r[ée]gl[ée]|envoy[ée]|corrig[ée])|j'ai (?:fini|termin[ée])|je l'ai fait|[✅✔☑])
  thanks: |-
    (?:(?:un grand |mille )?mercis?(?: (?:[àa] toi|infiniment|pour (?:tout|l'info|ton aide|le rappel|la r[ée]ponse)))?|je te remercie
    |(?:c'est |bien )?noté|compris|je vois|d'accord|[çc]a marche|parfait|super|g[ée]nial|nickel|mdr|[👍👌🙏🙌❤])
  greeting: |-
    (?:bonjour|bonsoir|salut|coucou|bonne (?:nuit|journ[ée]e|soir[ée]e)|au revoir|[àa] (?:demain|plus|bient[oô]t)
    |(?:(?:comment )?[çc]a va|comment vas tu|tu es l[àa])(?: \?)?)

intents:
  recall:
    strong: |-
      tu te (?:souviens|rappelles)|te (?:souviens|rappelles)-tu|que sais-tu (?:de|sur)|qui a (?:dit|propos[ée]|promis|parl[ée]|demand[ée])
      |(?:a|ai|as|avons|avait|ont)(?:-t-on|-nous|-je)? (?:dit|d[ée]cid[ée]|convenu|choisi|mentionn[ée])|où (?:habite|travaille)\w*
      |(?:<wh>) (?:est|sont|était) (?:mon|ma|mes|notre|nos)|s'est(?:-il)? pass[ée]
    weak: (?:quand|où|qui|quelle heure) (?:est|sont|a|était|vient|arrive)|c'(?:est|était) (?:quand|où|qui)
  security:
    strong: s[ée]curi(?:t[ée]|s\w+)|vuln[ée]rab\w+|failles?|cve-\d+|xss|csrf|phishing|hameçonnage|malware|injection sql
    weak: authentifi\w+|autorisations?|permissions?|chiffrement|identifiants|mots? de passe
  debug:
    strong: |-
      d[ée]bog\w+|d[ée]bug\w*|traceback|stack ?trace|\w+error|\w*exception|(?:marche|fonctionne|d[ée]marre|compile|charge) (?:pas|plus)
      |plantage|(?:ça|il|qui) plante|en panne
    weak: erreurs?|[ée]chec|[ée]choue|cass[ée]e?|bugs?|r[ée]parer|bloqu[ée]e?
  compare:
    strong: compar\w+|versus|vs|diff[ée]rences? entre|avantages et (?:les )?inconv[ée]nients|(?:lequel|laquelle) est (?:l[ea] )?(?:mieux|meilleure?)
    weak: diff[ée]rences?|(?:mieux|meilleure?) que
  optimize:
    strong: optimis\w+|acc[ée]l[ée]rer|(?:r[ée]duire|baisser) (?:\w+ ){0,2}(?:co[uû]ts?|d[ée]penses|latence)|trop (?:lente?|ch[eè]re?)
    weak: am[ée]liorer|plus rapide|moins cher|lente?|performances?|co[uû]ts?
  find_tool:
    strong: (?:cherche|besoin d'une?|existe|connais|quel(?:le)?s?)[ -](?:[\w-]+ ){0,2}(?:outil|commande|biblioth[èe]que|plugin|appli(?:cation)?)s?
    weak: outils? pour
  check_capability:
    strong: est-(?:il|ce) possible|c'est possible|(?:est|est-il|est-elle) (?:compatible|capable)|peut(?:-il|-elle)? g[ée]rer
    weak: prend en charge|supporte|limitations?|capacit[ée]s
  compose_workflow:
    strong: automatis\w+|(?:cr[ée]er?|conçois|concevoir|mettre en place) (?:\w+ ){0,2}(?:workflow|pipeline|processus|plan)
    weak: workflows?|pipelines?|[ée]tapes|feuille de route
  trace:
    strong: (?:lien|relation|rapport|chemin) entre|qui d[ée]pend d[eu]|retracer?
    weak: d[ée]pendances?|d[ée]pend d[eu]|impact d[eu]
  configure:
    strong: configur\w+|param[ée]trer|comment (?:on |j')?(?:install|activ|d[ée]sactiv)\w+
    weak: r[ée]glages?|param[èe]tres?|install\w+
  recommend:
    strong: recommand\w+|conseill(?:es?|ez|erais)|sugg[èée]r\w+|suggestions?|devr(?:ais-je|ait-on|ions-nous)|est l[ea] meilleure?
    weak: meilleure?s?|conseils?|id[ée]es? (?:de|pour)|vaut le coup
  create:
    strong: crée|génère|[ée]cris|r[ée]dige|conçois|fais-moi une?
    weak: cr[ée]er|g[ée]n[ée]rer|[ée]crire|r[ée]diger|brouillon
  learn:
    strong: expliqu\w+|apprends-moi|tuto(?:riel)?|comment (?:ça )?(?:marche|fonctionne)\w*|que (?:signifie|veut dire)|veux (?:apprendre|comprendre)
    weak: apprendre|comprendre|c'est quoi|qu'est-ce qu'une?
  explore:
    strong: explorer?|vue d'ensemble|aperçu|parle-moi d(?:e|u|es)|dis-m'en plus|montre-moi tout|brainstorm\w*
    weak: quoi d'autre|quelles options|r[ée]sum(?:e|é|er)

irregular:
  [aller va vais vont allé, faire fait font fera, dire dit disent, prendre prend pris, mettre met mis, venir vient venu,
   pouvoir peut pu, vouloir veut voulu, devoir doit dû, savoir sait su, voir voit vu, recevoir reçoit reçu, écrire écrit]

# Looked for in every message, whatever its language. Articles are left out: they would change the keys of stored names.
everywhere:
  greeting: [salut, bonjour, bonsoir, coucou]
  no_sentence_end: ['\bMme', '\bMlle']
  password: [mot de passe, mdp]
  password_for: [du, de, pour]
  secret_is: [est, "c'est", c’est]
  password_became: [était]
  now: [maintenant, désormais]
