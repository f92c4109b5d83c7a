status_working: está pensando…
not_your_button: Só quem pediu pode usar este botão.
button_confirm: Confirmar
button_cancel: Cancelar
button_expired: Esse botão não vale mais. Ele já foi usado, expirou ou você pediu outra coisa depois.
unconfirmed_chats: >-
  Não consegui verificar agora quem pode ler alguns outros chats, então os deixei de fora. Pergunte de novo em um
  minuto.
unconfirmed_named: >-
  Não consegui verificar agora se você pode ler {names}, então deixei isso de fora. Pergunte de novo em um minuto.
unconfirmed_named_and_more: >-
  Não consegui verificar agora se você pode ler {names} e alguns outros chats, então os deixei de fora. Pergunte de novo
  em um minuto.
