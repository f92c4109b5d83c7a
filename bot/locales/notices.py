"""What Kith says in its own words. Each YAML file here maps a notice's name to its Markdown in every language."""

from pathlib import Path

import yaml

from bot.markdown import Markdown, escaped

FALLBACK = "en"


class Notices:
    def __init__(self, name: str) -> None:
        self._name = name
        self.texts: dict[str, dict[str, str]] = {}
        for file in sorted(Path(__file__).parent.glob("*.yaml")):
            self.texts |= yaml.load(file.read_text("utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))

    @property
    def languages(self) -> list[str]:
        return sorted({language for texts in self.texts.values() for language in texts})

    def say(self, language: str, notice: str, /, **values: object) -> Markdown:
        """Values are escaped unless they are `Markdown`.

        Every notice may use `{kith}`, the bot's name, and `{at}`, which goes before a command: `Kith.say` fills it in
        a group, where a command is heard only with a mention.
        """
        texts = self.texts[notice]
        filled = {key: escaped(value) for key, value in {"kith": self._name, "at": "", **values}.items()}
        return Markdown(texts.get(language, texts[FALLBACK]).strip().format_map(filled))
