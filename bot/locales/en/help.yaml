help: >-
  Mention me, call me by name or reply to me, and I answer from what was said. Give a command from the menu, or as
  `@{kith} help`.
for_member: For everyone
for_moderator: For moderators
for_owner: For owners
about_remember: Keep a note for good
about_memories: List the facts I know, with sources
about_why: Show what my last answer drew on
about_new: Start a fresh conversation
about_stop: Stop the reply I am writing
about_pin: Keep a message from fading, and rank it higher
about_unpin: Take a pin away
about_forget: Erase messages, by words or as a reply to one
about_forgetme: Erase all that I keep about you
about_todo: List open tasks, or add one
about_done: Close a commitment
about_privacy: Say what I keep and who sees it
about_export: Send you a copy of your messages and facts
about_optout: Stop keeping your messages
about_optin: Keep your messages again
about_link: Link your accounts on two platforms
about_unlink: Undo a link
about_timezone: Set your time zone, or this chat's
about_listen: Keep every message, or only those to me
about_answer: Switch my answers here on or off
about_facts: Switch personal facts here on or off
about_persona: Give me a manner for this chat
about_language: Set the language of my notices and digests
about_model: Choose the model for this chat
about_playbooks: Always load these playbooks here
about_bots: Remember posts by these bots and webhooks
about_retention: Delete messages here after so many days
about_block: Ignore a person in this space
about_unblock: Stop ignoring a person
about_allow: Let in this group, its whole space, or a person
about_deny: Shut out this group, its space, or a person
about_access: List who is let in
about_share: Let another group hear this one
about_unshare: End a share
about_usage: Show tokens and cost
about_backfill: Read this chat's earlier history
about_status: Show platforms, queues and schedules
about_confirm: Say yes to what I asked you
about_cancel: Say no to what I asked you
about_help: List my commands
