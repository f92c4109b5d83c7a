"""Excerpts of conversations, as the model reads them and as people do."""

from collections.abc import Callable, Collection, Iterator, Mapping
from datetime import tzinfo
from itertools import groupby

from bot.markdown import Markdown, escaped, link
from bot.turn.citations import NAME_LENGTH, Citations, Evidence, label_of, quoted, speaker_of, stamp
from kg.documents.snippets import snippet
from kg.memory.evidence import Excerpt, Gathered, Quotation
from kg.memory.evidence.excerpts import NAMED_REACTORS
from kg.text import one_line
from kg.tokens import count_tokens
from kg.types.messages import Source

GAP, IN_THREAD = "…", "↳"
# Packing goes by estimate. If the text comes out too long, it is packed again with this much less than would do.
MARGIN = 0.95


def show_excerpts(gathered: Gathered, here: int | None, citations: Citations, tokens: int | None = None) -> str:
    """In order of time, and numbered from the best. With `tokens`, only what gains most in so many."""
    expected, text = dict[int, int](), ""
    if tokens is not None:
        gathered, expected, text = _fitted(gathered, here, tokens, len(citations) + 1)
    numbers = {each.message.id: citations.number(_item(each, gathered.zone)) for each in gathered.quotations}
    return text if text and numbers == expected else _text(gathered, here, numbers)


def _item(quotation: Quotation, zone: tzinfo) -> Evidence:
    """It has no heading of its own, since its excerpt has one."""
    message = quotation.message
    drawn_on = [part.source for part in quotation.past] + [i for lead in quotation.leads for i in lead.sources]
    also_from = tuple(Source("message", source) for source in drawn_on)
    return Evidence(
        Source("message", message.id), "", message.text, label_of(message, zone), message.link, also_from, message
    )


def excerpts_for_people(
    gathered: Gathered, length: int, say: Callable[..., Markdown], cited: Collection[int] = (), question: str = ""
) -> Markdown:
    """The latest first, since that is likeliest to hold. Of a long message, the part that bears on the question."""

    def line(quotation: Quotation) -> str:
        item = _item(quotation, gathered.zone)
        past = "".join(f" {say('past_part', text=one_line(part.text, length))}" for part in quotation.past)
        tick = "✔ " * (quotation.message.id in cited)
        text = snippet(item.text, question, length) if len(item.text) > length else item.text
        return f"- {tick}{escaped(text, length)} ({link(item.label, item.link)}){past}"

    latest_first = sorted(gathered.excerpts, key=lambda each: each.quotations[-1].message.time, reverse=True)
    blocks = []
    for (_, chat), excerpts in groupby(latest_first, lambda each: (each.first.chat_id, each.first.chat)):
        lines = (line(quotation) for excerpt in excerpts for quotation in excerpt.quotations)
        blocks.append("\n".join([f"**{escaped(chat, NAME_LENGTH)}**", *lines]))
    return Markdown("\n\n".join(blocks))


def _fitted(
    gathered: Gathered, here: int | None, tokens: int, first_number: int
) -> tuple[Gathered, dict[int, int], str]:
    """What fits, with its numbers and its text if none of it has been shown before."""
    allowed = tokens
    if any(len(quotation.text) > tokens for quotation in gathered.quotations):
        gathered = gathered.within(allowed)
    while True:
        numbers = {each.message.id: number for number, each in enumerate(gathered.quotations, first_number)}
        text = _text(gathered, here, numbers)
        if (size := count_tokens(text)) <= tokens or not gathered.quotations:
            return gathered, numbers, text
        allowed = int(min(allowed, sum(each.tokens for each in gathered.quotations)) * tokens / size * MARGIN)
        gathered = gathered.within(allowed)


def _text(gathered: Gathered, here: int | None, numbers: Mapping[int, int]) -> str:
    known = {(each.message.chat_id, each.message.outside_id): numbers[each.message.id] for each in gathered.quotations}
    lines = [line for excerpt in gathered.excerpts for line in _lines(excerpt, gathered.zone, here, known)]
    return "\n".join([*_extent(gathered), *lines] if gathered.quotations else _extent(gathered))


def _extent(gathered: Gathered) -> list[str]:
    """What was read only in part is not passed off as read."""
    if not (to_read := gathered.read_through):
        return []
    start, end = (time and stamp(time, gathered.zone) for time in (to_read.start, to_read.end))
    period = f" from {start} until {end}" if start else ""
    shown = "all" if gathered.read == to_read.total else f"only {gathered.read} of the"
    what = f"{shown} {to_read.total} messages are shown" if to_read.total else "there is no message"
    return [f"Of the chats and people asked about{period}, {what}."]


def _lines(excerpt: Excerpt, zone: tzinfo, here: int | None, numbers: Mapping[tuple[int, str], int]) -> Iterator[str]:
    first = excerpt.first
    where = "Here" if first.chat_id == here else f"In {one_line(first.chat, NAME_LENGTH)}"
    if first.thread:
        root = numbers.get((first.chat_id, first.thread))
        where += f", thread of [{root}]" if root else ", in a thread"
    yield f"{where}, {stamp(first.time, zone)}:"
    for gap, quotation in excerpt.with_gaps():
        message = quotation.message
        mark = IN_THREAD if message.thread != first.thread else ""
        if gap:
            yield mark + GAP
        answered = message.reply_to != message.thread and numbers.get((message.chat_id, message.reply_to or ""))
        speaker = speaker_of(message) + (f" to [{answered}]" if answered else "")
        yield f"{mark}[{numbers[message.chat_id, message.outside_id]}] {speaker} {quoted(quotation.text)}"
        if quotation.has_remarks:
            yield from _remarks(quotation, zone)


def _remarks(quotation: Quotation, zone: tzinfo) -> Iterator[str]:
    for emoji, names in quotation.reactions.items():
        others = f" and {len(names) - NAMED_REACTORS} more" if len(names) > NAMED_REACTORS else ""
        yield f"  {emoji} from {', '.join(one_line(name, NAME_LENGTH) for name in names[:NAMED_REACTORS])}{others}"
    for part in quotation.past:
        yield f"  PAST since {part.until.astimezone(zone):%Y-%m-%d}, this part only {quoted(one_line(part.text))}"
    for lead in quotation.leads:
        yield f"  Note {quoted(one_line(lead.note))}"
