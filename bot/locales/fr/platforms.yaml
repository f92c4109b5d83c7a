status_working: réfléchit…
not_your_button: Seule la personne qui a fait la demande peut appuyer ici.
button_confirm: Confirmer
button_cancel: Annuler
button_expired: 'Ce bouton n’est plus valable : il a servi, il a expiré ou tu as demandé autre chose depuis.'
unconfirmed_chats: >-
  Je n’ai pas pu vérifier qui peut lire certaines autres discussions, je les ai donc laissées de côté. Redemande dans
  une minute.
unconfirmed_named: >-
  Je n’ai pas pu vérifier si tu peux lire {names}, je n’en ai donc pas tenu compte. Redemande dans une minute.
unconfirmed_named_and_more: >-
  Je n’ai pas pu vérifier si tu peux lire {names} et d’autres discussions, je n’en ai donc pas tenu compte. Redemande
  dans une minute.
