"""The way out: the outbox, drafts and alerts."""
