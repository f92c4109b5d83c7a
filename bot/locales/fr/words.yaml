# The words of commands. The entries are those of en/words.yaml.
words:
  please: ['s[''’]il (?:te|vous) pla[iî]t', stp, svp]
  can_you: ['(?:peux|pourrais)[ -]tu ', 'tu (?:peux|pourrais) ', 'pouvez[ -]vous ']
  list: [liste, lister]
  add: ['r?ajouter?']
  remove: ['annuler?', 'supprimer?', 'effacer?', 'retirer?']
  all: ['tou(?:t|s|tes)']
  move: ['d[ée]placer?', 'd[ée]caler?', 'reporter?']
  to: [au, 'à(?! \d| midi| minuit)']
  snooze: ['reporte[ -]le', 'reporte(?= [àa] )', 'rappelle[ -]le[ -]moi (?:encore|[àa] nouveau)']
  schedule: ['[àa] \d', quotidien, hebdo, mensuel, 'chaque ', tous les, toutes les, en semaine, du lundi,
             'le (?:lun|mar|mercre|jeu|vendre|same)di', le dimanche]
  'on': [oui, 'activer?', activé]
  'off': [non, 'd[ée]sactiver?', désactivé]
  none: ['aucune?']
  watch_for: [mentionne, 'parle d(?:e|u|es)']
  default: ['(?:par )?défaut', par defaut]
  language_en: [anglais]
  language_de: [allemand]
  language_es: [espagnol]
  language_fr: [french, französisch, 'fran[çc]ais']
  language_pt: [portugais]
  language_ru: [russe]
  language_zh: [chinois]
  this: ['[çc]a', ceci, cela, ce message]
  shared_thing: [ceci, ci-dessus, ci-joint, 'pi[èe]ces? jointes?', 'fichiers?', 'captures? d[''’][ée]cran',
                 'diapo(?:sitive)?s?', '(?:ce|le|ces|les) liens?']
  file_slides: ['présentations?', 'diapo(?:sitive|rama)?s?']
  file_sheet: ['tableurs?', 'classeurs?']
  file_document: ['documents?']
  file_picture: ['photos?', 'captures? d[''’][ée]cran']
  file_any: ['fichiers?', 'pi[èe]ces? jointes?']
  this_file: [ceci, ça, ce fichier]
  that: [que]
  myself: ['(?:sur )?moi', mes]
  all_of_me: ['tout (?:ce que tu sais )?(?:sur|de) moi', '(?:toutes )?mes donn[ée]es']
  my_last_message: ['mon dernier message']
  since: ['depuis [^?]+', hier, 'aujourd[''’]hui']
  with: [avec]
  in_chat: [dans]
  take: ['accepter?', prendre]
  drop: ['refuser?', 'abandonner?']
  for: [pour]
  and: [et]
  the: [le, la, les, du, de la, des]
  about: [sur, 'à propos d(?:e|u|es)']
  from_then: [depuis]
  space: [espace, serveur]
  task_list: ['t[âa]ches']
  not_done: [pas, rien, presque, mais, sauf]
  list_noun: ['\bliste']
  list_add: ['(?:r?ajouter?|mets|mettre|note) (.+) (?:[àa]|sur|dans) (?:la |ma |notre )?(?:liste d(?:e la |es? |u |[''’])(\w+(?: \w+)?)|(liste))',
             '(?:r?ajouter?|mets|mettre|note) (?:[àa]|sur|dans) (?:la |ma |notre )?liste des? (?=\w+(?: ?:)? (.+))(courses|t[âa]ches|\w+(?= ?:))(?: ?:)? .+']
  list_remove: ['(?:retirer?|enl[èe]ver?|supprimer?|rayer?) (.+?) de (?:la |ma |notre )?(?:liste d(?:e la |es? |u |[''’])(\w+(?: \w+)?)|(liste))']
  not_a_name: [sont]
  not_a_person: [moi, ça]
  not_a_statement: [quand, où, comment, pourquoi]
  not_a_graph_question: [en livres, par]
  not_to_forget: ['.*\bpour (?:l[''’]instant|le moment)\b']
  another_request: ['(?:dis|donne|montre|aide)[ -](?:moi|nous)', passons]
  said_about:
    - '\b(?:dit|écrit|raconté) (?:sur|à propos d[eu])\b'
    - '\bmessages? (?:sur|à propos d[eu])\b'

