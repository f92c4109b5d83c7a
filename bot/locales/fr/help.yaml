help: >-
  Mentionne-moi, appelle-moi par mon nom ou réponds-moi, et je réponds d’après ce qui a été dit. Lance une commande
  depuis le menu, ou ainsi : `@{kith} help`.
for_member: Pour tout le monde
for_moderator: Pour les modérateurs
for_owner: Pour les propriétaires
about_remember: Garder une note pour de bon
about_memories: Voir ce que je sais, avec les sources
about_why: Voir sur quoi reposait ma dernière réponse
about_new: Commencer une nouvelle conversation
about_stop: Arrêter la réponse en cours
about_pin: Épingler un message pour qu’il ne s’estompe pas et ressorte en premier
about_unpin: Désépingler un message
about_forget: Effacer des messages, par mots-clés ou en répondant à l’un d’eux
about_forgetme: Effacer tout ce que je garde sur toi
about_todo: Voir les tâches en cours ou en ajouter une
about_done: Clore un engagement
about_privacy: Savoir ce que je garde et qui le voit
about_export: Recevoir une copie de tes messages et de tes informations
about_optout: Ne plus garder tes messages
about_optin: Garder de nouveau tes messages
about_link: Lier tes comptes de deux plateformes
about_unlink: Délier tes comptes
about_timezone: Régler ton fuseau horaire ou celui de cette discussion
about_listen: Garder tous les messages, ou seulement ceux qui me sont adressés
about_answer: Activer ou désactiver mes réponses ici
about_facts: Activer ou désactiver les informations personnelles ici
about_persona: Me donner un style pour cette discussion
about_language: Choisir la langue de mes messages et de mes récaps
about_model: Choisir le modèle de cette discussion
about_playbooks: Toujours charger ces playbooks ici
about_bots: Retenir les messages de ces bots et webhooks
about_retention: Supprimer les messages d’ici au bout d’un nombre de jours donné
about_block: Ignorer une personne dans cet espace
about_unblock: Ne plus ignorer une personne
about_allow: Autoriser ce groupe, tout son espace ou une personne
about_deny: Exclure ce groupe, son espace ou une personne
about_access: Voir qui a accès
about_share: Permettre à un autre groupe d’entendre celui-ci
about_unshare: Mettre fin à un partage
about_usage: Voir les tokens et le coût
about_backfill: Lire l’historique de cette discussion
about_status: Voir les plateformes, les files d’attente et les envois programmés
about_confirm: Dire oui à ce que je t’ai demandé
about_cancel: Dire non à ce que je t’ai demandé
about_help: Voir mes commandes
