# Portuguese, written by a model: what tells the language, a question, a yes or no, and an intent. See docs/languages.md.
# Words that English uses otherwise (com, era, os, sim, um) are left out, or they would take its short messages.
name: Português
stemmer: portuguese
stop_words: >-
  a à algo algum alguma alguns antes ao aos aquela aquele aqui as às assim até cada como contra da das de dela dele desde
  do dos durante e é ela elas ele eles em entre essa essas esse esses esta está estamos estão estar estava este estou eu
  foi foram há isso isto já lhe mais mas me meu meus mim minha minhas muito na nada não nas nem no nos nós nossa nosso
  num numa o onde ou outra outro para pela pelo por porque pra qual quais quando quanto quantos que quê quem são se sem
  ser será seu seus só sobre somos sou sua suas também te tem têm temos tenho teu toda todas todos tu tua tudo uma
  umas uns você vocês

common_words: >-
  olá oi bom boa dia dias tarde noite obrigado obrigada valeu favor claro beleza bem pronto feito perfeito ótimo tchau hoje
  ontem amanhã agora depois sempre nunca ainda talvez então alguém ninguém vamos vou vai posso pode podemos quero quer
  preciso acho sei sabe fazer faz disse gosto moro lembra lembre esquece esqueça ajuda semana fim mês ano minutos horas
  segunda terça quarta quinta sexta sábado domingo novo gente tá né nao voce vc kkk kkkk

terms:
  filler: (?:(?:e|mas|ent[ãa]o|oi|olá|ei|bom|gente|ok|por favor|@?kith),? ){0,3}
  wh: (?:o )?qu[eê]|quem|qua(?:l|is)|onde|quando|como|quant[oa]s?|por qu[eê]
  any_unit: dias?|semanas?|m[êe]s|meses|anos?

cues:
  question: |-
    <filler>(?:(?:(?:de|com|para|pra|em) )?(?:quem|qua(?:l|is)|a?onde|cad[êe]|quant[oa]s?(?! mais| antes| a))\b|por que\b|(?:a )?que horas\b
    |o que (?:é|são|tem|houve|aconteceu|voc[êe]|vc|ficou|fazemos)\b|(?:quando|como) (?:é|foi|vai|ser[áa]|fica|faço|funciona)\b|ser[áa] que\b
    |algu[ée]m (?:sabe|tem|pode|viu)\b)
  asks_when: |-
    (?:^|[.,!?] )<filler>(?:desde |até |para |pra )?quando\b(?! (?:eu|ele|ela)\b)|\b(?:quando (?:é|foi|era|ser[áa]|vai)|que (?:horas?|dia|data|semana|m[êe]s|ano)
    |quanto tempo)\b|\bquando ?\?
  asks_past: \b(?:antes|anterior(?:es|mente)?|antig(?:[oa]s?|amente)|costumavam?|originalmente|no come[çc]o|no passado)\b
  time_word: |-
    \b(?:hoje|ontem|anteontem|amanh[ãa]|es[st]a (?:tarde|noite|manh[ãa])|segunda|ter[çc]a|quarta|quinta|sexta|s[áa]bados?|domingos?
    |janeiro|fevereiro|março|abril|maio|junho|julho|agosto|setembro|outubro|novembro|dezembro|fi(?:m|nal) de semana|(?:19|20)\d\d
    |(?:h[áa]|faz|em|daqui a) \w{1,10} <any_unit>|<any_unit> (?:passad[oa]|que vem|atr[áa]s)|(?:pr[óo]xim[oa]|n?es[st][ea]) <any_unit>
    |\d\d?:\d\d|\d\d?h(?:\d\d)?|às \d\d?)\b
  self: \b(?:eu|meus?|minhas?|mim|comigo|nós|noss[oa]s?|a gente|sou|estou|tenho|moro)\b
  follow_up: |-
    ^(?:e|mas|ent[ãa]o|o que mais|quem mais|mais alguma coisa|(?:me )?cont[ae] mais)\b|^(?:<wh>)(?: n[ãa]o| exatamente| assim)?$
    |\b(?:[dn]?isso|isto|aí|ali|lá|d?el[ea]s?)$|^(?:(?:<wh>) )?el[ea]s?\b
  news: |-
    \b(?:(?:adiad|remarcad|antecipad|cancelad|transferid|decidid|combinad|confirmad|aprovad|aceit|recusad|reservad|assinad|pag|publicad
    |corrigid|resolvid|definitiv)[oa]|(?:em vez|ao invés|no lugar) d[eoa]|não \w{1,12} mais|a partir d[eoa]|mud(?:ou|amos|ança)|agora|no fim
    |decidimos|decisão|combinamos|ficou para|oficial(?:mente)?|reservei|paguei|atenção|aviso|lembrete|not[íi]cias?|novidades?|prazo|começa|nov[oa]s?)\b
  settling: (?:^|[.!,] )(?:ok|beleza|bom|pronto|fechado|fechou|combinado|ent[ãa]o|certo)\b|\bent[ãa]o(?:[.!,]|$)
  group: \b(?:nós|a gente|noss[oa]s?|tod[oa]s|todo mundo|pessoal|vamos|temos|somos|estamos)\b
  banter: \b(?:k{3,20}|(?:rs){1,9}|ha(?:ha)+|lol|aff+|brincadeira|zoeira)\b|[😂🤣😅😭💀🙃]
  errand: \b(?:j[áa] j[áa]|agora mesmo|mais tarde|daqui a pouco|num (?:instante|minuto)|depois d[oa] (?:almo[çc]o|jantar|reuni[ãa]o))\b
  about_software: |-
    \b(?:código(?! postal| d[ae] (?:porta|barras))|scripts?|funç(?:ão|ões)|módulos?|compil\w+|exceção|mensagem de erro
    |servidor(?:es)?|(?:banco|base) de dados|consulta sql|deploy|repositório|site|aplicativo|aplicação|arquitetura)\b
  about_stakes: |-
    \b(?:contrat\w+|emprego|carreira|salário|fornecedor(?:es)?|aluguel|financiamento|empréstimo|investi\w+|seguros? de
    |orçamento|estratégia|licenças?|migra(?:r|ção)|faculdade|universidade|longo prazo|(?:comprar|vender) (?:uma?
    |[oa]) (?:casa|apartamento|carro))\b
  about_undertaking: |-
    \b(?:projetos?|lançamento|migração|cronograma|marcos do|sprint|trimestre|campanha|congresso|conferência|reforma
    |equip[ea])\b
  about_prose: |-
    \b(?:e-?mail|carta|mensagem|resposta|anúncio|comunicado|convite|post|artigo|redação|discurso|brinde|relatório
    |proposta|currículo|desculpa|reclamação|descrição|parágrafo|introdução|texto|documentação|reescrev\w+)s?\b
  politeness: |-
    (?<!\S)(?:por favor|pfv|muito|obrigad[oa]|valeu|kith|ah|oh|bom|e|j[áa]|ent[ãa]o|a todos|pessoal|gente|ok|[😀-😊🙂🙏🎉❤])(?!\S)

