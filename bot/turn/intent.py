"""What a message is after, and what follows from that for the search, the playbook and the prompt's budget."""

from dataclasses import dataclass

from kg.language import Languages, is_about, is_thanks, match_intent

ACKNOWLEDGED = "👍"


@dataclass(frozen=True)
class Handling:
    """How one intent is searched for and prompted."""

    weights: tuple[float, float, float]
    playbook: str | None
    memory_share: float
    playbook_share: float
    subjects: tuple[str, ...] = ()
    """The playbook helps only with these, which are cues of a language: not with lunch, or a broken kettle."""


# The weights stay near 1, so that a wrong guess at the intent costs a search little. Exact words matter most for
# errors and settings, meaning for open questions, and edges for questions about how things hang together.
HANDLING = {
    "recall": Handling((1.0, 1.0, 1.0), None, 0.45, 0.05),
    "general": Handling((1.0, 1.0, 1.0), None, 0.30, 0.20),
    "smalltalk": Handling((1.0, 1.0, 1.0), None, 0.10, 0.00),
    "find_tool": Handling((1.1, 1.0, 1.0), None, 0.30, 0.20),
    "check_capability": Handling((1.1, 1.0, 1.1), None, 0.30, 0.20),
    "compose_workflow": Handling((0.9, 1.0, 1.2), "planning", 0.25, 0.35, ("software", "undertaking")),
    "compare": Handling((1.0, 1.0, 1.1), "weighing-a-decision", 0.30, 0.30, ("software", "stakes")),
    "debug": Handling((1.2, 0.9, 1.0), "debugging", 0.25, 0.35, ("software",)),
    "optimize": Handling((1.0, 1.1, 1.0), None, 0.25, 0.35),
    "learn": Handling((0.9, 1.2, 1.0), None, 0.20, 0.35),
    "explore": Handling((0.9, 1.1, 1.2), None, 0.40, 0.15),
    "trace": Handling((1.0, 0.9, 1.2), None, 0.40, 0.15),
    "recommend": Handling((0.9, 1.1, 1.1), "weighing-a-decision", 0.30, 0.30, ("software", "stakes")),
    "create": Handling((0.9, 1.1, 1.0), "writing", 0.20, 0.35, ("prose",)),
    "configure": Handling((1.2, 0.9, 1.0), None, 0.30, 0.25),
    "security": Handling((1.1, 1.0, 1.0), "code-review", 0.25, 0.35, ("software",)),
}


@dataclass(frozen=True)
class Intent:
    """What a message asks for, and how sure that is."""

    name: str
    confidence: float
    reaction: str | None = None
    """The emoji that is answer enough, for a message that only thanks or acknowledges."""
    playbook: str | None = None
    """The playbook to load when none matches the message itself."""

    @property
    def weights(self) -> tuple[float, float, float]:
        """Multipliers for the keyword, vector and graph signals."""
        return HANDLING[self.name].weights

    @property
    def memory_share(self) -> float:
        """The part of the input budget that recalled items may take."""
        return HANDLING[self.name].memory_share

    @property
    def playbook_share(self) -> float:
        """The part of the input budget that playbooks may take."""
        return HANDLING[self.name].playbook_share


def classify(text: str, languages: Languages) -> Intent:
    name, confidence = match_intent(text, languages)
    needs_no_answer = name == "smalltalk" and any(is_thanks(text, language) for language in languages.all)
    handling = HANDLING[name]
    helps = any(is_about(subject, text, languages) for subject in handling.subjects)
    return Intent(name, confidence, ACKNOWLEDGED if needs_no_answer else None, handling.playbook if helps else None)
