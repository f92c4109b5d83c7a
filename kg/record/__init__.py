"""The record: decisions, tasks, lists and topics, written by a model from each episode alone and linked by number."""
