about_helpdesk: Me faire répondre aux questions laissées sans suite, si la réponse est déjà ici
about_faq: Voir les questions les plus fréquentes, leurs réponses et celles qui n’en ont pas
helpdesk_is_on: L’assistance est activée. J’examine une question quand elle attend une réponse depuis {minutes} min.
helpdesk_is_off: L’assistance est désactivée. Un modérateur peut l’activer avec `{at}helpdesk on`.
helpdesk_needs_group: >-
  L’assistance est faite pour les groupes d’une messagerie. Ici, je réponds de toute façon à chaque question.
helpdesk_needs_more: L’assistance nécessite un modèle, et que je lise tous les messages d’ici (`{at}listen all`).
helpdesk_announced: >-
  Désormais, je réponds ici aux questions restées sans réponse pendant {minutes} min, si d’anciens messages ou les
  documents de cette discussion contiennent la réponse. Pour cela, j’envoie à {providers} la question, les échanges qui
  l’entourent et ce dont je me souviens. Un 👎 supprime une telle réponse. Un modérateur peut y mettre fin avec
  `{at}helpdesk off`.
helpdesk_footer: '*D’après ce qui a déjà été dit. Un 👎 supprime cette réponse.*'
faq_often: |-
  **Questions les plus fréquentes**
  {items}
faq_open: |-
  **Questions auxquelles je ne vois pas de réponse**
  {items}
faq_line: '{count}× {question} → {answer}'
faq_open_line: '{count}× {question}'
faq_none: Sur les {days} derniers jours, je ne vois ici aucune question répétée ou restée sans réponse.