wordings:
  watch:
    - '(?:pr[ée]viens|avertis)[ -]moi (?:quand|si) (?:quelqu[''’]un|on) (mentionne|parle d(?:e|u|es)) (?:l[ae] |les |l[''’])?(.+)'
    - '(<remove>) (?:l[''’])?alerte (#?\d+)'
    - '(<remove>) (<all>) (?:(?:les|mes) )?alertes'
    - 'mes alertes'
  routine:
    - '(<remove>) la routine (#?\d+)'
    - '(<remove>) (toutes) (?:les|mes) routines'
    - '(?:les|mes) routines'
  helpdesk:
    - '((?:d[ée]s)?activer?) l[''’]assistance'
    - 'assistance (<on>|<off>)'
  websearch:
    - '((?:d[ée]s)?activer?) (?:la )?recherche (?:sur le )?web'
    - 'recherche web(?: (<on>|<off>))?'
  faq:
    - 'questions fr[ée]quentes|foire aux questions'
  forgetme: ['oublie[ -]moi', '<can_you>m[''’]oublier', '<can_you>?(?:oublie|efface|supprime)r? <all_of_me>']
  forget: ['<can_you>?oublier? (?:qu(?:e |[''’])(.+)|((?:mon|ma|mes) .+))']
  remember: ['(?:retiens|souviens[ -]toi|mémorise)(?: que | qu[''’]| ?: )([^?]+)', 'note qu(?:e |[''’])([^?]+)']
  memories: [souvenirs, '(?:que sais[ -]tu|qu[''’]est[ -]ce que tu sais) (?:de|sur) (moi)']
  privacy: ['confidentialit[ée]', 'vie priv[ée]e']
  export: ['exporter? mes donn[ée]es']
  optout: ['(?:ne garde (?:plus|pas)|arr[êe]te de garder) mes messages']
  optin: ['garde (?:de|[àa]) nouveau mes messages']
  new: [nouvelle conversation]
  catchup: ['(?:qu[''’]est[ -]ce que j[''’]ai (?:rat|manqu|loup)[ée]|qu[''’]ai[ -]je (?:rat|manqu)[ée]|j[''’]ai (?:rat|manqu|loup)[ée] quoi)(?: (.+))?']
  summary: [résumé, '<can_you>?r[ée]sumer? (?:ce fil|le fil|(?:cette|la) (?:conversation|discussion))']
  digest:
    - récaps
    - 'r[ée]cap(?:itulatif)? (?:quotidien )?(.*\d(?:h|:\d\d).*)'
    - '(<remove>) (?:le )?r[ée]cap (#?\d+)'
  todo: ['t[âa]ches(?: en cours)?', '(mes) t[âa]ches', '(<add>) (?:une |la )?t[âa]che ?: (.+)']
  done: ['(?:fait|termin[ée]) ([#r]?\d+)']
  list:
    - listes
    - '(?:(?:montre(?:[ -]moi)?|affiche|voir) )?(?:la )?liste des? (courses)'
    # A list's name follows the word for a list, so `list_noun` cannot tell these. `list_add` and `list_remove` then read them.
    - '<can_you>?((?:r?ajouter?|mets|mettre|note|retirer?|enl[èe]ver?|supprimer?|rayer?) .+ liste\b.+)'
  decisions: [décisions]
  topic: [sujets]
  questions: ['questions (?:ouvertes|en suspens|sans r[ée]ponse)']
  reminders:
    - '(?:(?:montre(?:[ -]moi)?|affiche|voir|liste) )?(?:mes |les )?rappels'
    - '(<remove>) (?:le )?rappel (#?\d+)'
    - '(<move>) (?:le )?rappel (#?\d+ .+)'
    - '(<remove>) (tous) (?:mes|les) rappels'
  timezone: ['mon fuseau(?: horaire)? est (.+)', 'fuseau horaire(?: ?:)?(?: (\S+))?']
  language: ['langue(?:(?: ?:)? (<language_en>|<language_de>|<language_es>|<language_fr>|<language_pt>|<language_ru>|<language_zh>|[a-z]{2}))?']
  confirm: ['confirmer? (\d[\d ,]*)']
  help: [aide, commandes]
