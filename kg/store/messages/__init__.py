"""Messages, what Kith wrote, and the search index over them."""
