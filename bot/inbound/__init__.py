"""The way in: from a platform's event to a stored message."""
