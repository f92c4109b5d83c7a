import pytest

from kg.documents.snippets import snippet

FILLER = "The hall is swept on the first day of the week. " * 10


def test_a_short_text_is_whole_and_loses_its_markup():
    text = "## Costs\n\n| Item | |\n|---|---|\n| Oil \\| gas | 8 |\n| Tea | |\n"
    assert snippet(text, "tea?", 100) == "Costs: Item: Oil | gas, 8; Item: Tea;"


def test_a_row_is_shown_with_the_names_of_its_columns():
    rows = "".join(f"| {'Minibus' if n == 30 else 'Thing'} | {n} |\n" for n in range(40))
    shown = snippet(f"| Item | Cost |\n|---|---|\n{rows}", "what did the minibus cost", 60)
    assert shown.startswith("… Item: Minibus, Cost: 30;") and len(shown) <= 60


@pytest.mark.parametrize(
    ("text", "question", "seen"),
    [
        (f"{FILLER}\n\n4. Notice is three months. {FILLER}", "whats the notice period", "… 4. Notice is three months."),
        ("so anyway " * 40 + "gate code 4471", "gate code?", "gate code 4471"),
        ("今天天气很好。" * 30 + "押金是三千元。", "押金多少", "押金是三千元"),
        (FILLER, "", "The hall"),
        ("x" * 500, "y", "xxx"),
    ],
)
def test_a_long_text_opens_at_what_was_asked(text, question, seen):
    assert seen in (shown := snippet(text, question, 100)) and len(shown) <= 100
