offer_tool: |-
  To go on, I would call **{tool}** on {server}, and send it exactly this:

  {arguments}

  Say `{at}confirm` if I may, or `{at}cancel`.
tool_confirmed: I am calling {tool} on {server}.
tool_unseen: I have not shown you that call yet. Confirm it once you have read it.
tool_withdrawn: That call drew on something that has been forgotten since, so I will not make it. Ask me again.
tool_done: "*{tool} on {server} has run.*"
tool_failed: "*{tool} on {server} gave an error.*"
tool_unsent: "*{tool} on {server} was not run: {cause}.*"
tool_unknown: "*I do not know whether {tool} on {server} took effect: {cause}. I will not repeat it, so please check there.*"
tool_server_down: "*I cannot reach the tools of {server} just now.*"
alert_tool_server: "The tool server {server} could not be started: {cause}. I keep trying. `kith doctor` says more."
status_tools: "Tools of {name}: {state}"
tools_running: running
tools_starting: starting
tools_idle: not needed yet
tools_failing: "failing ({cause})"
why_call: "{tool} on {server}: {state} {arguments}"
call_approved: waiting to run
call_running: running
call_done: done
call_failed: error
call_unsent: not run
call_unknown: outcome unknown
about_websearch: Let me search the web for this chat, or stop me.
websearch_is_on: I may search the web here. `{at}websearch off` stops that.
websearch_is_off: I do not search the web here. An owner can allow it with `{at}websearch on`.
websearch_announced: >-
  From now on I may search the web to answer you. Words from your questions, and from what I recall for them, may go
  into those searches, which {providers} runs. An owner can stop that with `{at}websearch off`.
websearch_needs_provider: Only Claude and Gemini can search the web, and neither is set up.
web_sources: "From the web: {links}"
web_not_searched: "*The model that answered cannot search the web.*"
