# The words of commands. The entries are those of en/words.yaml.
words:
  please: [por favor, pfv, 'se faz favor']
  can_you: ['(?:voc[êe] |vc )?(?:podes?|poderia) ']
  list: [lista, listar]
  add: ['adicion(?:ar?|e)', 'acrescent(?:ar?|e)']
  remove: ['cancel(?:ar?|e)', 'apag(?:ar?|ue)', 'remov(?:er|a)', 'exclu(?:ir?|a)']
  all: ['tod[oa]s', tudo]
  move: [mover, mova, 'mud(?:ar?|e)', 'remar(?:car?|que)', 'adi(?:ar?|e)']
  to: ['para(?! [aà]s? | las? )', pra, até]
  snooze: ['adi(?:ar?|e)', 'me lembr[ae] (?:de novo|novamente)']
  schedule: ['[àa]s \d', 'di[áa]ri', semanal, mensal, 'tod[oa]s? ', 'a cada ', 'dias [úu]teis', 'de segunda', 'às ', 'aos ']
  'on': [sim, 'ativ(?:ar?|e|ado)', 'lig(?:ar|ado)']
  'off': ['n[ãa]o', 'desativ(?:ar?|e|ado)', 'deslig(?:ar|ado)']
  none: ['nenhuma?']
  watch_for: ['mencionar', 'falar (?:d[eoa]s?|sobre)']
  default: ['padr[ãa]o']
  addressed: ['men[çc][õo]es']
  language_en: ['ingl[êe]s']
  language_de: ['alem[ãa]o']
  language_es: [espanhol]
  language_fr: ['franc[êe]s']
  language_pt: [portuguese, portugiesisch, 'portugu[êe]s']
  language_ru: [russo]
  language_zh: ['chin[êe]s']
  this: ['d?is[st]o', 'd?es[st]a mensagem']
  shared_thing: ['[dn]?is[st]o', 'anexos?', 'arquivos?', 'ficheiros?', 'documentos?', 'fotos?', 'image(?:m|ns)', 'planilhas?',
                 'artigos?', 'p[áa]ginas?']
  file_slides: ['apresenta[çc](?:[ãa]o|[õo]es)']
  file_sheet: ['planilhas?']
  file_document: ['documentos?']
  file_picture: ['fotos?', 'image(?:m|ns)']
  file_any: ['arquivos?', 'ficheiros?', 'anexos?']
  this_file: ['is[st]o', 'es[st]e (?:arquivo|ficheiro)']
  that: [que]
  myself: ['(?:sobre|de) mim', 'minhas?', meus]
  all_of_me: ['tudo (?:(?:o )?que (?:voc[êe] )?sabes? )?(?:sobre|de) mim', '(?:todos )?(?:os )?meus dados']
  my_last_message: ['(?:a )?minha [uú]ltima mensagem']
  since: ['desde [^?]+', ontem, hoje]
  with: [com]
  in_chat: [em, 'no', na]
  take: ['aceit(?:ar?|o)']
  drop: ['recus(?:ar?|o)', 'descartar?']
  for: [para, pra]
  and: ['(?<!vitamin )(?<!vitamina )(?-i:e)']
  the: [o, a, os, as]
  about: [sobre]
  from_then: [desde]
  space: ['espa[çc]o', servidor]
  task_list: [tarefas]
  not_done: ['n[ãa]o', nada, quase, mas, exceto]
  list_noun: ['\blista']
  list_add: ['(?:adicion(?:ar?|e)|acrescent(?:ar?|e)|colo(?:car?|que)|p[õo]e|bota|anot[ae]) (.+) (?:[àa]|na|em) (?:minha |nossa )?(?:lista d[eoa]s? (\w+(?: \w+)?)|(lista))',
             '(?:adicion(?:ar?|e)|acrescent(?:ar?|e)|colo(?:car?|que)|p[õo]e|bota|anot[ae]) (?:[àa]|na) (?:minha |nossa )?lista d[eoa]s? (?=\w+:? (.+))(compras|mercado|tarefas|\w+(?=:)):? .+']
  list_remove: ['(?:tir(?:ar?|e)|remov(?:er?|a)|apag(?:ar?|ue)|ris(?:ca|que)) (.+?) da (?:minha |nossa )?(?:lista d[eoa]s? (\w+(?: \w+)?)|(lista))']
  not_a_name: [é, são, estão]
  not_a_zone: [é]
  not_a_person: ['is[st]o']
  not_a_statement: [quando, onde, quem]
  not_a_graph_question: [para libras, em libras]
  not_to_forget: ['.*\bpor (?:enquanto|agora)\b']
  not_a_persona: [é]
  another_request: ['(?:agora |s[óo] )?me (?:diz|diga|d[áê]|mostr[ae]|ajud[ae])', vamos]
  said_about:
    - '\b(?:disse|falei|escrevi|contei) (?:sobre|d[eoa])\b'
    - '\bmensage(?:m|ns) sobre\b'

