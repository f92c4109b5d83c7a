"""The commands that read and change the record, tasks and lists."""
