"""Knowledge graphs: other people's files, Kith's own, and graphs built in memory, behind one interface."""
