"""Generated chats, as a Telegram export, and questions about them.

Words follow Zipf's law: the everyday words of chat, then the embedder's own English vocabulary, then a long tail of
made-up words that stand for names, jargon and typos. A conversation keeps to a few topic words and a few people.
"""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import accumulate, count, islice, product
from pathlib import Path

EVERYDAY = """the I to a it you and that is of in for we on have this be but not with so do just it's was can if my at
    I'm what are don't think like or get will yeah all no they ok know there me about one now out up as would good then
    how some when from need more should see time that's go thanks work yes really too well did sure also still
    """.split()  # noqa: SIM905
SYLLABLES = ["".join(pair) for pair in product("bdfgklmnprstv", "aeiou")]
OPENINGS = ["what", "how do I", "did you", "can we", "is the", "does anyone", "why", "where is", "when"]
STATEMENTS = {
    "I love {thing}.": 6,
    "I don't like {thing}.": 3,
    "I will send the {thing} by Friday.": 6,
    "We decided to use {name} for the {thing}.": 3,
    "{name} depends on {other}.": 3,
    "I have a {thing}.": 2,
    "I live in {name}.": 0.5,
    "I work at {name}.": 0.5,
}
QUESTIONS = [
    "What did {speaker} say about {words}?",
    "Who mentioned {words}?",
    "When did we talk about {words}?",
    "Does anyone know what happened with the {words}?",
    "What did we decide about {words} in {month}?",
    "{words}",
]
# The shares of messages that are of each kind.
STATING, ASKING, REPLYING, NAMING, LINKING = 0.05, 0.15, 0.15, 0.1, 0.02
ON_TOPIC = 0.12
PEOPLE, MADE_UP_WORDS = 300, 400_000
# The Telegram stand-in hands out these ids, first to the people and then to the groups.
FIRST_ID = 5_000_001
HISTORY = timedelta(days=3 * 365)
CONVERSATION = 30


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    person: int
    time: datetime
    text: str
    reply_to: int | None


class Talk:
    """The same model and seed give the same words."""

    def __init__(self, model: Path, seed: int = 0) -> None:
        tokens = json.loads((model / "tokenizer.json").read_bytes())["model"]["vocab"]
        english = [word for word in tokens if word.isascii() and word.isalpha() and len(word) > 2]
        fixed = random.Random(0)
        made_up = ["".join(fixed.choices(SYLLABLES, k=fixed.randint(3, 4))) for _ in range(MADE_UP_WORDS)]
        self.words = list(dict.fromkeys([*EVERYDAY, *english, *made_up]))
        self.names = [f"{made_up[n].title()} {made_up[-n - 1].title()}" for n in range(PEOPLE)]
        # As in large bodies of English, frequency falls with the rank at first, and more steeply past 3,000 words.
        self._weights = list(accumulate(1 / (n + 2.7) / (1 + n / 3_000) ** 0.8 for n in range(1, len(self.words) + 1)))
        self._chance = random.Random(seed)

    def lines(self, total: int, members: int = PEOPLE) -> Iterator[Line]:
        """One chat's history, which ends about now. A few of its members do most of the talking."""
        chance, numbers = self._chance, count(1)
        people, eagerness = chance.sample(range(PEOPLE), members), [1 / (rank + 5) for rank in range(members)]
        first = datetime.now(UTC) - HISTORY
        while True:
            present, topic = chance.choices(people, eagerness, k=4), [self._content_word() for _ in range(6)]
            for turn in range(1 + int(chance.expovariate(1 / CONVERSATION))):
                if (number := next(numbers)) > total:
                    return
                if turn == 0:
                    start = first + HISTORY * (number / total)
                time = start + turn * min(HISTORY / total / 4, timedelta(seconds=40))
                reply_to = number - chance.randint(1, turn) if turn and chance.random() < REPLYING else None
                yield Line(number, chance.choice(present), time, self._text(topic), reply_to)

    def question(self, line: Line) -> str | None:
        """About two or three of the line's words, rare or not. None if it has too few to ask about."""
        words = sorted({word for word in line.text.lower().split() if word.isalpha()} - {*EVERYDAY, "i"})
        if len(words) < 3:
            return None
        return self._chance.choice(QUESTIONS).format(
            words=" ".join(self._chance.sample(words, self._chance.randint(2, 3))),
            speaker=self.names[line.person].split()[0],
            month=f"{line.time:%B %Y}",
        )

    def _text(self, topic: list[str]) -> str:
        chance = self._chance
        if chance.random() < STATING:
            [form] = chance.choices(list(STATEMENTS), list(STATEMENTS.values()))
            return form.format(thing=chance.choice(topic), name=topic[0].title(), other=self._content_word().title())
        drawn = self._drawn(min(1 + int(chance.lognormvariate(2.1, 0.8)), 200))
        words = [chance.choice(topic) if chance.random() < ON_TOPIC else word for word in drawn]
        for at in range(chance.randint(5, 12), len(words) - 2, 9):
            words[at] += chance.choice(",.")
        if chance.random() < NAMING:
            words.insert(chance.randint(1, len(words)), chance.choice(topic).title())
        if chance.random() < LINKING:
            words.append(f"https://example.org/{topic[0]}/{chance.randrange(10**5)}")
        if chance.random() < ASKING:
            return f"{chance.choice(OPENINGS)} {' '.join(words)}?"
        return " ".join(words) + chance.choice(["", "", "", ".", ".", ".", "!", " 🙂"])

    def _drawn(self, length: int) -> list[str]:
        return self._chance.choices(self.words, cum_weights=self._weights, k=length)

    def _content_word(self) -> str:
        return next(word for _ in count() for word in self._drawn(1) if word not in EVERYDAY)