wordings:
  watch:
    - '(?:me avis[ae]|avis[ae]-me) (?:quando|se) algu[ée]m (mencionar|falar (?:d[eoa]s?|sobre)) (?:[oa]s? )?(.+)'
    - '(<remove>) (?:[oa] )?alerta (#?\d+)'
    - '(<remove>) (<all>) (?:(?:[oa]s|meus|minhas) )?alertas'
    - 'meus alertas'
  routine:
    - '(<remove>) (?:[oa] )?rotina (#?\d+)'
    - '(<remove>) (<all>) (?:(?:[oa]s|meus|minhas) )?rotinas'
    - '(?:(?:[oa]s|meus|minhas) )?rotinas'
  helpdesk:
    - '((?:des)?ativ(?:ar?|e)) (?:a )?central de ajuda'
    - 'central de ajuda(?: (<on>|<off>))?'
  websearch:
    - '((?:des)?ativ(?:ar?|e)) (?:a )?(?:pesquisa|busca) na web'
    - '(?:pesquisa|busca) na web(?: (<on>|<off>))?'
  faq:
    - 'perguntas frequentes'
  forgetme:
    - 'me esque(?:ce|[çc]a)'
    - 'esque(?:ce|[çc]a)(?:-me|(?:-se|-te)? de mim)'
    - '<can_you>?(?:esque(?:cer?|[çc]a)|apag(?:ar?|ue)|exclu(?:ir?|a)) <all_of_me>'
  forget: ['<can_you>?esque(?:cer?|[çc]a) (?:que (.+)|((?:[oa]s? )?(?:meu|minha)s? .+))']
  remember: ['(?:lembre(?:-se)?(?: de)?|lembra-te(?: de)?|anot[ae]|guarde)(?: que|:) (.+)']
  memories: ['lembran[çc]as', 'memórias', 'o que (?:voc[êe] |vc )?(?:sabes?|lembra) ((?:de|sobre) mim)']
  privacy: [privacidade]
  export: ['export(?:ar?|e) (?:os )?meus dados']
  optout: ['(?:n[ãa]o guardes?|par[ae] de guardar) (?:as )?minhas mensagens']
  optin: ['volt[ae] a guardar (?:as )?minhas mensagens']
  new: [nova conversa]
  catchup: ['(?:o que (?:[ée] que |foi que )?(?:eu )?perdi|me atualiz[ae])(?: (.+))?']
  summary: [resumo, '<can_you>?resum(?:a|e|ir) (?:es[st]a|a) (?:conversa|thread)']
  digest: [resumos, 'resumo (?:di[áa]rio )?(.*\d(?:h|:\d\d).*|(?:.+ )?às \d.*)', '(<remove>) (?:o )?resumo (#?\d+)']
  todo: ['tarefas(?: pendentes)?', 'pend[êe]ncias', '(?:as )?(minhas) tarefas', '(<add>) (?:uma |a )?tarefa: (.+)']
  done: ['(?:feit|conclu[íi]d)[oa] ([#r]?\d+)']
  list:
    - listas
    - '(?:(?:(?:me )?mostr[ae]|ver) |o que tem n)?(?:a )?lista d[eo] (compras|mercado)'
    # A list's name follows the word for a list, so `list_noun` cannot tell these. `list_add` and `list_remove` then read them.
    - '<can_you>?((?:adicion(?:ar?|e)|acrescent(?:ar?|e)|colo(?:car?|que)|p[õo]e|bota|anot[ae]|tir(?:ar?|e)|remov(?:er?|a)|apag(?:ar?|ue)|ris(?:ca|que)) .+ lista\b.+)'
  decisions: ['decis[õo]es']
  topic: [assuntos]
  questions: ['perguntas (?:em aberto|pendentes|sem resposta)']
  reminders:
    - '(?:(?:ver|listar|(?:me )?mostr[ae]) )?(?:os )?(?:meus )?lembretes'
    - '(<remove>) (?:o )?lembrete (#?\d+)'
    - '(<move>) (?:o )?lembrete (#?\d+ .+)'
    - '(<remove>) (todos) (?:os )?(?:meus )?lembretes'
  timezone: ['(?:o )?meu fuso(?: hor[áa]rio)? [ée] (.+)', 'fuso hor[áa]rio(?::? (\S+))?']
  language: ['(?:idioma|l[íi]ngua)(?::? (<language_en>|<language_de>|<language_es>|<language_fr>|<language_pt>|<language_ru>|<language_zh>))']
  confirm: ['confirm(?:ar?|o) (\d[\d ,]*)']
  help: [ajuda, comandos]
