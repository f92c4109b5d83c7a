"""What it takes to answer a slash command, in a form that survives a restart."""

from dataclasses import dataclass
from datetime import datetime

LIFETIME_SECONDS = 15 * 60 - 10
"""Discord honours an interaction's token for fifteen minutes. The rest is for the call to get there."""


@dataclass(frozen=True, slots=True, repr=False)
class Ticket:
    """The right to answer one interaction, for a quarter of an hour."""

    interaction: str
    asker: str
    ephemeral: bool
    """The deferral fixed this. The first answer takes its place and is seen by the same people, come what may."""
    issued: int
    token: str

    @classmethod
    def parse(cls, text: str) -> "Ticket":
        interaction, asker, seen_by, issued, token = text.split(":", 4)
        return cls(interaction, asker, seen_by == "asker", int(issued), token)

    def dump(self) -> str:
        return f"{self.interaction}:{self.asker}:{'asker' if self.ephemeral else 'all'}:{self.issued}:{self.token}"

    def is_valid(self, now: datetime) -> bool:
        return now.timestamp() < self.issued + LIFETIME_SECONDS
