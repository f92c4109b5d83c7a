"""What people said, and what follows from it."""
