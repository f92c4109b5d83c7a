usage_of: "Write it like this: {form}"
unknown_command: I have no command called {name}. {cure}
help_lists_them: "`{at}help` lists them."
needs_moderator: Only a moderator can do that.
needs_owner: Only an owner can do that.
only_direct: That works only in a direct chat with me.
only_groups: That works only in a group.
not_delivered: That answer is private, and I can't write to you directly. Open a direct chat with me, then ask again.
which_person: I can't tell who {name} is. Mention them, or reply to one of their messages.
which_group: I know no single group called {name}. Use its id, as `access` shows it.
nothing_to_confirm: Nothing is waiting for your confirmation.
cancelled: Cancelled. Nothing has changed.
remembered: I'll remember that.
no_memories: I know no such facts here.
memories: |
  What I know:

  {items}

  {more}
more_memories: And {count} more. `{at}memories WORDS` narrows them down.
no_answer_yet: There is no answer of mine here that I could explain.
why: |
  That answer drew on the conversation and on these memories (✔ cited):

  {items}

  Model: {model}. Playbooks: {playbooks}.
nothing_recalled: None.
more_recalled: "Further messages, which mattered less: {count}."
pinned: "Pinned: {item}"
unpinned: "No longer pinned: {item}"
fresh_start: A fresh conversation. I still remember the earlier ones.
nothing_to_stop: I am not writing anything for you.
will_forget: |
  I will forget these messages, their facts, and all that I wrote from them:

  {items}

  {more} Send `{at}confirm` within ten minutes, `{at}confirm 1 2` for just some, or `{at}cancel`.
more_to_forget: "{count:one=# more matches|other=# more match}; ask again afterwards."
will_forget_reply: I will forget that reply of mine. Send `{at}confirm` within ten minutes, or `{at}cancel`.
will_forget_you: >-
  I will forget every message of yours in every chat, the facts about you with their sources, and all that I wrote
  from them. This can't be undone. Send `{at}confirm` within ten minutes, or `{at}cancel`.
not_yours: You can have me forget your own words and facts about you. For anyone else's, ask a moderator.
no_such_number: That number is not in the list.
forgotten: >-
  Forgotten (messages: {count}). Within ten minutes it is also gone from my files. The platform's own copy remains,
  and so do backups until they expire.
exported: "Here is what I keep about you (messages: {messages}, facts: {facts})."
exported_in_part: >-
  Here is as much as fits one file (messages: {messages}, facts: {facts}). My operator can give you the rest with
  `kith memory export`.
opted_out: >-
  From now on I neither keep, import nor answer your messages, and leave you out of digests. `forgetme` erases what
  I already have, and `{at}optin` undoes this.
opted_in: I keep and answer your messages from now on.
link_code: >-
  Within ten minutes, send me this in a direct chat from your other account: `link` {code}. Give it to nobody else.
link_wrong: That code is wrong or has expired. Send `link` for a new one.
link_confirm: >-
  Link this account with {account}? Each would then hear, in its direct chat, all that the other may. If it is
  yours, send `{at}confirm`; otherwise `{at}cancel`.
link_other_side: Now confirm it from the other account.
linked: This account is now linked with {account}. `unlink` undoes it.
unlinked: This account stands alone again.
not_linked: This account is not linked.
more_to_do: And {count} more.
due: "**due {day}**"
nothing_to_do: I know of no open commitments here.
which_commitment: I can't tell which of your commitments you mean. `{at}todo` lists them with their numbers.
closed: "Done: {item}"
setting: "**{name}** in this chat: {value}"
choices: "Choose from: {choices}; or `default`."
too_long: That is longer than {limit} characters.
timezones: "Your time zone: {own}. This chat's: {chat}."
own_timezone: "Your time zone: {zone}"
no_such_zone: I know no time zone called {name}. {cure}
backfill_started: I am reading this chat's history since {day}, and will say when I am done.
backfill_done: "I have read this chat's history (messages: {count})."
backfill_refused: The platform does not let me read this chat's history. My operator can import an export with `kith import`.
amount: "{tokens} tokens, ${cost}"
amount_in_part: "{tokens} tokens, ${cost} and some of unknown price"
amount_unknown: "{tokens} tokens, cost unknown"
usage: |
  This chat this month: {total}

  {items}
usage_line: "{name}: {amount}"
spending: "All chats today: {today} ({daily} of the cap). This month: {month} ({monthly})."
status_up: "{name}: connected"
status_elsewhere: "{name}: held by another process"
status_down: "{name}: **down**, {cause}"
status_models: "Models: {models}"
status_queue: "{name}: {waiting} waiting, {failed} failed"
status_failure: "Failed on {name}, {time}: {cause}"
did_you_mean: Did you mean {name}?
zone_how: Give a zone such as Asia/Kolkata, or the city that yours is named after, such as Berlin or New York.
since_when: Since when? Write it like 12h, 3d, 2 weeks, yesterday or Monday.
nothing_to_forget: >-
  No message that I can recall here holds all of those words, so nothing is forgotten. Try fewer words, or reply to
  the message with `{at}forget`. `{at}forgetme` erases all of yours.
forgotten_reply: I have forgotten that reply. The platform's own copy remains, and so do backups until they expire.