def chat_name(chat: int) -> str:
    return f"chat-{chat}"


def write_chats(folder: Path, model: Path, messages: int, chats: int, questions: int) -> None:
    """Writes export.json; texts.jsonl, the same messages for the peers; and questions.jsonl."""
    talk, each, asked = Talk(model), messages // chats, []
    with (folder / "export.json").open("w") as export, (folder / "texts.jsonl").open("w") as texts:
        export.write('{"chats": {"list": [')
        for chat in range(chats):
            head = {"name": chat_name(chat), "type": "private_supergroup", "id": FIRST_ID + PEOPLE + chat}
            export.write("," * bool(chat) + json.dumps(head)[:-1] + ', "messages": [')
            for line in talk.lines(each, PEOPLE if chats == 1 else PEOPLE // 10):
                source = {"chat": chat_name(chat), "id": str(line.number)}
                export.write("," * (line.number > 1) + json.dumps(_exported(line, talk), ensure_ascii=False) + "\n")
                texts.write(json.dumps(source | {"speaker": talk.names[line.person], "text": line.text}) + "\n")
                if line.number % max(messages // questions // 2, 1) == 0 and (question := talk.question(line)):
                    asked.append(json.dumps(source | {"question": question, "person": line.person}) + "\n")
            export.write("]}")
        export.write("]}}")
    random.Random(0).shuffle(asked)
    (folder / "questions.jsonl").write_text("".join(asked[:questions]))


def read_lines(path: Path, most: int | None = None) -> Iterator[dict]:
    with path.open() as file:
        yield from map(json.loads, islice(file, most))


def _exported(line: Line, talk: Talk) -> dict:
    return {
        "id": line.number,
        "type": "message",
        "date": f"{line.time:%Y-%m-%dT%H:%M:%S}",
        "date_unixtime": str(int(line.time.timestamp())),
        "from": talk.names[line.person],
        "from_id": f"user{FIRST_ID + line.person}",
        **({"reply_to_message_id": line.reply_to} if line.reply_to else {}),
        "text": line.text,
        "text_entities": [{"type": "plain", "text": line.text}],
    }
