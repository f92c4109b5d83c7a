"""Who may use Kith, with what rank, and who can hear what."""
