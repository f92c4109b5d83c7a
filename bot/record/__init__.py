"""The record as people read it: in the chat, in a prompt and as a document."""
