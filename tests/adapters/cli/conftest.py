import json

import pytest


@pytest.fixture
def imported(kith, tmp_path, monkeypatch):
    """A team of three, a group of two, and Ana's direct chat."""
    monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", "[]")
    said = [
        ("team", "Ana", "I work at Tallow Press"),
        ("team", "Ben", "We decided to use Postgres for billing."),
        ("team", "Cy", "My dentist is Ilse Varga"),
        ("leads", "Ben", "The budget is frozen until Walpurgis."),
        ("leads", "Cy", "Understood."),
        ("ana", "Ana", "I live in Ghent"),
        ("team", "Ana", "I work at Fernway Labs now"),
    ]
    lines = [
        {
            "id": f"m{n}",
            "chat": chat,
            "speaker": who,
            "time": f"2026-03-0{n}T09:00:00Z",
            "text": text,
            "direct": chat == "ana",
        }
        for n, (chat, who, text) in enumerate(said, 1)
    ]
    transcript = tmp_path / "said.jsonl"
    transcript.write_text("\n".join(map(json.dumps, lines)))
    assert kith("import", transcript).status == 0
    return transcript
