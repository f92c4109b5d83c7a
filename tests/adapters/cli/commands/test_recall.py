import json

import pytest

LINES = [
    ("team", "Ana", "I work at Tallow Press"),
    ("team", "Ben", "The spare key is in locker \x1b[31mZK7731"),
    ("team", "Ana", "I work at Fernway Labs now"),
    ("board", "Cy", "The key account is leaving"),
]


@pytest.fixture(autouse=True)
def imported(own_environment, kith, tmp_path, monkeypatch):
    monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", "[]")
    said = [
        {"id": f"m{day}", "chat": chat, "speaker": speaker, "time": f"2026-01-0{day}T09:00:00+00:00", "text": text}
        for day, (chat, speaker, text) in enumerate(LINES, 1)
    ]
    (tmp_path / "chat.jsonl").write_text("\n".join(map(json.dumps, said)))
    assert kith("import", tmp_path / "chat.jsonl").status == 0


def ids(answer):
    return [result["id"] for result in answer["results"]]


def test_json_gives_each_message_under_its_imported_id(kith):
    answer = kith("recall", "spare", "key", "-k", 1, "--json").json
    [result] = answer["results"]
    assert answer["ms"] > 0 < result.pop("score")
    assert result == {
        "kind": "message",
        "id": "m2",
        "chat": "team",
        "speaker": "Ben",
        "time": "2026-01-02T09:00:00+00:00",
        "text": LINES[1][2],
        "relevant": True,
        "past": False,
        "link": None,
    }


def test_a_chat_or_a_person_sees_only_their_own(kith):
    assert set(ids(kith("recall", "key", "--json").json)) >= {"m2", "m4"}
    assert ids(kith("recall", "key", "--chat", "board", "--json").json) == ["m4"]
    assert "m4" not in ids(kith("recall", "key", "--as", "Ana", "--json").json)


def test_facts_come_when_asked_for_with_the_current_one_first(kith):
    results = kith("recall", "where do I work", "--chat", "team", "--as", "Ana", "--kind", "fact", "--json").json
    assert [(r["kind"], r["text"], r["past"]) for r in results["results"]] == [
        ("fact", "Ana works at Fernway Labs", False),
        ("fact", "Ana works at Tallow Press", True),
    ]


def test_explain_shows_each_signal(kith):
    [result] = kith("recall", "spare key", "-k", 1, "--explain", "--json").json["results"]
    assert sum(result["signals"].values()) == pytest.approx(result["score"], abs=0.01)
    assert list(result["groups"]) == ["keyword", "vector", "graph", "context"]
    assert "words +" in kith("recall", "spare key", "--explain").out


def test_the_table_marks_the_past_keeps_text_harmless_and_shows_no_noise(kith):
    assert "(past) I work at Tallow Press" in kith("recall", "work").out
    assert "\ufffd[31mZK7731" in kith("recall", "locker").out
    nothing = kith("recall", "Did Ana see the opera?")
    assert (nothing.status, nothing.out, nothing.err) == (0, "", "Nothing relevant was found.\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_batch_gives_one_line_for_each_question(kith, tmp_path, encoding):
    lines = ['{"chat": "board", "question": "key", "evidence": []}', "", '{"question": ""}', '{"question": "locker"}']
    (tmp_path / "questions").write_text("\r\n".join(lines), encoding)
    finished = kith("recall", "--batch", tmp_path / "questions", "-k", 1, "--json")
    assert [ids(json.loads(line)) for line in finished.out.splitlines()] == [["m4"], [], ["m2"]]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("key?", "not JSON"),
        ("[]", '"question"'),
        ('{"question": 3}', '"question"'),
        ('{"chat": "x", "question": "a"}', "'x'"),
    ],
)
def test_a_bad_batch_line_is_named_before_anything_is_printed(kith, tmp_path, line, cause):
    (tmp_path / "questions").write_text(f'{{"question": "key"}}\n{line}\n')
    finished = kith("recall", "--batch", tmp_path / "questions", "--json")
    assert (finished.status, finished.out) == (2, "")
    assert "questions, line 2" in finished.err
    assert cause in finished.err


@pytest.mark.parametrize("arguments", [[], ["key", "--batch", "x"], ["key", "-k", 0], ["key", "--kind", "x"]])
def test_wrong_usage_gets_one_line(kith, arguments):
    finished = kith("recall", *arguments)
    assert (finished.status, finished.err.count("\n")) == (2, 1)


def test_recall_on_real_conversations_stays_high_without_an_embedder(kith, data, tmp_path):
    folder = data / "locomo-dev"
    questions = (folder / "questions.jsonl").read_text().splitlines()[::3]
    (tmp_path / "questions").write_text("\n".join(questions))
    assert kith("import", folder / "messages.jsonl").status == 0
    answers = kith("recall", "--batch", tmp_path / "questions", "--json").out.splitlines()
    evidence = [set(json.loads(line)["evidence"]) for line in questions]
    shares = [len(wanted & set(ids(json.loads(a)))) / len(wanted) for wanted, a in zip(evidence, answers, strict=True)]
    assert sum(shares) / len(shares) >= 0.78
