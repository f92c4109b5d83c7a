"""The schedules that digests and reminders run on."""
