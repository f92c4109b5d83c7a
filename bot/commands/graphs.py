"""Asking a graph directly, and choosing an expert."""

from dataclasses import replace

from bot.access.rules import Rank
from bot.commands.command import ONE_WORD, Command, CommandCall
from bot.events import Reply
from bot.graphs.attached import AttachedGraphs
from bot.graphs.queries import operation_called, run_words, spelled, words_of
from bot.locales.words import means, words
from bot.markdown import Markdown, bullets, escaped
from kg.graphs.core.model import MEMORY
from kg.graphs.operations import OPERATIONS
from kg.graphs.questions import GraphAnswer, ask
from kg.graphs.results import NextStep

LINES = 60
LINE_LENGTH = 300
# "kg to pounds?" is a question for Kith, so without a slash a conversion is left alone.
SPOKEN = rf"(?!{words('not_a_graph_question')}\b).*"


async def kg(call: CommandCall, graphs: AttachedGraphs) -> Reply:
    """`kg [graph] question`, or `kg [graph] operation arguments`."""
    graphs, audience = graphs, await call.audience()
    names = {name.casefold(): name for name in (*await graphs.names(audience), MEMORY)}
    first, rest = _first_word(call.arguments)
    if first.casefold() in ("", "help", "hilfe") and not rest:
        return call.say("graphs", graphs=", ".join(names.values()), operations=", ".join(OPERATIONS))
    name = names.get(first.casefold().removesuffix(":"))
    text = (rest or "status") if name else call.arguments
    index, (word, arguments) = await graphs.choose(audience, name, text), _first_word(text)
    if (operation := operation_called(word)) and not text.endswith("?"):
        answer = await graphs.run(run_words, index, operation, words_of(arguments))
    else:
        answer = await graphs.run(ask, index, text)
    return Reply(_as_markdown(call, answer, name))


def _first_word(text: str) -> tuple[str, str]:
    first, rest = [*text.split(maxsplit=1), "", ""][:2]
    return first, rest


def _as_markdown(call: CommandCall, answer: GraphAnswer, graph: str | None) -> Markdown:
    """The outline as nested lists, in which a graph's text stays text."""

    def typed(step: NextStep) -> str:
        return " ".join(filter(None, ("kg", graph, spelled(step))))

    summary, *outline = replace(answer.result, next_steps=()).to_text().split("\n")
    lines, indents = [], list[int]()
    for line in outline[:LINES]:
        indent = len(line) - len(line.lstrip())
        indents = [*(outer for outer in indents if outer < indent), indent]
        lines.append(f"{'  ' * (len(indents) - 1)}- {escaped(line.lstrip().removeprefix('- '), LINE_LENGTH)}")
    parts = [escaped(summary, LINE_LENGTH), "\n".join(lines)]
    if outline[LINES:]:
        parts.append(call.text("graph_cut", count=len(outline) - LINES))
    if steps := answer.result.next_steps:
        parts.append(call.text("graph_next", steps=bullets(map(typed, steps))))
    return Markdown("\n\n".join(filter(None, parts)))


async def names_an_expert(call: CommandCall) -> bool:
    offered = map(str.casefold, call.config.experts_for(call.chat))
    return means("default", call.arguments) or call.arguments.casefold() in offered


async def expert(call: CommandCall) -> Reply:
    config = call.config
    offered = config.experts_for(call.chat)
    known = {name.casefold(): name for name in offered}
    if call.arguments.casefold() in known or means("default", call.arguments):
        if not call.chat.place.direct:
            call.need(Rank.MODERATOR)
        chat = await call.store.chats.change_settings(call.chat, expert=known.get(call.arguments.casefold()))
        return call.say("setting", name="expert", value=config.of(chat).expert or "–")
    if not offered:
        return call.say("no_experts")
    listed = bullets(": ".join(filter(None, (name, about.description))) for name, about in offered.items())
    return call.say("experts", current=call.settings.expert or "–", experts=listed)


COMMANDS = (
    Command("kg", kg, "[graph] [question or operation]", spoken=SPOKEN, slow=True),
    Command("expert", expert, "[name]", spoken=ONE_WORD, meant=names_an_expert),
)