replies:
  assent: |-
    (?:claro(?: que sim)?|sim|pode(?: ser| sim| fazer)?|isso(?: mesmo| aí)?|com certeza|(?:est[áa]|t[áa]) (?:bom|bem|certo|[óo]timo)|tá|beleza|blz
    |combinado|fechado|fechou|de acordo|concordo|confirm(?:o|ar?|ado)|boa ideia|perfeito|[óo]timo|certo|bora|manda ver|ok|\+1|[👍👌✅✔])
  refusal: |-
    (?:(?:claro que|melhor|agora|ainda) n[ãa]o|n[ãa]o(?: precisa| quero| fa[çc]a isso)?|cancel(?:ar?|e)|deixa(?: pra l[áa]| para l[áa]| quieto)?
    |esquece|de jeito nenhum|nem pensar|-1|[👎❌])
  done: |-
    (?:(?:j[áa] )?(?:(?:est[áa]|t[áa]|foi) )?(?:feit|pront|conclu[íi]d|resolvid|enviad|terminad)[oa]|(?:j[áa] )?(?:fiz|terminei|enviei)|[✅✔☑])
  thanks: |-
    (?:(?:muito )?o?brigad[oa](?: pel[ao] (?:ajuda|resposta|aviso|lembrete)| por tudo)?|obg|valeu|vlw|agrade[çc]o|entendi(?:do)?|anotado
    |beleza|blz|perfeito|[óo]timo|k{3,20}|[👍👌🙏🙌❤])
  greeting: |-
    (?:ol[áa]|oi|e a[íi]|bom dia|boa (?:tarde|noite)|tchau|at[ée] (?:logo|mais|amanh[ãa])|(?:tudo (?:bem|bom)|como (?:vai|voc[êe] est[áa]))(?: \?)?)

