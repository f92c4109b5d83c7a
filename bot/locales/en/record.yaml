about_decisions: List what was decided, and what it replaced
about_topic: Show where a matter stands, and how it got there
about_questions: List what nobody has answered
about_who: Say who has answered on a matter
about_list: Show a named list, add to it or take something off
about_correct: Put your own words in the place of an entry
about_close: Close an entry that no longer holds
about_reopen: Reopen an entry that was closed by mistake
about_split: Make a topic of an entry and what followed from it
about_merge: Join the topics of two entries
about_record: Say whether the record is kept here; an owner switches it on or off
record_announced: >-
  From now on I keep a record of this chat's decisions, tasks and open questions. For that, {providers} reads the talk
  here once it has gone quiet, beginning with the last seven days, whether or not it was addressed to me.
  `{at}decisions`, `{at}topic` and `{at}todo` show the record. `{at}optout` keeps your messages out of it, and an owner
  ends it with `{at}record off`.
record_ended: I no longer send this chat's talk to a model for the record. What it holds so far stays.
record_switched_on: "The record is on. Chats in which I have just announced it: {count}."
record_switched_off: "The record is off. Chats in which I have just said so: {count}."
record_is_on: "The record is on here. Entries: {count}."
record_is_off: "The record is off here. Entries: {count}. An owner switches it on with `{at}record on`."
record_needs_model: The record needs a model, and I have none.
record_would_help: I notice far more where an owner has given `{at}record on`.
record_no_entry: I know no entry {entry} here.
record_not_yours: Only whoever {entry} is about, whoever said it, or a moderator of its chat can change it.
record_not_asked: "{entry} is no task that was asked of you."
record_not_correctable: "{entry} is closed or is on a list. Correct what took its place, or take it off and add it anew."
record_opted_out: Nothing can be entered for someone who has opted out.
record_length: That needs some words, and at most {limit} characters.
record_too_many: Give between 1 and {limit} items at a time.
record_full: This chat has {limit} open tasks and items already. Close some first.
record_taken_back: That message has been forgotten, so nothing is entered.
entry_replaced: replaced
entry_done: done
entry_answered: answered
entry_dropped: dropped
entry_lapsed: long stale
entry_corrected: "Corrected: {item}"
entry_now: "It now stands so: {item}"
decisions: "Decisions:"
no_decisions: I know of no such decision.
topics: "The latest topics:"
topic_earlier: "How it got there:"
topic_near: "Near to it:"
topic_more: "Entries that are not shown: {count}."
topic_now: |
  The topic now stands so:

  {topic}
topic_from_facts: "The record has no such topic. These facts come nearest:"
no_topic: I know of no such topic.
questions: "Still unanswered:"
no_questions: I know of no unanswered question here.
who_answered: "These have answered on it, or settled something about it:"
who_wrote: "These have written about it:"
no_helper: I know of nobody who has answered on that.
tasks: "Open commitments:"
tasks_how: "`{at}done NUMBER` closes one."
tasks_lapsed: "Left out, since nobody has mentioned them lately: {number}. `{at}todo all` lists them, and `{at}reopen` keeps one."
overdue: "**overdue since {day}**"
task_added: "Noted: {item}"
task_asked: asked of {names}, not yet accepted
task_proposed: "{item} {name} can accept it with `{at}todo take {entry}`, or decline with `{at}todo drop {entry}`."
task_accepted: "Accepted: {item}"
task_dropped: "Dropped: {item}"
task_for_other_in_group: Nobody else hears this chat. Ask them in a group that you share.
lists: |
  Lists:

  {items}

  `{at}list NAME` shows one.
list_size: "{name}: {count}"
no_lists: There is no list here. “Add oat milk to the shopping list” begins one.
list: |
  **{name}**

  {items}

  {more}
list_added: "Added to **{name}**: {items}"
list_removed: "Taken off **{name}**: {items}"
list_has_that: That is on **{name}** already.
list_which: I can't tell which item “{item}” is, so I took nothing off. `{at}list {name}` shows them.
offer_changes: |
  Shall I do this?

  {items}

  Reply with `yes` or `no`, or with `confirm` and the numbers of some.
change_add_task: "Add a task for {name}: “{text}”"
change_add_item: "Add “{text}” to the list “{list}”"
change_close: "Close “{was}”"
change_reopen: "Reopen “{was}”"
change_correct: "Put “{text}” in the place of “{was}”"
change_refused: "Not done: {cause}"
changes_made: |
  This is how it stands now:

  {items}
