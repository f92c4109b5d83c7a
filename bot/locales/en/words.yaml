# The words of commands, as lists of patterns in which case is ignored. docs/languages.md explains them.
words:
  please: [please, pls]
  can_you: ['(?:can|could|would) you (?:please )?']
  list: [list]
  add: [add]
  remove: [remove, cancel, delete, stop]
  all: [all]
  move: [move, reschedule, postpone, change]
  to: [to, until, till]
  snooze: [snooze, remind me again]
  whom_to: ['(?:me|us) to']
  # How a digest's schedule begins.
  schedule: ['at \d', daily, day, week, work, month, hourly, every, each, cron, mon, tue, wed, thu, fri, sat, sun, 'on the ']
  'on': ['on', 'yes', enable]
  'off': ['off', 'no', disable]
  none: [none, 'off']
  watch_for: [for, mentions, talks about, brings up]
  unwatch: [unwatch]
  default: [default, reset]
  addressed: [mentions]
  language_en: [english]
  language_de: [german]
  # In place of words, with a reply to a message or with a file.
  this: ['(?:this|that)(?: message| one)?', it]
  # Anywhere in a question, these may mean a file or link that someone has just shared.
  shared_thing: [this, that, these, those, it, above, attached, 'attachments?', 'files?', 'doc(?:ument)?s?', 'pdfs?',
                 'pic(?:ture)?s?', 'photos?', 'images?', 'screenshots?', '(?:spread)?sheets?', 'slides?', deck,
                 'links?', 'articles?', 'pages?']
  # The kinds of file that people ask for: "where is the deck that Dana sent?"
  file_slides: ['decks?', 'slides?', 'presentations?', 'powerpoints?']
  file_sheet: ['(?:spread)?sheets?', 'workbooks?', excel, csv]
  file_pdf: ['pdfs?']
  file_document: ['doc(?:ument)?s?']
  file_picture: ['pic(?:ture)?s?', 'photos?', 'images?', 'screenshots?']
  file_any: ['files?', 'attachments?']
  this_file: [this, these, this file]
  that: [that]
  myself: ['(?:about )?(?:me|my|myself|mine)']
  all_of_me: [me, '(?:everything|all)(?: (?:that )?you know)? about me', '(?:all )?my data']
  my_last_message: ['my (?:last|previous|latest) (?:message|msg|post|comment)', 'what i just (?:said|wrote|sent|posted|told (?:you|u))']
  since: ['(?:since|last|this|(?:in|over|during) the (?:last|past)|over the) [^?]+', yesterday, today]
  in_chat: [in]
  with: [with]
  take: [take, accept]
  drop: [drop, decline, remove, delete]
  for: [for]
  and: [and]
  the: [the, some]
  about: [about, 'on']
  from_then: [since]
  space: [space, server, workspace]
  # A list of this name is the tasks.
  task_list: ['to[ -]?dos?', 'tasks?']
  # The word that a list's name ends in. The other two have two groups: the items, and then the list.
  list_noun: [list]
  list_add: ['(?:add|put) (.+) (?:to|on|onto) (?:the |our |my )?(.+)']
  list_remove: ['(?:remove|delete|take|cross|tick|strike) (?:off )?(.+?) (?:from|off(?: of)?) (?:the |our |my )?(.+)']
  # After a command's name, these begin a sentence and no arguments: "bots are annoying", "kg to pounds".
  not_a_name: [is, are, was, were, do, can, down]
  not_done: ['no', not, nothing, none, never, almost, nearly, half, some, most, but, except, yet]
  not_a_list: [them, these, those, all, everything, more, some]
  not_a_matter: [else, knows, cares, dis, is, was, has, does, will, can, me, you, '\w{2,}[^e]ed', agreed, won, did, said, came,
                 left, paid, went, sent, lost, made, took, wrote, spoke]
  not_a_bot: [suck, rock, rule, everywhere, will, should, have, and, in, 'on', for, like]
  not_a_persona: [non, is, was, of, for, in, or, vs, 'ideas?', 'examples?', means, meaning, de, del, que, para, con]
  not_to_look_up: [fade, like, have, should, will, matter, decisions]
  not_to_watch: [out, this, that, these, those, it, me, us, him, her, them, your, my, a, an, and, as, or, is, what, how, where, who,
                 over, with, 'on', in]
  not_a_zone: [is, of, for, in, do, are]
  not_a_person: [me, it, this, that]
  not_a_statement: [when, what, where, who, how, why, if, me, last]
  not_a_graph_question: [to, of, in, into, or, vs, per]
  not_to_forget: ['(?:about )?it\W*$', 'about (?:it|that|this)[,.;!] ', 'it (?:then|and|now|for|i|lol)\b', '.*\bfor (?:now|a moment)\b', 'i asked\W*$']
  # After "forget …," these go on to something else.
  another_request: ['(?:just |now )?(?:tell|give|show|help) (?:me|us)', 'let''?s', just]
  # After "forget", these only lead up to the words that are meant.
  said_about:
    - '\b(?:said|wrote|written|posted|mentioned|sent|told (?:you|u|us))(?: (?:earlier|before|here))? (?:about|abt|on|re)\b'
    - '\b(?:everything|anything|things?|stuff|bit|part|messages?|msgs?|comments?) (?:about|abt)\b'
    - '^(?:everything|anything)\b'
    - '\b(?<=\bi )(?:ever |just )?(?:said|wrote|mentioned|told (?:you|u))\b'

