import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.playbooks import FILES, outcomes
from bot.playbooks import Playbooks
from bot.turn.intent import HANDLING, classify
from kg.language import load_languages
from kg.tokens import count_tokens

DEPLOY = """---
category: Ops
summary: How the café releases software.
keywords: [canary, feature flag]
---
# Shipping safely

Never on a Friday.
"""


@pytest.fixture(scope="module")
def shipped():
    return Playbooks(None)


@pytest.fixture
def own(tmp_path):
    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return Playbooks(tmp_path, check_seconds=0)

    return write


def chosen(library, text, default=None, tokens=20_000, **options):
    selection = library.select(text, default=default, tokens=tokens, **options)
    return [one.name for one in selection.full], [one.name for one in selection.summaries]


def test_the_shipped_set_is_sound_and_has_every_intents_default(shipped):
    assert (len(shipped.all()), shipped.problems) == (13, ())
    assert all(2000 < len(one.body.encode()) < 5000 and one.summary and one.keywords for one in shipped.all())
    assert all(shipped.get(handling.playbook) for handling in HANDLING.values() if handling.playbook)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("I've been debugging this for hours", "debugging"),
        ("Could you review my PR?", "code-review"),
        ("PROD IS DOWN", "incident-handling"),
        ("what are the trade-offs of moving to Postgres", "weighing-a-decision"),
        ("help us plan the office move", "planning"),
        ("turn this into meeting notes", "meeting-notes"),
        ("please proofread this", "writing"),
        ("why does prompt caching never hit?", "prompt-cost"),
        ("which embedding models suit German?", "retrieval-and-embeddings"),
        ("how large should the thinking budget be", "extended-thinking"),
        ("we are building an agent for support", "agent-design"),
        ("sketch an ontology for our services", "knowledge-graph-design"),
        ("port this call from Claude to Gemini", "claude-gemini-translation"),
    ],
)
def test_a_question_loads_its_playbook_and_no_other(shipped, text, name):
    assert chosen(shipped, text) == ([name], [])


@pytest.mark.parametrize(
    "text",
    [
        "what's the plan for lunch?",
        "when is the next meeting?",
        "what did we decide about the storage in the garage?",
        "who is writing the review of the film?",
        "I'm thinking of calling the estate agent about the cost",
        "can you retrieve the link and embed it?",
        "in other words, what's the door code?",
        "",
    ],
)
def test_everyday_talk_loads_nothing(shipped, text):
    assert chosen(shipped, text) == ([], [])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("where should we get lunch", []),
        ("the kettle is broken", []),
        ("should we move to Kubernetes", ["weighing-a-decision"]),
        ("translate this Claude code to Gemini", ["claude-gemini-translation"]),
    ],
)
def test_an_intent_loads_its_playbook_only_for_a_subject_that_it_helps_with(shipped, text, names):
    selection = shipped.select(text, default=classify(text, load_languages()).playbook, tokens=100_000)
    assert [playbook.name for playbook in (*selection.full, *selection.summaries)] == names


def test_labelled_messages_mostly_get_their_playbook_and_seldom_a_needless_one():
    counts = Counter(outcome for outcome, _, _ in outcomes(FILES[-1]))
    assert counts["loaded needlessly"] + counts["another loaded"] <= 3
    assert counts["loaded rightly"] >= 35


def test_under_one_in_a_hundred_everyday_messages_loads_anything(shipped, data):
    lines = (data / "locomo-dev/messages.jsonl").read_text().splitlines()
    assert sum(any(chosen(shipped, json.loads(line)["text"])) for line in lines) < len(lines) / 100


def test_topics_keywords_title_and_summary_add_up(own):
    library = own({"deploy.md": DEPLOY})
    texts = ["deploying", "two canaries", "shipping", "cafe", "redeploy", "deploy a canary, shipping to the café"]
    scores = [sum(one.score for one in library.relevant(text) if one.playbook.name == "deploy") for text in texts]
    assert scores == [2.0, 1.0, 0.5, 0.3, 0, 3.8]
    assert chosen(library, "a canary") == ([], ["deploy"])


def test_three_load_in_full_and_eight_as_summaries(own):
    library = own({f"book{number:02}.md": "Keywords: zebra, stripes\n\nText." for number in range(14)})
    assert list(map(len, chosen(library, "zebra stripes"))) == [3, 8]


def test_the_default_is_a_name_or_a_category_and_gives_way_to_a_match(shipped):
    assert chosen(shipped, "hm", "planning") == (["planning"], [])
    assert chosen(shipped, "hm", "engineering") == (["code-review"], [])
    assert chosen(shipped, "a segfault", "planning", pinned=["Writing", "gone"]) == (["writing", "debugging"], [])


@given(st.integers(-10, 4000))
def test_a_selection_fits_its_budget(shipped, tokens):
    selection = shipped.select("debug the outage, proofread the ontology", default=None, tokens=tokens)
    texts = [one.title + one.body for one in selection.full] + [one.title + one.summary for one in selection.summaries]
    assert sum(map(count_tokens, texts)) <= max(tokens, 0)
    assert texts or tokens < 100


