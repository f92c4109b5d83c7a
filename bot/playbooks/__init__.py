"""Playbooks: written know-how that is put before the model when a message calls for it."""

from bot.playbooks.files import Playbook
from bot.playbooks.library import Playbooks
from bot.playbooks.scoring import Scored, Selection

__all__ = ["Playbook", "Playbooks", "Scored", "Selection"]
