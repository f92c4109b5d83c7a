# For each playbook, the words and phrases that load it in full. They match whole words in any inflection.
# A word that people also use in everyday talk ("plan", "meeting", "error") belongs here only within a phrase.
# "a + b" needs both, anywhere in the message.
# An entry in your own folder's topics.yaml replaces the entry of the same name here.

debugging: [debug, traceback, stack trace, stacktrace, segfault, segmentation fault, core dump, memory leak, deadlock,
  race condition, flaky test, test fails, test is failing, tests are failing, build is failing, crashes on startup,
  fix this bug, fix this error, getting an error, throws an exception, git bisect, null pointer, NullPointerException]
code-review: [code review, review this code, review my code, review this diff, review this patch, review this function,
  review this pr, review my pr, review this pull request, review my pull request, review a pull request,
  review + diff, review + patch, review + snippet, look over + pull request, look over + code, wrong + diff]
incident-handling: [outage + production, outage + prod, outage + customers, outage + service, outage + api,
  outage + server, outage + site, postmortem, post mortem, sev1, sev2, sev 1, sev 2, incident response, incident report,
  incident review, have an incident, declare an incident, production is down, prod is down,
  site is down, api is down, service is down, down + in production, down + customers]
weighing-a-decision: [pros and cons, trade off, tradeoff, help me decide, help us decide, help me choose,
  help us choose, decide between, choose between, decision record, decision matrix, build or buy, weigh the options,
  torn between, decide whether]
planning: [project plan, help me plan, help us plan, draft a plan, migration plan, launch plan,
  rollout plan, plan the migration, plan the launch, draft a roadmap, work breakdown, critical path, break this down,
  plan the work, plan + sprint, plan + milestones, project + milestones, timeline + owners, project timeline]
meeting-notes: [meeting notes, meeting minutes, take minutes, write up the meeting, summarise the meeting,
  summarize the meeting, summarise this meeting, summarize this meeting, meeting transcript, draft an agenda,
  write an agenda, prepare an agenda, make an agenda, write + the minutes, notes + action items, transcript + notes]
writing: [proofread, rewrite this, reword, rephrase, edit my draft, draft an email, write an email, draft a message,
  draft an announcement, write an announcement, write a blog post, write release notes, make this clearer,
  make this shorter, help me word, help me phrase, help me write, make this sound, polish my, polish this]
prompt-cost: [prompt caching, prompt cache, context caching, cache_control, token cost, token usage, token budget,
  prompt cost, llm cost, llm bill, fewer tokens, cost per token, claude bill, gemini bill,
  llm + expensive, llm + cheaper, prompts + cheaper, tokens + expensive, tokens + spend, openai + cost]
retrieval-and-embeddings: [rag pipeline, rag system, rag app, rag + documents, rag + docs, rag + llm,
  rag + retrieval, embeddings + search, retrieval augmented, vector search, semantic search, hybrid search, vector database,
  vector store, embedding model, text embeddings, sentence embeddings, bm25, reranker, rerank, pgvector]
extended-thinking: [extended thinking, adaptive thinking, thinking budget, thinking tokens, thinking block,
  thinking level, thinkingLevel, thinkingConfig, budget_tokens, reasoning effort, reasoning model, reasoning tokens,
  thought signature, chain of thought]
agent-design: [ai agent, llm agent, agent loop, agentic loop, agent design, design an agent, build an agent,
  multi agent, subagent, tool calling, function calling, tool loop, prompt injection]
knowledge-graph-design: [knowledge graph, ontology, graph schema, entity resolution, entity extraction,
  relation extraction, property graph, graph database, triple store, graphrag]
claude-gemini-translation: [claude + gemini, anthropic + gemini, gemini equivalent, claude equivalent, gemini api, claude api, anthropic api,
  generateContent]
