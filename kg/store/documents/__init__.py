"""Documents, their graphs and their queues."""
