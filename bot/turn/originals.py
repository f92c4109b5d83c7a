"""Which of all that the model was shown a note or a reminder of its wording was made from."""

from collections.abc import Iterable, Sequence

from bot.turn.context import Answer, Question
from kg.language import Languages
from kg.search.text import terms
from kg.store.messages.copies import document_key, post_key
from kg.store.store import Store
from kg.types.audience import OPERATOR
from kg.types.messages import Source


async def originals_of(store: Store, languages: Languages, text: str, question: Question, answer: Answer) -> list[str]:
    """The question, what the reply cites, and whatever gave the text a word that the asker did not.

    Not everything in the prompt, or a deletion among a hundred unrelated messages would take someone's reminder.
    """

    def words(said: str) -> set[str]:
        return set(terms(said, languages.guess(text) or languages.all[0]))

    borrowed = words(text) - words(question.text)
    sources = await _in_steps(store, answer.sources)
    cited = {(source.kind, source.id) for source in answer.sources if source.cited}
    shown = await store.messages.by_id(OPERATOR, _ids(sources, "message"))
    used = [m for m in shown.values() if ("message", m.id) in cited or borrowed & words(m.text)]
    documents = {
        entry.item.source.id
        for entry in answer.recalled
        if entry.item.source.kind == "document" and (entry.cited or borrowed & words(entry.item.text))
    }
    posts = {post_key(message.chat_id, message.outside_id) for message in (*question.messages, *used)}
    return sorted(posts | {document_key(document) for document in documents if document})


async def _in_steps(store: Store, sources: Sequence[Source]) -> list[Source]:
    """With what Kith's own earlier writings among them were made from."""
    found, opened = list(sources), set[int]()
    while writings := _ids(found, "writing") - opened:
        opened |= writings
        found += await store.writings.sources_of(writings)
    return found


def _ids(sources: Iterable[Source], kind: str) -> set[int]:
    return {source.id for source in sources if source.kind == kind and source.id}