# Other ways to say a command. Each is the whole message, but for politeness, and its groups are the arguments.
wordings:
  watch:
    - '<can_you>?(?:tell|ping|notify) me (?:when(?:ever)?|if) (?:any|some)(?:one|body) (mentions|talks about|brings up) (?:the )?(.+)'
    - '<can_you>?let me know (?:when(?:ever)?|if) (?:any|some)(?:one|body) (mentions|talks about|brings up) (?:the )?(.+)'
    - '<can_you>?(stop) (?:watching(?: for)?|telling me when (?:any|some)(?:one|body) mentions) (?:the )?(.+)'
    - '(unwatch) (.+)'
    - '<can_you>?(<remove>) (?:the |my )?watch (#?\d+)'
    - '<can_you>?(<remove>) (?:the |my )(?:watch (?:for|on) (.+)|(.+) watch)'
    - '<can_you>?(<remove>) (all)(?: my)? watches'
    - '(?:(?:list|show)(?: me)? )?(?:my )?watches'
  routine:
    - '<can_you>?(<remove>) (?:the )?routine (#?\d+)'
    - '<can_you>?(<remove>) (all)(?: the| my| our)? routines'
    - '(?:(?:list|show)(?: me)? )?(?:the |my |our )?routines'
  helpdesk:
    - 'help[ -]?desk status'
    - 'help[ -]desk(?: ((?:<on>|<off>).*))?'
    - '<can_you>?(?:(?:turn|switch) (on|off)|(enable|disable)) (?:the )?help[ -]?desk'
    - '<can_you>?(?:turn|switch) (?:the )?help[ -]?desk (on|off)'
  websearch:
    - 'web[ -]?search status'
    - 'web[ -]search(?: (<on>|<off>))?'
    - '<can_you>?(?:(?:turn|switch) (on|off)|(enable|disable)) (?:the )?web[ -]?search'
    - '<can_you>?(?:turn|switch) (?:the )?web[ -]?search (on|off)'
  faq: ['(?:(?:list|show)(?: me| us)? )?(?:the |our )?(?:faqs?|frequently asked questions)']
  forgetme: ['<can_you>?forget <all_of_me>', '(?:delete|erase) (?:all )?my data']
  forget:
    - '<can_you>forget (.+)'
    - '<can_you>?(?:delete|erase|remove) (<my_last_message>|(?:what|everything) i (?:said|wrote|told (?:you|u)) (?:about|abt) .+|my (?:message|msg)s? (?:about|abt) .+)'
  optout: ['(?:i (?:want to )?)?opt[ -](?:me )?out']
  optin: ['opt[ -](?:me )?(?:back )?in']
  catchup:
    - '<can_you>?(?:catch[ -](?:me )?up|fill me in|bring me up to speed)(?: (.+))?'
    - '(?:what (?:did i miss|have i missed)|did i miss anything)(?: while i was (?:away|gone|out|off))?(?: (.+))?'
  summary: ['<can_you>?(?:summari[sz]e|sum up|summary of) (?:this|the) (?:thread|conversation)']
  todo:
    - 'to[ -]?dos?(?: list)?'
    - '(?:open )?tasks'
    - '(?:(?:list|show)(?: me)? |what are )?(my) (?:open )?(?:to[ -]?dos|tasks)'
    - '(add) (?:a )?(?:to-?do|task): (.+)'
    - '(add) a to-?do to (?!the |my |our |this )(.+)'
  list:
    - lists
    - '(?:what(?:[''’]?s| is) on|<can_you>?show(?: me| us)?) (?:the|our|my) (\w+|to[ -]do) list'
    - '(shopping|grocery|packing) list'
  topic: ['topics']
  questions: ['(?:(?:are there )?any )?(?:open|unanswered) questions']
  reminders:
    - '(?:(?:list|show)(?: me)? )?(?:my )?reminders'
    - '(cancel|delete|remove) reminder (#?\d+)'
    - '(move|reschedule|postpone) reminder (#?\d+ .+)'
    - '(cancel|delete|remove) (all)(?: my)? reminders'
  timezone: ['(?:(?:set )?my )?time ?zone (?:is |to )?(.+)']
  help: [commands]
