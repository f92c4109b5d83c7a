"""Names that are the same in every language, and that chat writes without a capital."""

from functools import cache
from importlib.resources import files

from kg.text import by_word

# Only names that are no ordinary word as well, which leaves out Go, Rust, Swift, React and Slack.
TECHNOLOGIES = {
    "technology/database": "postgres postgresql mysql mariadb sqlite mongodb mongo redis elasticsearch clickhouse "
    "dynamodb neo4j duckdb memcached bigquery",
    "technology/language": "python javascript typescript golang kotlin php perl haskell scala c++ c# sql html css java",
    "technology/system": "linux ubuntu debian fedora centos freebsd macos ios android kubuntu xubuntu nixos",
    "technology/software": "kubernetes k8s docker nginx terraform ansible jenkins grafana kafka rabbitmq django "
    "fastapi pytorch tensorflow numpy git vim emacs vscode firefox thunderbird libreoffice virtualbox vmware systemd "
    "graphql nodejs webpack npm ffmpeg kde xfce vlc openssl",
    "technology/service": "aws gcp github gitlab jira figma heroku cloudflare vercel datadog youtube whatsapp chatgpt",
}
TECHNOLOGY_TYPES = by_word(TECHNOLOGIES)
# A team takes one of each, so a choice among them has this topic where it names none.
ALTERNATIVES = {
    "database": "postgres postgresql mysql mariadb sqlite mongodb mongo dynamodb",
    "cloud": "aws gcp azure heroku",
    "code hosting": "github gitlab bitbucket",
}
USUAL_TOPICS = by_word(ALTERNATIVES)


def technology(name: str) -> str | None:
    """The type of a well-known technology, with or without a version after it."""
    first, _, rest = name.lower().partition(" ")
    return TECHNOLOGY_TYPES.get(first) if not rest or rest[0].isdigit() else None


@cache
def cities() -> frozenset[str]:
    """Those that a time zone is named for, in lower case."""
    table = files("tzdata").joinpath("zoneinfo", "zone.tab").read_text(encoding="utf-8")
    zones = (line.split("\t")[2] for line in table.splitlines() if not line.startswith("#"))
    return frozenset(zone.rpartition("/")[2].replace("_", " ").lower() for zone in zones)


@cache
def countries() -> frozenset[str]:
    """Their English names in lower case, from the time zone database."""
    table = files("tzdata").joinpath("zoneinfo", "iso3166.tab").read_text(encoding="utf-8")
    names = {line.split("\t")[1].split(" (")[0].lower() for line in table.splitlines() if not line.startswith("#")}
    return frozenset(names - {"chad", "georgia", "jordan", "jersey", "guinea"})  # as often a person or something else
