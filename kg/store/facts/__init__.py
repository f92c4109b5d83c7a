"""What is derived from messages: statements and entities."""
