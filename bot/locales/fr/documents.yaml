about_learn: Lire une page ou un fichier et s’en servir pour répondre ici
learning: Je le lis, et je préviendrai quand j’aurai fini.
learned: 'J’ai appris {title}. Passages : {passages}.'
learned_in_part: 'Je peux maintenant répondre à partir de {title}, mais je n’en ai pas construit le graphe : {reason}.'
learn_known: Je connais déjà {title}, et rien n’y a changé.
learn_failed: 'Je n’ai pas pu apprendre {name} : {reason}.'
learn_overtaken: Le document {name} a été supprimé ou remplacé pendant que je le lisais.
learn_too_many: Je prends {count} documents à la fois. Envoie le reste quand j’aurai fini.
learn_full: >-
  Une discussion peut me confier {count:one=# document|other=# documents}, et celle-ci n’a plus de place. `learn list`
  les affiche.
documents: |-
  Documents de cette discussion : {count}. Les plus récents :
  {items}

  `learn remove` suivi d’un numéro en supprime un.
no_documents: Cette discussion n’a aucun document. `learn` avec un lien ou un fichier en ajoute un.
other_documents: 'Documents venus d’ailleurs dont je peux aussi me servir ici : {count}.'
no_such_document: Cette discussion n’a pas de document {number}. `learn list` affiche les numéros.
documents_removed: >-
  Documents supprimés : {count}, avec tout ce que j’en avais tiré. Les sauvegardes et les messages de la discussion
  demeurent.
file_in_part: 'Je n’ai pas lu {name} en entier. Laissé de côté : {parts}.'
location_page: page
location_slide: diapositive
location_sheet: feuille
link_unread: 'Je n’ai pas pu lire {link} : {reason}.'
links_too_many: 'Je ne lis que {count:one=le premier lien|other=les # premiers liens}.'
message_not_seen: Je ne vois pas le message auquel tu as répondu.
album_in_part: Je ne vois qu’un seul élément de cet album.
learn_nothing_there: Ce message ne contient ni fichier ni lien à apprendre.
about_files: Choisir si je retiens le contenu des fichiers partagés ici
files_on: Je lis désormais les documents partagés ici et j’en retiens le contenu. Chacun disparaît avec son message.
seen_by_files: >-
  Les images et les scans partagés ici sont envoyés au modèle pour être lus, même s’ils ne me sont pas adressés.
files_off: Je ne lis un fichier partagé ici que si l’on m’interroge dessus. Avec `files on`, je les retiens tous.
files_counts: 'Fichiers partagés retenus : {count}. Encore à lire : {waiting}. Illisibles : {failed}.'
