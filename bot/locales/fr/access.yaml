paired: >-
  Tu es maintenant mon propriétaire. Ajoute-moi à un groupe et envoie-y `@{kith} allow`. `help` montre ce que je sais
  faire.
pairing_wrong: Ce n’est pas le bon code.
pairing_later: Trop de tentatives. Merci de patienter dix minutes.
closed_direct: >-
  Tu n’as pas accès à mes services, et je n’ai rien gardé de ce message. Un propriétaire peut te donner l’accès avec
  `allow person` et cet identifiant : {address}
closed_group: >-
  Je ne suis pas activé ici et je ne garde rien de ce qui s’y dit. Un propriétaire peut envoyer `@{kith} allow` ; la
  personne qui m’administre le devient sur cette plateforme avec `kith pair`. Cette discussion est {address}
blocked: Tu ne peux pas m’utiliser ici.
you_opted_out: >-
  Tu as demandé à rester à l’écart : je ne garde pas tes messages et n’y réponds pas. `{at}optin` annule ce choix.
introduction: >-
  Bonjour, je suis {kith}. {keeps} {seen_by} La personne qui m’administre peut voir tout ce que je garde. `{at}privacy`
  en dit plus, `{at}forget` efface et `{at}optout` te tient à l’écart.
keeps_all: Je retiens ce qui se dit ici, qui l’a dit et quand, pour pouvoir répondre aux questions à ce sujet.
keeps_addressed: >-
  Ici, je ne retiens que les messages qui me sont adressés et ceux auxquels ils répondent ou se rapportent.
keeps_direct: Je retiens ce que tu me dis ici et ne le répète jamais dans un groupe.
seen_by: Pour rédiger une réponse ou un récap, ou transcrire un message vocal, j’envoie le nécessaire à {providers}.
seen_by_nobody: Aucun modèle de langage n’en voit quoi que ce soit.
seen_by_embedder: Chaque message peut aussi être envoyé à Google, pour permettre la recherche.
seen_by_extraction: Le modèle lit aussi toutes les conversations, pour en tenir le registre.
privacy: |-
  {keeps} {seen_by} {extras}

  - Je ne rapporte une chose qu’aux personnes qui auraient pu l’entendre elles-mêmes.
  - La personne qui m’administre peut voir tout ce que je garde, messages privés compris.
  - Je masque les clés et les mots de passe que je reconnais avant tout enregistrement.
  - `memories` montre ce que je sais, et `export` te donne une copie de tes données.
  - `forget` efface un message, `forgetme` tous les tiens, et avec `optout` je cesse de les garder.
no_personal_facts: Je ne note aucune information personnelle ici.
retention_is: Les messages sont supprimés au bout de {days:one=# jour|other=# jours}.
shared_with: Cette discussion est partagée avec {chats}.
allowed_group: Le groupe {address} est autorisé.
allowed_space: Tous les canaux de {address} sont autorisés. `deny` dans un canal exclut celui-ci.
allowed_person: '{address} peut désormais m’écrire en privé.'
allowed_owner: '{address} est désormais propriétaire.'
denied: '{address} n’a plus accès. Ce que j’ai retenu reste jusqu’à ce qu’on me demande de l’oublier.'
denied_owner: '{address} n’est plus propriétaire.'
set_in_config: C’est défini dans mon fichier de configuration et ne peut être modifié que là.
last_owner: C’est mon seul propriétaire. Nommes-en d’abord un autre.
access: |-
  Qui a accès, et qui ne l’a pas :

  {items}
not_below_you: Un modérateur peut bloquer des membres ; un propriétaire peut aussi bloquer des modérateurs.
person_blocked: J’ai bloqué {name} ici. Je ne garderai pas ses messages et n’y répondrai pas.
person_unblocked: J’ai débloqué {name} ici.
cannot_read: Seul un propriétaire qui peut lire ce groupe peut le partager.
shared: '{name} a partagé ce groupe avec {chat}. Je peux désormais y rapporter ce qui s’est dit et se dira ici.'
unshared: Ce groupe n’est plus partagé avec {chat}.
not_shared: Ce groupe n’est pas partagé avec {chat}.
alert_provider: 'Le fournisseur de modèles {provider} est en panne : {cause}'
alert_platform: 'Ma connexion à {platform} est interrompue : {cause}'
alert_store: 'Je ne peux pas écrire dans ma base de données : {cause}'
alert_daily_cap: Le plafond de dépenses du jour est atteint à {share}. Au-delà, je ne réponds que de mémoire.
alert_monthly_cap: Le plafond de dépenses du mois est atteint à {share}. Au-delà, je ne réponds que de mémoire.
