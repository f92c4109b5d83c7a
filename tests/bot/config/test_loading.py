import re
from pathlib import Path

import pytest

from adapters.cli.platforms import SPECS
from bot.config.loading import load_instance
from bot.config.schema import Config
from kg.errors import InputError
from kg.types.identity import Place
from kg.types.messages import Chat

SHIPPED = Path(__file__).parents[3] / "config.yaml"


@pytest.fixture
def read(tmp_path):
    def read(text="", encoding="utf-8", **environment):
        (tmp_path / "config.yaml").write_text(text, encoding)
        return load_instance(tmp_path / "config.yaml", {"KITH_HOME": str(tmp_path / "home"), **environment}, SPECS)

    return read


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("name: K\nacess:\n  people: []", r"line 2: unknown key `acess`. Did you mean `access`\?"),
        ("alowed_users: [1]", r"line 1: unknown key `alowed_users`. Did you mean `\w+`\?"),
        ("access:\n  owners: []\n  peple: []", r"line 3: unknown key `access.peple`. Did you mean `people`\?"),
        ("access:\n  peple:", r"line 2: unknown key `access.peple`"),
        ("timezone: UTC", r"Did you mean `defaults.timezone`\?"),
        ("chats:\n  team:\n    lisen: all", r"line 3: unknown key `chats.team.lisen`. Did you mean `listen`\?"),
        ("models:\n  providers:\n    - kind: claude\n      modle: x", r"line 4: .*Did you mean `model`\?"),
        ("name: K\naccess: [\n", r"line 3: not valid YAML"),
        ("access:\n\towners: []", r"line 2: not valid YAML: indent with spaces"),
        ("defaults:\n  language: German", r"line 2: .*such as en or de"),
        ("name: A\nname: B", r"line 2: `name` is set twice"),
        ("defaults:\n  timezone: Europe/Berln", r"line 2: .*did you mean Europe/Berlin\?"),
        ("access:\n  owners: [12345]", r"line 2: .*such as telegram:12345"),
        ("access:\n  owners: telegram:1", r"line 2: .*should be a list"),
        ("- just\n- a list", r"line 1: the config must be keys"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(read, text, said):
    with pytest.raises(InputError, match=rf"config\.yaml.*{said}"):
        read(text)


@pytest.mark.parametrize("text", ["defaults:\n  language: DE", "defaults:\n\xa0\xa0language:\xa0de-AT"])
def test_a_config_as_people_type_and_paste_it(read, text):
    assert read(text).config.defaults.language == "de"


def test_a_mistake_stops_the_command_with_one_line(kith, tmp_path):
    (tmp_path / "wrong.yaml").write_text("acess: {}")
    finished = kith("run", "--config", tmp_path / "wrong.yaml")
    assert (finished.status, finished.out, finished.err.count("\n")) == (2, "", 1)
    assert "no config file" in kith("--config", tmp_path / "absent.yaml", "sessions").err


def test_the_shipped_config_shows_the_defaults_and_every_section(read):
    schema = Config.with_platforms(SPECS)
    assert read(SHIPPED.read_text()).config.model_dump() == schema().model_dump()
    assert not [
        key for key in schema.model_fields if not re.search(rf"^(# )?{key}:", SHIPPED.read_text(), re.MULTILINE)
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_config_is_read_however_it_was_saved(read, encoding):
    assert read("name: Zoë\r\naccess:\r\n", encoding).config.name == "Zoë"


def test_the_environment_wins_over_the_file_and_over_dotenv(read, tmp_path):
    (tmp_path / ".env").write_text("GEMINI_API_KEY=from-file\nANTHROPIC_API_KEY='a$b'\nKITH_RECALL__RESULTS=7")
    instance = read(
        "recall:\n  fusion: weighted",
        KITH_RECALL__FUSION="rrf",
        KITH_EMBEDDINGS__MODELS="[]",
        KITH_PORT="tcp://set-by-kubernetes",
        GEMINI_API_KEY="from-environment\n",
    )
    assert (instance.config.recall.fusion, instance.config.recall.results, instance.config.embeddings.models) == (
        "rrf",
        7,
        (),
    )
    assert (instance.secrets["GEMINI_API_KEY"], instance.secrets["ANTHROPIC_API_KEY"]) == ("from-environment", "a$b")


@pytest.mark.parametrize(("name", "value"), [("KITH_RECALL__FUSON", "rrf"), ("KITH_ACCESS__OWNERS", "[telegram:1]")])
def test_a_wrong_variable_is_named(read, name, value):
    with pytest.raises(InputError, match=f"^{name}: "):
        read(**{name: value})


def test_settings_go_from_defaults_over_space_and_chat_to_commands_and_never_by_a_live_chats_name(read):
    config = read(
        "defaults: {language: de}\n"
        "chats: {'slack:T1': {persona: space, answer: false}, 'slack:C1': {persona: chat}, team: {retention_days: 1}}"
    ).config
    settings = config.of(Chat(1, Place("slack", "C1", name="team", space="T1"), {"answer": True}))
    assert (settings.language, settings.persona, settings.answer, settings.retention_days) == ("de", "chat", True, None)
    assert config.of(Chat(2, Place("transcript", "team", name="team"))).retention_days == 1


@pytest.mark.parametrize(("platform", "graphs"), [("transcript", ("hr",)), ("terminal", ("hr",)), ("matrix", ())])
def test_only_transcripts_and_the_terminal_get_graphs_by_their_name(read, platform, graphs):
    config = read("graphs: {hr: hr.json}\nchats: {team: {graphs: [hr]}}").config
    assert config.of(Chat(1, Place(platform, "1", name="team"))).graphs == graphs