intents:
  recall:
    strong: |-
      (?:voc[êe]|vc) (?:se )?lembra|lembras-te|o que (?:voc[êe] )?sabe (?:de|sobre)|(?:<wh>) (?:\w+ ){0,3}(?:disse(?:ram)?|fal(?:ou|ei|amos)|decidi(?:mos|u)
      |combinamos|escolhemos|mencionou|prometeu|foi|era)|onde (?:\w+ ){0,2}(?:mor|trabalh)\w+|(?:<wh>) (?:é |são |est[áa] )?(?:[oa]s? )?(?:meu|minha|noss[oa])s?
      |o que aconteceu
    weak: (?:quando|onde|quem|que horas) (?:é|são|est[áa]|tem|vai|vem|chega|fica)
  security:
    strong: seguran[çc]a|insegur[oa]|vulner[áa]\w+|cve-\d+|xss|csrf|phishing|malware|inje[çc][ãa]o de sql
    weak: autentica\w+|permiss(?:ão|ões)|criptograf\w+|credenciais|senhas?|vazamento
  debug:
    strong: depur\w+|debug\w*|traceback|stack ?trace|\w+error|\w*exception|n[ãa]o (?:est[áa] )?(?:funciona|inicia|compila|carrega|conecta)\w*|trav(?:ou|ando)|fora do ar
    weak: erros?|falh(?:a|ou|ando)|quebr(?:ou|ad[oa])|bugs?|consertar|corrigir
  compare:
    strong: compar[ae]\w*|versus|vs|diferen[çc]as? entre|pr[óo]s e contras|vantagens e desvantagens|qual (?:é )?melhor
    weak: diferen[çc]as?|melhor (?:do )?que
  optimize:
    strong: otimiz\w+|acelerar?|(?:reduzir|baixar|cortar) (?:\w+ ){0,2}(?:custos?|gastos?|lat[êe]ncia)|(?:lent|car)[oa] demais|muito lent[oa]
    weak: melhorar|mais (?:r[áa]pid|barat)[oa]|lent[oa]|desempenho|custos?
  find_tool:
    strong: (?:procuro|preciso de|existe|conhece|qual|que) (?:\w+ ){0,2}(?:ferramenta|comando|biblioteca|plugin|aplicativo|app)s?
    weak: ferramentas? (?:para|pra)
  check_capability:
    strong: é poss[íi]vel|é compat[íi]vel|é capaz de|consegue (?:lidar|processar)
    weak: suporta|aceita|limita[çc](?:ão|ões)|capacidades
  compose_workflow:
    strong: automatiz\w+|(?:cri|mont|desenh)(?:ar?|e) (?:\w+ ){0,2}(?:fluxo|pipeline|processo|plano)
    weak: fluxo de trabalho|pipelines?|etapas|passos
  trace:
    strong: (?:rela[çc][ãa]o|liga[çc][ãa]o|conex[ãa]o|caminho) entre|se (?:relaciona|conecta)m?|o que depende d[eoa]|rastre\w+
    weak: depend[êe]ncias?|depende d[eoa]|impacto d[eoa]
  configure:
    strong: configur\w+|como (?:eu |se )?(?:instal|ativ|desativ)\w+
    weak: ajustes|par[âa]metros?|instal\w+
  recommend:
    strong: recomend\w+|suger\w+|sugira|sugest(?:ão|ões)|devo|dever[íi]a(?:mos)?|aconselh\w+|qual (?:é )?[oa] melhor
    weak: melhor(?:es)?|conselhos?|dicas?|ideias para|vale a pena
  create:
    strong: cri[ae]|ger[ae]|escrev[ae]|redija|elabore|fa[çc]a uma?
    weak: criar|gerar|escrever|redigir|rascunho
  learn:
    strong: expli(?:car?|que)|me ensin[ae]|tutorial|como funcionam?|o que significa|quero (?:aprender|entender)
    weak: aprender|entender|o que (?:é|são)
  explore:
    strong: |-
      explor(?:ar?|e)|vis[ãa]o geral|(?:fal|cont)[ae](?:-me)?(?: mais)? sobre|mostr[ae] tudo|brainstorm
    weak: o que mais|quais op[çc][õo]es|resum(?:a|o|ir)

irregular:
  [dizer diz disse dito disseram, fazer faz fez fiz feito, trazer traz trouxe, querer quer quis, poder pode pôde posso,
   pedir pede peço, saber sabe soube sei, vir vem veio, ver vê viu visto, escrever escrito]

# Looked for in every message, whatever its language. Articles are left out: they would change the keys of stored names.
everywhere:
  greeting: [olá, oi]
  password: [senha, palavra-passe]
  password_for: [do, da, de, para]
  secret_is: [é]
  password_became: [era]
  now: [agora]
