about_helpdesk: Have me answer questions that nobody else does, where this chat already holds the answer.
about_faq: List what is asked most here, with the answers, and what has none.
helpdesk_is_on: The help desk is on. I look at a question once it has waited {minutes} min for a reply.
helpdesk_is_off: The help desk is off. A moderator can switch it on with `{at}helpdesk on`.
helpdesk_needs_group: The help desk is for groups on a chat platform. Here I answer every question anyway.
helpdesk_needs_more: The help desk needs a model, and needs me to hear every message here (`{at}listen all`).
helpdesk_announced: >-
  From now on I answer a question here that nobody has replied to for {minutes} min, if earlier messages or this chat's
  documents hold the answer. For that, the question, the talk around it and what I recall go to {providers}.
  A 👎 removes such an answer. A moderator can stop this with `{at}helpdesk off`.
helpdesk_footer: "*From what was said before. 👎 removes this answer.*"
faq_often: "**Asked most**\n{items}"
faq_open: "**Asked, with no answer that I can see**\n{items}"
faq_line: "{count}× {question} → {answer}"
faq_open_line: "{count}× {question}"
faq_none: In the last {days} days, I see no question here that was asked again or left without an answer.
