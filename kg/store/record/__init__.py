"""The record's SQL: readings, entries, links and amendments."""
