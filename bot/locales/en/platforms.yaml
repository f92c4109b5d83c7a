status_working: is thinking…
not_your_button: Only the person who asked can press this.
button_confirm: Confirm
button_cancel: Cancel
button_expired: That button no longer counts. It has been used or has expired, or you have asked for something else since.
unconfirmed_chats: I couldn't check just now who may read some other chats, so I left them out. Ask again in a minute.
unconfirmed_named: I couldn't check just now whether you may read {names}, so I left that out. Ask again in a minute.
unconfirmed_named_and_more: I couldn't check just now whether you may read {names} and some other chats, so I left them out. Ask again in a minute.
