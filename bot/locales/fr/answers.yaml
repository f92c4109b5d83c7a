found: |-
  Voici ce dont je me souviens :

  {items}
found_nothing: Je n’ai rien trouvé à ce sujet dans ma mémoire.
past_part: '*(plus d’actualité : {text})*'
no_model: >-
  Aucun modèle n’est configuré, je ne réponds donc que de mémoire. La personne qui m’administre peut en ajouter un avec
  `kith init`.
capped: 'Mon plafond de dépenses est atteint : pour l’instant, je ne réponds que de mémoire.'
too_often: 'Tu as atteint la limite de réponses par heure : celle-ci est donc faite de mémoire.'
model_key: >-
  Je ne peux pas répondre : le fournisseur du modèle refuse ma clé. La personne qui m’administre doit corriger cela.
model_quota: 'Je ne peux pas répondre : mon quota chez le fournisseur du modèle est épuisé.'
model_busy: Le modèle ne répond pas pour le moment. Réessaie dans un instant.
model_refused: Le modèle a refusé de répondre à cela.
model_empty: Le modèle n’a donné aucune réponse. Réessaie, peut-être en reformulant.
model_overflow: C’est trop long pour le modèle. Envoie un passage plus court.
model_media: Le modèle n’a pas pu lire ce fichier.
model_setup: >-
  Je ne peux pas répondre : le fournisseur du modèle refuse ma requête, et réessayer n’y changera rien. La personne qui
  m’administre doit corriger cela.
model_other: Le modèle n’a pas réussi à répondre. Réessaie dans un instant.
failed: Un problème est survenu de mon côté et je n’ai pas pu traiter ce message.
stopped: J’arrête.
withdrawn: J’ai retiré ma réponse, car elle s’appuyait sur quelque chose que j’ai oublié depuis.
question_cut: '*Ton message était trop long, je n’en ai lu que le début.*'
pdf_cut: '*Le modèle n’accepte pas les PDF : il en a lu le texte, dont seule la première partie a pu tenir.*'
file_cut: >-
  *Le fichier {name} est trop long pour que je le lise en entier ici : j’en ai lu une partie. Avec `learn`, je peux
  chercher dans tout le texte.*
pdf_scans_unseen: '*Le modèle n’a pas pu voir toutes les pages numérisées de ce PDF.*'
reply_cut: '*Ma réponse a été coupée à sa longueur maximale.*'
offer_note: Veux-tu que je retienne « {text} » ? Réponds par `oui` ou `non`.
file_too_large: 'Je ne peux pas lire {name} : le fichier est trop volumineux.'
file_too_many: 'Je n’ai pas lu {name} : je prends {count:one=# fichier|other=# fichiers} à la fois.'
file_unknown_kind: >-
  Je ne peux pas lire {name}. Je lis les images, les PDF, les documents bureautiques, les e-mails, le texte et le code.
file_not_fetched: Je n’ai pas pu télécharger {name}.
voice_no_provider: 'Je ne peux pas écouter les messages vocaux : aucun fournisseur configuré ne transcrit la parole.'
voice_failed: Je n’ai pas pu transcrire ce message vocal.
