"""Outside tools: the MCP servers that the operator grants to chats, and the calls that are made to them."""
