"""Digests and reminders, and the schedules that they run on."""
