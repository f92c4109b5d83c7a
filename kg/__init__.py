"""What is known: memory, search, graphs and documents."""
