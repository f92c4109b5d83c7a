"""A document that was read for one question, as the model gets it."""

from kg.language import Languages
from kg.search.bm25 import BM25
from kg.search.text import terms
from kg.types.documents import Content

# The prompt keeps only the start of a long text. So after its first chunks come those that match the question best.
OPENING_CHUNKS, BEST_CHUNKS, MOST_CHUNKS = 2, 4, 300
GAP = "\n\n[…]\n\n"


def best_first(content: Content, question: str, languages: Languages) -> str:
    chunks, language = content.chunks, languages.get(content.language)
    scores = BM25(terms(chunk.text, language) for chunk in chunks).scores(terms(question, language))
    best = [int(at) for at in (-scores).argsort(kind="stable")[:BEST_CHUNKS] if scores[at] > 0]
    numbers = range(len(chunks))
    order = list(dict.fromkeys([*numbers[:OPENING_CHUNKS], *sorted(best), *numbers[:MOST_CHUNKS]]))
    text = f"(Not read: {content.left_out}.)\n\n" if content.left_out else ""
    for last, at in zip([-1, *order], order, strict=False):
        text += GAP * (at != last + 1)
        if (location := chunks[at].location) and (last < 0 or location != chunks[last].location):
            text += f"[{' '.join(location)}]\n"
        text += chunks[at].text
    return text + GAP * (len(order) < len(chunks))
