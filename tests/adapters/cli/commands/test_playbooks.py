def test_the_bare_command_lists(kith):
    assert kith("playbooks").out == kith("playbooks", "list").out
    assert "weighing-a-decision" in kith("playbooks").out
    assert kith("playbooks", "--json").json == kith("playbooks", "list", "--json").json


def test_relevant_shows_the_score_and_what_matched(kith):
    best = kith("playbooks", "relevant", "a segfault again", "--json").json["playbooks"][0]
    assert best == {"name": "debugging", "score": 2.0, "loads": "full", "matched": ["segfault"]}
    assert kith("playbooks", "relevant", "a", "segfault").out.split()[-4:] == ["debugging", "2.0", "full", "segfault"]
    assert kith("playbooks", "relevant", "hello").err == "No playbook matches.\n"


def test_the_operators_folder_is_listed_and_its_bad_file_named(kith, tmp_path, monkeypatch):
    (tmp_path / "deploy.md").write_text("Never on a Friday.")
    (tmp_path / "empty.md").touch()
    monkeypatch.setenv("KITH_PLAYBOOKS__FOLDER", str(tmp_path))
    listed = kith("playbooks", "list")
    assert "Never on a Friday." in listed.out
    assert "empty.md, line 1: the playbook has no text" in listed.err


def test_a_configured_folder_that_is_missing_is_named(kith, tmp_path, monkeypatch):
    monkeypatch.setenv("KITH_PLAYBOOKS__FOLDER", str(tmp_path / "typo"))
    assert "typo, which does not exist" in kith("playbooks").err
