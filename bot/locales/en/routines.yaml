about_routine: "Have me do something on a schedule: `routine every Monday at 9, list what is overdue`."
about_watch: Be told in private when some words come up in a chat that you can read.
routine_how: "Give a time that repeats, a comma, and what to do: `{at}routine every Monday at 9, list what is overdue`."
routine_needs_model: A routine needs a model, and none is set up. A digest or a reminder works without one.
routine_too_often: A routine can run once an hour at most.
too_many_routine: This chat has its {limit} routines. `{at}routine remove NUMBER` makes room.
too_many_watch: You have your {limit} watches. `{at}watch remove NUMBER` makes room.
offer_routine: "Shall I do this here {when}: “{text}”? Say `{at}confirm`, or `{at}cancel`."
routine_set: "Routine {number} is set: {when}. I stay silent when there is nothing to say. `{at}routine remove {number}` ends it."
routine_heading: "*Routine: {text}*"
routines: "The routines here:\n{items}"
no_routines: "There is no routine here. A moderator can set one: `{at}routine every Monday at 9, list what is overdue`."
routines_removed: Routine {number} is removed.
watch_set: >-
  I will tell you in private when someone mentions “{text}” in a chat that you can read, at most every 30 minutes.
  `{at}watch remove {number}` ends it.
watch_needs_direct: A watch writes to you directly, and I cannot. Write to me there first, or ask an owner to allow you.
watch_news: "“{text}” came up {count}×:\n{items}\n\n`watch remove {number}` ends this watch."
watches: "You are watching:\n{items}"
no_watches: You have no watch. `{at}watch WORDS` sets one.
watches_removed: Watch {number} is removed.
status_failed_routine: "Routine {number} for {chat} failed at {time}: {cause}"
status_failed_watch: "Watch {number} failed at {time}: {cause}"
scheduled_words: "{text} (on a schedule)"
which_to_remove: "I cannot tell which one you mean, so nothing is removed. Say `{at}{name} remove` and its number."
