"""What the text of a correction states, read in the light of the statement that it corrects."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kg.language.text import normalise
from kg.memory.derivation import NOTE_LENGTH
from kg.text import one_line
from kg.types.extraction import Statement
from kg.types.messages import Claim


@dataclass(frozen=True, slots=True)
class Reworded:
    """One statement of a correction."""

    statement: Statement
    same_subject: bool = False
    """It is about whatever the old one was about, and names no subject that could be looked up."""
    own_slot: str | None = None
    """Set if its slot is the old statement's, whose words may have to be forgotten while the correction stays."""


def reword(old: Claim, text: str, found: Sequence[Statement]) -> list[Reworded]:
    """`found` is what the patterns read in the text. Where they read nothing, the fact keeps its kind and its point."""
    if old.kind == "decision":
        if decided := [statement for statement in found if statement.kind == "decision"]:
            first, *rest = decided
            return [Reworded(first) if _names_its_topic(first, text) else _on_the_point_of(old, first)] + [
                Reworded(statement) for statement in rest
            ]
    elif stated := [statement for statement in found if statement.kind != "note"]:
        return [Reworded(statement) for statement in stated]
    line = one_line(text, NOTE_LENGTH)
    edited = _edited_value(old, line)
    value, negated = edited or line, bool(edited) and old.negated
    statement = Statement(old.kind, None, f"{old.kind}:{normalise(value)}", value, line, negated, old.due)
    if old.subject_id is None and old.kind != "decision" and normalise(old.subject) not in normalise(line):
        return [Reworded(replace(statement, kind="note", slot=f"note:{normalise(line)}", due=None))]
    return [_on_the_point_of(old, statement)]


def _on_the_point_of(old: Claim, new: Statement) -> Reworded:
    """A slot that is named after its value, as that of a liking is, moves with the value."""
    family, _, topic = old.slot.partition(":")
    if topic == normalise(old.value):
        return Reworded(replace(new, slot=f"{family}:{new.slot.partition(':')[2]}"), same_subject=True)
    return Reworded(replace(new, slot=old.slot), same_subject=True, own_slot=new.slot if topic else None)


def _names_its_topic(decision: Statement, text: str) -> bool:
    topic = decision.slot.partition(":")[2]
    return topic != normalise(decision.value) and topic in normalise(text)


def _edited_value(old: Claim, text: str) -> str | None:
    """What stands in the value's place, if the fact's own sentence was edited and the rest of it was left."""
    before, value, after = old.text.rpartition(old.value)
    text, after = text.rstrip("."), after.rstrip(".")
    if value and (before or after) and text.startswith(before) and text.endswith(after):
        return text[len(before) : len(text) - len(after)].strip() or None
    return None
