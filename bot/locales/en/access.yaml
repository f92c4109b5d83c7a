paired: You are now my owner. Add me to a group and send `@{kith} allow` there. `help` lists what I can do.
pairing_wrong: That is not the code.
pairing_later: Too many tries. Please wait ten minutes.
closed_direct: >-
  I am not open to you, and have kept nothing of this. An owner can let you in with `allow person` and this id:
  {address}
closed_group: >-
  I am not switched on here, and keep nothing that is said. An owner can send `@{kith} allow`; whoever runs me
  becomes one on this platform with `kith pair`. This chat is {address}
blocked: You can't use me here.
you_opted_out: You have opted out, so I neither keep nor answer your messages. `{at}optin` undoes that.
introduction: >-
  Hello, I'm {kith}. {keeps} {seen_by} Whoever runs me can see all that I keep. `{at}privacy` tells more,
  `{at}forget` erases, and `{at}optout` keeps you out of it.
keeps_all: I remember what is said here, with who said it and when, so that I can answer questions about it.
keeps_addressed: Here I remember only what is said to me, and any message that it replies to or asks about.
keeps_direct: I remember what you tell me here, and never repeat it in a group.
seen_by: To write an answer or a digest, or to transcribe a voice note, I send what it needs to {providers}.
seen_by_nobody: No language model sees any of it.
seen_by_embedder: Every message may also go to Google, to be made searchable.
seen_by_extraction: The model also reads every conversation, to keep a record of it.
privacy: |
  {keeps} {seen_by} {extras}

  - I recall something only to people who could have heard it themselves.
  - Whoever runs me can see all that I keep, direct chats included.
  - Keys and passwords that I recognise are masked before I store anything.
  - `memories` shows what I know, and `export` gives you a copy of what is yours.
  - `forget` erases a message, `forgetme` all of yours, and `optout` stops me from keeping more.
no_personal_facts: I note no personal facts here.
retention_is: Messages are deleted after {days:one=# day|other=# days}.
shared_with: This chat is shared with {chats}.
allowed_group: The group {address} is allowed.
allowed_space: Every channel of {address} is allowed. `deny` in a channel leaves that one out.
allowed_person: "{address} may now write to me directly."
allowed_owner: "{address} is now an owner."
denied: "{address} is no longer allowed. What I remember stays until it is forgotten."
denied_owner: "{address} is no longer an owner."
set_in_config: That is set in my config file, and can only be changed there.
last_owner: That is my only owner. Name another first.
access: |
  Who is let in and kept out:

  {items}
not_below_you: A moderator can block members, and an owner moderators too.
person_blocked: "{name} is blocked here. I will neither keep nor answer their messages."
person_unblocked: "{name} is no longer blocked here."
cannot_read: Only an owner who can read this group may share it.
shared: "{name} has shared this group with {chat}. From now on I may recall there what was and is said here."
unshared: This group is no longer shared with {chat}.
not_shared: This group is not shared with {chat}.
alert_provider: "The model provider {provider} is failing: {cause}"
alert_platform: "My connection to {platform} has stopped: {cause}"
alert_store: "I can't write to my database: {cause}"
alert_daily_cap: "{share} of today's spending cap is used. Past it, I answer from memory alone."
alert_monthly_cap: "{share} of this month's spending cap is used. Past it, I answer from memory alone."
