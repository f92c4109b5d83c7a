"""The words that commands take, from every language's `words.yaml`. Each is understood in every chat."""

import re
from functools import cache
from pathlib import Path

from kg.language.files import any_of, read_yaml

FOLDER = Path(__file__).parent
WORDS_FILE = "words.yaml"


@cache
def words(name: str) -> str:
    """A pattern for all that the languages list under that name."""
    return any_of(name, "words", FOLDER)


def means(name: str, text: str) -> bool:
    return re.fullmatch(words(name), text, re.IGNORECASE) is not None


def without_closing(text: str) -> str:
    """Without a "please" and the marks that end a sentence or, in Spanish, open it. French has a space before them."""
    closing = rf"(?:(?:,? |，){words('please')})? ?[.!?。！？]{{0,5}}$"
    return re.sub(closing, "", text.lstrip("¿¡"), count=1, flags=re.IGNORECASE)


def wordings(command: str) -> dict[str, str]:
    """By language, a pattern for the other ways to say a command. `<name>` in one stands for `words(name)`."""
    return {
        file.parent.name: re.sub(r"<([a-z_]+)>", lambda name: words(name[1]), f"(?:{'|'.join(listed)})")
        for file in sorted(FOLDER.glob(f"*/{WORDS_FILE}"))
        if (listed := read_yaml(file).get("wordings", {}).get(command))
    }
