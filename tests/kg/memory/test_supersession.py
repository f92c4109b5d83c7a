from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as some

from kg.memory import supersession
from kg.memory.folding import fold
from kg.memory.supersession import superseded_by
from kg.types.audience import OPERATOR
from kg.types.messages import Claim

START = datetime(2026, 3, 2, tzinfo=UTC)
MANNERS = some.fixed_dictionaries(
    {
        "chat_id": some.integers(1, 2),
        "speaker_id": some.integers(1, 2),
        "kind": some.sampled_from(["home", "decision"]),
        "slot": some.sampled_from(["here", "there"]),
        "value": some.sampled_from(["oslo", "rome", "lima"]),
        "negated": some.booleans(),
        "replaces": some.sampled_from([None, "oslo"]),
    }
)


def claim(number, **manner):
    usual = {"chat_id": 1, "speaker_id": 1, "kind": "home", "slot": "home", "negated": False, "replaces": None} | manner
    blank = dict.fromkeys(("outside_id", "speaker", "subject", "text", "chat"), "") | {"due": None, "proposal_id": None}
    when = {"id": number, "message_id": number, "time": START + timedelta(minutes=number)}
    return Claim(**when, **blank, **usual, subject_id=1, subject_key=" 1", by_moderator=usual["speaker_id"] == 2)


@given(some.lists(some.tuples(some.booleans(), MANNERS), max_size=14))
def test_the_marks_are_those_of_comparing_every_pair(story):
    claims = [(goes, claim(number, **manner)) for number, (goes, manner) in enumerate(story)]
    gone, staying = ([one for goes, one in claims if goes == wanted] for wanted in (True, False))
    expected = {}
    for old in staying:
        for new in gone:
            if new.id > old.id and not fold([old, new], ())[0].current:
                expected.setdefault((old.id, new.chat_id, new.speaker_id), new.time)
    assert {(m.message_id, m.chat_id, m.speaker_id): m.time for m in superseded_by(gone, staying)} == expected


def test_two_people_who_restate_one_point_cost_a_few_comparisons_each(monkeypatch):
    folds = []
    monkeypatch.setattr(supersession, "fold", lambda *arguments: folds.append(1) or fold(*arguments))
    claims = [claim(number, speaker_id=1 + number % 2, value=f"town {number}") for number in range(2_000)]
    assert len(superseded_by(claims[::2], claims[1::2])) == 999
    assert len(folds) <= 3_000


async def test_what_a_person_replaced_stays_closed_when_they_are_forgotten_in_batches(talk, monkeypatch):
    monkeypatch.setattr("kg.memory.forgetting.BATCH", 2)
    await talk.hear("Ana: I live in Oslo")
    moves = await talk.hear(*(f"Ana: I live in {town}" for town in ("Rome", "Lima", "Bern", "Graz", "Riga")))
    await talk.memory.forgetting.messages(message.id for message in moves)
    assert [(fact.latest.value, fact.current) for fact in await talk.memory.facts.all(OPERATOR, history=True)] == [
        ("Oslo", False)
    ]
