# Providers, their models and prices. `kith kg capabilities models` prints this file; edit a copy and pass it as --models.
# Each model needs its `sources` and the `date` on which they were read. Leave out what they do not say: a missing
# price or capability is unknown, not free or absent. Prices are US dollars for a million tokens.

claude:
  name: Claude
  aliases: [Anthropic]
  cookbook_url: https://github.com/anthropics/claude-cookbooks/blob/main/
  models:
    - id: claude-sonnet-5-6
      date: 2026-12-25
      sources:
        - https://platform.claude.com/docs/en/models/sonnet-5-6/overview
        - https://platform.claude.com/docs/en/models/sonnet-5-6/migration-guide
      price: {input: 2, output: 10}
      context_tokens: 1000000
      output_tokens: 128000
      capabilities: [tool use, thinking]
      limitations: [Thinking cannot be turned off, A tool call cannot be forced]
    - id: claude-fable-5-2
      date: 2026-12-25
      sources: &claude [https://platform.claude.com/docs/en/models/overview]
      price: {input: 8, output: 40}
      context_tokens: 1000000
      output_tokens: 128000
      capabilities: [tool use, vision, thinking]
      limitations: [Thinking cannot be turned off]
    - id: claude-opus-5-5
      date: 2026-12-25
      sources: *claude
      price: {input: 4, output: 20}
      context_tokens: 1000000
      output_tokens: 128000
      capabilities: [tool use, vision, thinking]
      limitations: [Thinking cannot be turned off]
    - id: claude-haiku-5-5
      date: 2026-12-25
      sources: *claude
      price: {input: 0.1, output: 0.5, note: the lowest of its rates}
      context_tokens: 1000000
      output_tokens: 128000
      capabilities: [tool use, vision, thinking]

gemini:
  name: Gemini
  aliases: [Google]
  cookbook_url: https://github.com/google-gemini/cookbook/blob/main/
  models:
    # The first two are second-hand: their sources are resellers' pages and a copy of Google's price list.
    - id: gemini-3.8-flash
      date: 2026-12-25
      sources:
        - https://vercel.com/ai-gateway/models/gemini-3.8-flash
        - https://runware.ai/docs/models/google-gemini-3-8-flash.md
        - https://docs.apiyi.com/en/live/2026-09/gemini-3-8-flash-official-specs.md
        - https://raw.githubusercontent.com/api-evangelist/gemini/refs/heads/main/plans/gemini-plans-pricing.yml
      price: {input: 0.75, output: 3.75, note: the input price is listed only until 2026-12-31}
      context_tokens: 1048576
      output_tokens: 65536
      capabilities: [tool use, vision, video, audio, pdf, thinking]
    - id: gemini-flash-lite-latest
      date: 2026-12-25
      sources: [https://www.getmaxim.ai/bifrost/llm-cost-calculator/model/gemini-flash-lite.md]
      price: {input: 0.3, output: 2.5, note: as of 2026-12-18}
      context_tokens: 1048576
    - id: gemini-4-hydrogen
      date: 2026-12-25
      sources: [https://docs.cloud.google.com/gemini-enterprise-agent-platform/models/guides/gemini-4-hydrogen]
      capabilities: [thinking, caching]

openai:
  name: OpenAI
  aliases: [GPT, ChatGPT]
  cookbook_url: https://github.com/openai/openai-cookbook/blob/main/
  models:
    - id: gpt-6.2-astra
      date: 2026-12-25
      sources: &openai [https://developers.openai.com/api/docs/models]
      price: {input: 8, output: 40}
      context_tokens: 1050000
      output_tokens: 128000
      capabilities: &flagship [functions, vision, reasoning, web search, file search, computer use]
    - id: gpt-6.2-sol
      date: 2026-12-25
      sources: *openai
      price: {input: 2, output: 10}
      context_tokens: 1050000
      output_tokens: 128000
      capabilities: *flagship
    # Second-hand: its sources are resellers' pages.
    - id: gpt-6-luna
      date: 2026-12-25
      sources:
        - https://vercel.com/ai-gateway/models/openai/gpt-6-luna.md
        - https://runware.ai/docs/models/openai-gpt-6-luna.md
      price: {input: 0.1, output: 0.5}
      context_tokens: 1050000
      output_tokens: 128000
      capabilities: [functions, vision, reasoning, structured outputs, prompt caching]
