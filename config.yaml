# Kith's settings. Every key is optional, and each value shown is the default.
# Any key can also be set in the environment, as KITH_SECTION__KEY, with lists in JSON.
# Tokens and keys never go here: put them in the environment, or in a file .env beside this one (`kith init` does).
# Relative paths start from this file's folder.

name: Kith                  # what people call it: "Kith, where is the key?"
log_level: info             # debug, info, warning or error
# database: kith.db         # a file, by default in KITH_HOME; or postgresql://user@host/name (docs/postgres.md)

# Everything is closed until it is opened here or by an owner's `allow`. Ids look like telegram:12345 or slack:C0123.
access:
  owners: []                # with none, each start prints a code that makes its sender one
  people: []                # may write to Kith directly
  groups: []                # groups and channels, with all their members
  spaces: []                # whole Discord servers and Slack workspaces
  exclude: []               # channels and people left out of the above
  direct: workspace         # who else may write directly: allowed (nobody), workspace (a Slack workspace's full
                            # members), or members (also anyone who can read an allowed group)
  answer_bots: false        # answer other bots, three times an hour at most

# How Kith behaves in a chat. `chats` overrides it for one chat or space, and commands in the chat override both.
defaults:
  language: en              # until a chat's own is known; notices exist in en, de, es, fr, pt, ru and zh
  detect_language: null     # follow what people write; null means yes, unless `language` is not en or is set for the chat
  timezone: UTC
  persona: ""               # added to the model's instructions
  model: null               # a provider's name or one of its models, to try first
  playbooks: []             # always loaded
  listen: all               # or addressed: keep only what is said to Kith
  answer: true
  personal_facts: null      # true or false; by default on, except in Discord servers
  record: null              # true has the cheap model read all talk for decisions, tasks and topics (docs/record.md)
  retention_days: null      # delete messages older than this
  bots: []                  # names or ids of bots and webhooks whose posts are remembered, or [all]
  graphs: []                # names from `graphs` below
  expert: null              # a name from `experts` below
  tools: []                 # names from `tools.servers` below

chats: {}
#  slack:C0123:
#    timezone: Europe/Berlin
#    retention_days: 365

# docs/models.md has every key of a provider, and those for tools and retries.
models:
  providers: null           # tried in order; by default Claude, Gemini and KITH_OPENAI_MODEL, as far as they are set
  #  - kind: claude
  #    model: claude-sonnet-5-6
  #  - kind: openai         # any compatible server, such as llama.cpp or Ollama
  #    base_url: http://localhost:11434/v1
  #    model: qwen3
  #    context_window: 32768    # by default the server is asked; docs/models.md has each server and the other keys
  input_tokens: 16000       # the budget of one prompt; 180000 fills Claude's window
  output_tokens: 8192

usage:
  prices: {}                # a million tokens' price, by model; those of the two default Claude models are built in
  #  gemini-3.8-flash: {input: 0.5, output: 3}    # `cache_read` and `cache_write` are optional
  daily_cost: 10            # past a cap Kith answers from memory alone; 0 is no cap
  monthly_cost: 100
  daily_tokens: 4000000     # the caps for models with no price
  monthly_tokens: 40000000
  schedule_share: 0.1       # the part of each cap that is kept for digests
  answers_per_hour: 60      # by the model, for each person

replies:
  burst_seconds: 0.8        # how long to wait for a person's next message before answering
  shutdown_seconds: 6       # how long replies under way may take when Kith is stopped

embeddings:
  # The first that loads is used: a Model2Vec model or folder, an ONNX model (the extra `onnx`), or gemini-embedding-2.
  # An empty list turns vectors off.
  models: [minishlab/potion-base-8M, Xenova/all-MiniLM-L6-v2]

recall:
  fusion: weighted          # or rrf
  tokens: 6300              # the most that excerpts of conversations take in one prompt
  results: 20               # below 20, also the most messages in them
  nodes: 5                  # the most nodes of attached graphs

memory:
  fade_days: 30             # an unused fact or entity leaves lists and prompts
  delete_days: 90           # and is deleted; its message stays
  removed_chat_days: 30     # a chat that Kith was removed from is purged
  model_extraction: false   # keep the record in every chat whose `record` is null

playbooks:
  folder: null              # your own; by default `playbooks` in KITH_HOME

# docs/documents.md explains these and has the rest.
# With the extra `neo4j`, NEO4J_URI and NEO4J_PASSWORD in .env mirror their graphs.
documents:
  extractor: patterns       # or ner, model, gliner, lightrag, none
  ner:
    model: dslim/bert-base-NER          # its name on Hugging Face, or a folder
  gliner:
    model: urchade/gliner_small-v2.1    # its name on Hugging Face, or a folder
  workers: 2
  retention_days: null
  tags: {}                  # a tag, and the chats that its documents belong to
  read_links: true          # read a link in the asker's own message
  scanned_pages: 20         # of one PDF, that go to the model to be read; 0 sends none
  allow_hosts: []           # hosts that links from chats may reach although they are not public

digests: []                 # docs/schedules.md
#  - chat: slack:C0123
#    when: weekdays 08:30
#    timezone: Europe/Berlin

graphs: {}                  # a name and its file; `graphs` in `defaults` or `chats` attaches it. docs/graph-chats.md
#  desk: example

experts: {}                 # chosen with /expert or --expert
#  support:
#    description: Knows the support desk
#    persona: You are the desk's architect. Be brief.
#    graphs: [desk]
#    playbooks: []
#    model: null
#    chats: [slack:C0123]   # where it may be chosen; by default wherever its graphs are attached

tools:                      # MCP servers; `tools` in `chats` grants them. docs/tools.md
  per_prompt: 8             # with more tools than this, a prompt carries those that fit the question
  calls_per_question: 12
  servers: {}
#    clock: {command: mcp-server-time, args: [], env: {}, pass_env: [], safe: [get_current_time]}
#    tracker:
#      url: https://tracker.example/mcp
#      token_env: TRACKER_TOKEN
#      only: [search, create_issue]   # by default all its tools
#      safe: [search]                 # these run without the asker's confirmation
#      rank: moderator                # member, moderator or owner
#      timeout_seconds: 30

web:                        # the console and the HTTP API; docs/console.md
  enabled: true             # whether `kith run` starts them
  host: 127.0.0.1           # 0.0.0.0 listens on every address
  port: 8765                # 0 takes any free one
  url: null                 # where people reach it through a proxy, such as https://kith.example.org
  hosts: []                 # further names that it answers to, such as a container's
  requests_per_minute: 600  # for each token
  max_body_kilobytes: 1024

backups:
  folder: null              # by default `backups` in KITH_HOME
  every_hours: null         # set it to have `kith run` write them
  keep_days: 30

telegram:
  api_url: https://api.telegram.org

discord:
  api_url: https://discord.com/api/v10
  gateway_url: wss://gateway.discord.gg/

slack:
  api_url: https://slack.com/api
  # workspaces:             # by default one, with SLACK_BOT_TOKEN and SLACK_APP_TOKEN
  #   - {name: acme, bot_token_env: ACME_BOT_TOKEN, app_token_env: ACME_APP_TOKEN}
