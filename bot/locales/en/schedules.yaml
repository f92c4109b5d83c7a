about_catchup: Tell me privately what I missed
about_summary: Sum up this thread
about_digest: List, schedule or remove this chat's digests
about_remind: Set a reminder for you, somebody else or the chat
about_reminders: List, move or cancel reminders
digest_title: Digest
catchup_title: What you missed
summary_title: Summary
digest_messages: '{count:one=# message|other=# messages}'
digest_cut: only the last {count} messages
digest_some: ({shown} of {count})
digest_with: '{count:one=# message|other=# messages} with {names}'
digest_changes: What changed
digest_news: News
digest_overdue: Overdue
digest_was: 'Before: {text}'
digest_topics: Topics
digest_decisions: Decisions
digest_commitments: Commitments
digest_questions: Still unanswered
digest_links: Links
catchup_quiet: Nothing of note has been said since {time}.
catchup_nowhere: I know of no group that I can confirm you may read, so there is nothing to catch up on.
summary_quiet: There is nothing here to sum up yet.
digest_set: 'Digest `{number}` is set: {what}. A quiet period sends nothing.'
digest_how: >-
  Set one like this: `digest daily 08:30 Europe/Berlin`, `digest weekdays 9:00 in all` or `digest weekly fri 16:00:
  focus on releases`.
digest_not_set: I have scheduled nothing. {cause} {how} `{at}catchup` gives you a digest now.
digest_too_often: A digest can come once an hour at most.
schedule_unreadable: “{text}” is not a schedule.
schedule_out_of_range: Where it says “{text}”, a schedule takes {lowest} to {highest}.
schedule_never: That date never comes.
digest_covers: covering {chats}
digest_playbook: playbook {name}
digest_cannot_hear: I know no group called {name} that may be heard here.
digests: |-
  Digests in this chat:
  {items}
no_digests: This chat has no digest.
which_digest: Which one? `digest` lists this chat's with their numbers; then write `digest remove NUMBER`.
digest_removed: Digest `{number}` is removed.
digest_is_configured: That digest is set in my config, so only my operator can remove it.
too_many_digests: A chat can have {limit} digests. Remove one first.
no_such_playbook: There is no playbook called {name}.
only_on_the_platform: >-
  Nothing is set, since it would be posted in someone's name. Ask for it in the chat itself.
no_platform_here: >-
  I can't write here unasked, so nothing is set. Reminders and scheduled digests need Telegram, Discord or Slack.
reminder: '⏰ Reminder: {text}'
reminder_for_chat: '⏰ Reminder from {name}: {text}'
reminder_late: This was due {time}, when I couldn't send it.
reminder_set: 'I''ll remind you {when}: “{text}”. To cancel: `{at}reminders cancel {number}`'
reminder_set_for_chat: 'I''ll remind this chat {when}: “{text}”. To cancel: `{at}reminders cancel {number}`'
offer_reminder: 'Shall I remind you {when}: “{text}”? Reply with `yes` or `no`.'
remind_when: >-
  When? I could not read all of a time that is still to come, and have set nothing. Ask again, like `remind me on Friday at 9 to renew
  the certificate`.
message_of: the message of {time}
remind_of_what: Of what? Ask again with it, like `remind me in 20 minutes to check the build`.
reminder_too_often: A reminder can repeat every {minutes} minutes at most.
reminder_too_far: A reminder can be {years} years ahead at most.
too_many_reminders: The limit of {limit} reminders is reached. `reminders` lists them, so that you can cancel one.
reminders: |-
  Reminders:
  {items}

  To cancel one: `{at}reminders cancel NUMBER`
no_reminders: You have no reminders here.
no_such_reminder: You have no such reminder here. `reminders` lists them.
reminders_cancelled: 'Cancelled: reminder {numbers}.'
run_none: not run yet
run_last: last {time}, {outcome}
run_writing: being written
run_sending: waiting for the platform to accept it
run_delivered: delivered
run_quiet: quiet, so nothing was sent
run_missed: missed
run_skipped: 'skipped: {cause}'
run_failed: '**failed**: {cause}'
a_direct_chat: a direct chat
status_schedules: 'Digests: {digests}. Reminders: {reminders}.'
status_digest: 'Digest {number} in {chat}: {when}; {last}'
status_failed_digest: 'Digest {number} in {chat} failed, {time}: {cause}'
status_failed_reminder: 'Reminder {number} in {chat} failed, {time}: {cause}'
alert_digest: |-
  Digest {number} for {chat} was not delivered: {cause}
  The next one will cover its period too.
