"""What Kith says in its own words, in each language."""
