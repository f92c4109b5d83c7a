# The names that providers share. `words` are looked for in tags, titles and paths. `tags` are too common for that, and
# count only as a whole tag. Case, punctuation and a plural's s make no difference. `like` names what comes nearest at a
# provider that shows no example.

capability:
  Tool use:
    about: The model calls functions that the program defines.
    words: [tool use, function calling, call functions, tool call, tool calling, tool choice, tool, tool search]
    tags: [function]
  Agents:
    about: The model works towards a goal in a loop of its own.
    words: [agent, agentic, multiagent, adk]
    tags: [agent pattern, agents sdk, claude agent sdk, claude managed agent, assistant]
  Retrieval-augmented generation:
    about: Answers are written from passages that were looked up first.
    words: [rag, retrieval augmented, retrieval, talk to documents]
    tags: [rag & retrieval]
  Embeddings: {about: Text becomes vectors., words: [embedding]}
  Vector search:
    about: Texts are found by meaning.
    words: [semantic search, vector database, vectordb, similarity search, vector store, hybrid search]
  File search: {about: The provider indexes and searches uploaded files.}
  Search grounding: {about: The model consults a web search., words: [grounding, web search]}
  Extended thinking: {about: The model reasons before it answers., words: [thinking, thinking mode, thinking config], tags: [reasoning]}
  Structured output:
    about: Answers keep to JSON or a schema.
    words: [json mode, json capabilities, structured json, json schema, enum, response mime type]
  Prompt caching: {about: A repeated part of the prompt costs less., words: [caching, context caching, cache control]}
  Batch processing: {about: Many requests are answered later and for less., words: [batch, batches, batch mode]}
  Streaming: {about: The answer arrives as it is written., words: [stream]}
  Realtime: {about: Speech and video flow both ways over one connection., words: [live api, real time, websocket]}
  Vision:
    about: The model reads images.
    words: [image analysis, image understanding, spatial understanding, caption images, ocr]
  Multimodal input: {about: "One prompt holds text, images and other media.", words: [multimodal, multi modal]}
  Image generation: {about: The model draws or edits images., words: [dall e, dalle, imagen, nano banana]}
  Video understanding: {about: The model reads video., words: [analyze a video], tags: [video]}
  Video generation: {about: The model makes video., words: [veo, sora]}
  Audio understanding:
    about: The model listens to and transcribes sound.
    words: [audio, whisper, speech to text, transcription, voice memo]
  Speech generation: {about: The model speaks., words: [tts, text to speech], tags: [speech]}
  Music generation: {about: The model makes music., words: [lyria]}
  PDF input: {about: The model reads PDF files., words: [pdf]}
  File uploads: {about: Files are stored with the provider for later requests., words: [file api, files api], tags: [file]}
  Code execution: {about: The provider runs code that the model writes., words: [code interpreter]}
  Computer use: {about: The model operates a screen or a browser., words: [browser as a tool]}
  Model Context Protocol: {about: Tools are reached through MCP servers., words: [mcp]}
  Skills: {about: Folders of instructions are loaded when they are needed.}
  Citations: {about: Answers point to the passages that they rest on., like: [Search grounding]}
  Context management:
    about: A long conversation is kept within the window.
    words: [compaction, context engineering, memory]
  Token counting: {about: A prompt is measured before it is sent., words: [count tokens, counting tokens, tiktoken]}
  Fine-tuning: {about: A model is trained further on examples., words: [finetuning, fine tuned, fine tune, distillation]}
  Evaluation: {about: Answers are scored against what was wanted., words: [eval, evaluate, evaluating]}
  Moderation: {about: Harmful content is found or kept out., words: [guardrail, safety, safeguard]}
  Usage and cost:
    about: Spending is tracked through an API.
    words: [usage api, cost api, cost estimation, billing]
    tags: [cost]
  Observability: {about: Requests are traced and monitored., words: [monitoring]}
  System instructions: {about: Standing instructions go apart from the conversation., words: [system prompt]}
  Text generation: {about: The model continues a text or a conversation., words: [generate content], tags: [completion, chat]}

pattern:
  ReAct: {about: Reasoning and tool calls take turns., uses: [Tool use]}
  Prompt chaining: {about: One answer becomes part of the next prompt., words: [multi step prompt]}
  Chain of thought: {about: The prompt asks for the steps before the result., words: [self ask]}
  Few-shot prompting: {about: The prompt shows solved examples., words: [few shot]}
  Zero-shot prompting: {about: The prompt gives the task and no example., words: [zero shot]}
  Orchestrator and workers:
    about: One model hands parts of a task to others.
    words: [orchestrator, orchestration, orchestrating, sub agent, multi agent, multiagent]
    uses: [Agents]
  Evaluator and optimizer: {about: One model writes and another criticises., words: [evaluator optimizer], uses: [Evaluation]}
  Reranking: {about: A second pass orders what a search found., words: [re ranking], uses: [Vector search]}
  Question answering: {about: Questions are answered from given documents., words: [qa, q&a]}
  Classification: {about: Texts are given labels., words: [classify, classifier, sentiment analysis]}
  Clustering: {about: Similar texts are grouped., uses: [Embeddings]}
  Summarisation: {about: Long texts are shortened., words: [summarization, summarizing, summarize, summarise]}
  Information extraction: {about: Fields are picked out of free text., words: [entity extraction, content extraction, extracting]}
  Text to SQL: {about: Questions become database queries., words: [sql]}
  Anomaly detection: {about: Outliers are found among texts., uses: [Embeddings]}
  Recommendation: {about: Items are suggested by likeness., uses: [Embeddings]}
