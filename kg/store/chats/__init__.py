"""Chats, people and who is in which."""
