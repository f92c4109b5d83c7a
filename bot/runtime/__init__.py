"""What keeps a process going: connections, queues, leases and maintenance."""
