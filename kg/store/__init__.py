"""All SQL of Kith's own database, and its migrations."""