def test_a_long_playbook_is_cut_to_15_kb_or_to_the_budget(own):
    library = own({"tome.md": "é long line\n" * 5000})
    for tokens, size in [(50_000, 15_000), (1000, 3000)]:
        [tome] = library.select("the tome", default=None, tokens=tokens).full
        assert size - 100 < len(tome.body.encode()) <= size


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "  \n", "\xa0\n"])
def test_files_work_as_people_save_them(own, encoding, end):
    book = own({"Deploy.MD": ("\n" + DEPLOY).replace("\n", end).encode(encoding)}).get("deploy")
    assert (book.title, book.category, book.summary) == ("Shipping safely", "ops", "How the café releases software.")
    assert book.keywords == ("canary", "feature flag")


def test_plain_files_and_skill_folders_need_no_special_form(own):
    library = own(
        {
            "OPS-backups.pb": "# Backups\n\n**Keywords**: restore; snapshot\n\nTest every\nrestore.\n\nMore.",
            "people/leave/SKILL.md": "---\ndescription: Use when: it's about\n  parental leave #1\n---\n## Steps\nAsk.",
            "people/leave/examples/one.md": "Part of the skill.",
            "README.md": "About this folder.",
            ".git/notes.md": "Hidden.",
        }
    )
    backups, leave = library.get("ops-backups"), library.get("leave")
    assert (len(library.all()), library.problems) == (15, ())
    assert (backups.category, backups.summary, backups.keywords) == (
        "ops",
        "Test every restore.",
        ("restore", "snapshot"),
    )
    assert (leave.category, leave.title, leave.summary) == ("people", "Leave", "Use when: it's about parental leave #1")


def test_a_skill_loads_although_a_key_that_kith_does_not_use_is_no_yaml(own):
    front = "name: triage\nargument-hint: [ticket] [priority]\ndescription: Sort a ticket.\nkeywords: [queue, sla]"
    library = own({"triage/SKILL.md": f"---\n{front}\n---\nRead it first."})
    skill = library.get("triage")
    assert (library.problems, skill.summary, skill.keywords) == ((), "Sort a ticket.", ("queue", "sla"))


def test_a_fault_between_two_fields_is_named_by_its_own_line(own):
    [problem] = own({"triage/SKILL.md": "---\nname: triage\nkeywords: [queue] [sla]\n---\nRead it."}).problems
    assert "line 3" in problem


def test_published_skills_are_found_by_their_descriptions(data):
    library = Playbooks(data / "skills")
    assert (len(library.all()), library.problems) == (16, ())
    assert chosen(library, "I need a status report for leadership")[0] == ["internal-comms"]
    assert chosen(library, "use our brand colors on this slide")[0] == ["brand-guidelines"]


def test_the_operator_wins_by_name_for_playbooks_and_topics(own):
    library = own({"debugging.md": "Ask Ana.", "topics.yaml": "writing: [Korrektur lesen, 校正]\nplanning: []"})
    assert library.select("a segfault", default=None, tokens=999).full[0].body == "Ask Ana."
    assert chosen(library, "bitte Korrektur lesen") == chosen(library, "これを校正して") == (["writing"], [])
    assert chosen(library, "proofread") == chosen(library, "help us plan") == ([], [])


def test_changes_are_picked_up_but_not_looked_for_at_every_call(own, tmp_path):
    library, slow = own({}), Playbooks(tmp_path, check_seconds=3600)
    for text in ("First.", "The second."):
        (tmp_path / "new.md").write_text(text)
        assert (library.get("new").body, slow.get("new")) == (text, None)
    (tmp_path / "new.md").unlink()
    assert library.get("new") is None


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("bad.md", "---\nname: x\nkeywords: [a, b\n---\nText", "bad.md, line 3: not valid YAML"),
        ("bad.md", "\n---\nname: x\nText", "bad.md, line 2: the front matter that starts here has no closing"),
        ("bad.md", "---\n- a\n---\nText", "bad.md, line 2: expected lines"),
        ("bad.md", "---\nname: x\ny: \x07\n---\nText", "bad.md, line 3: a control character"),
        ("bad.md", "---\nx: " + "[" * 1500 + "\n---\nText", "bad.md, line 2: the YAML is nested"),
        ("bad.pb", b"A first line of text\nand a second\x00\x00", "bad.pb, line 2: binary data"),
        ("bad.md", " \n", "bad.md, line 1: the playbook has no text"),
        ("bad.md", "x" * 1_000_001, "bad.md: larger than"),
        ("second.md", "---\nname: Deploy\n---\nText", "second.md: the name deploy is taken"),
        ("topics.yaml", "deploy: [ship]\ndeplyo: [x]", "topics.yaml, line 2: no playbook is called deplyo"),
        ("topics.yaml", "\ndeploy: {a: b}", "topics.yaml, line 2: deploy must be followed by a list"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_file_is_named_once_and_the_rest_keep_working(own, caplog, name, content, said):
    library = own({"deploy.md": DEPLOY, name: content})
    [problem] = library.problems
    assert said in problem
    assert library.get("deploy").title == "Shipping safely"
    assert caplog.text.count(said) == 1


def test_a_folder_may_be_missing_and_broken_links_are_named(tmp_path):
    assert Playbooks(tmp_path / "later").problems == ()
    (tmp_path / "gone.md").symlink_to(tmp_path / "nowhere")
    (tmp_path / "loop").symlink_to(tmp_path)
    library = Playbooks(tmp_path)
    assert "gone.md: No such file" in library.problems[0]
    assert len(library.all()) == 13
