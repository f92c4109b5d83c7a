"""Having the model write an answer, or making one from memory where there is no model to be had."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from bot.outbound.drafts import Show
from bot.providers import Budget, ModelError, Request, ToolSpec
from bot.providers.metering import CappedError
from bot.tools.graphs import GRAPH_TOOLS
from bot.tools.memory import MEMORY_TOOLS
from bot.tools.reminders import SCHEDULE_TOOLS
from bot.tools.tool import Tool, ToolContext, run_tool
from bot.turn.attachments import Files
from bot.turn.citations import Citations, Evidence, listing
from bot.turn.context import Answer, TurnContext
from bot.turn.conversation import Conversation, source_of
from bot.turn.passages import DOCUMENT_TOOLS
from bot.turn.prompt import Prompt, PromptParts, build_prompt

TOOLS: tuple[Tool[Any], ...] = (*MEMORY_TOOLS, *SCHEDULE_TOOLS, *DOCUMENT_TOOLS, *GRAPH_TOOLS)

LISTED_MEMORIES = 5
LISTED_LENGTH = 300


async def compose(
    asking: TurnContext,
    conversation: Conversation,
    standing: Sequence[Evidence],
    recalled: Sequence[Evidence],
    files: Files,
    show: Show,
) -> Answer:
    kith, question = asking.kith, asking.question
    if files.problems and not (files.media or files.texts or question.has_words):
        return Answer(asking.intent, markdown="\n".join(files.problems), failure="files")
    tools = [tool for tool in TOOLS if await tool.offered(asking)]
    material = _material(asking, conversation, standing, recalled, files, tuple(tool.spec for tool in tools))
    context, prompts = ToolContext(asking), list[Prompt]()
    context.citations.note(map(source_of, question.messages))

    def build(budget: Budget) -> Request:
        context.offer = None
        prompts.append(build_prompt(material, budget, context.citations))
        return prompts[-1].request

    try:
        completion = await kith.meter.charging("reply", question.chat.id, question.asker.id).complete(
            build,
            on_text=lambda text: show(lambda: context.citations.cite(text)[1]),
            run_tool=partial(run_tool, tools, context),
            prefer=asking.settings.model,
        )
    except CappedError:
        return from_memory_alone(asking, recalled, "capped")
    except ModelError as error:
        return Answer(
            asking.intent, markdown=kith.notices.say(question.chat, f"model_{error.cause}"), failure=error.cause
        )

    text, markdown, cited = context.citations.cite(completion.text.strip())
    remarks = [*files.problems]
    remarks += [kith.notices.say(question.chat, "question_cut")] * prompts[-1].question_cut
    remarks += [kith.notices.say(question.chat, "reply_cut")] * completion.truncated
    return Answer(
        asking.intent,
        text,
        "\n\n".join([_with_fences_closed(markdown), *remarks, *([context.offer.wording] if context.offer else [])]),
        sources=context.citations.sources(cited),
        recalled=context.citations.numbered(cited),
        conversation=conversation.messages,
        playbooks=prompts[-1].playbooks,
        completion=completion,
        offer=context.offer,
        details={"budget": prompts[-1].tokens},
    )


def from_memory_alone(asking: TurnContext, recalled: Sequence[Evidence], reason: str) -> Answer:
    """`reason` names the notice that says why no model answers."""
    say, citations, best = (
        partial(asking.kith.notices.say, asking.question.chat),
        Citations(),
        recalled[:LISTED_MEMORIES],
    )
    citations.note(map(source_of, asking.question.messages))
    for item in best:
        citations.show(item)
    found = say("found", items=listing(best, LISTED_LENGTH, f" {say('past')}")) if best else say("found_nothing")
    cited, markdown = set(range(1, len(best) + 1)), f"{found}\n\n{say(reason)}"
    # Later prompts get a line in place of the list, which would be recalled text in Kith's own voice.
    text = "(I listed what I recalled, without a model.)"
    return Answer(
        asking.intent,
        text,
        markdown,
        sources=citations.sources(cited),
        recalled=citations.numbered(cited),
        failure=reason,
    )


def _material(
    asking: TurnContext,
    conversation: Conversation,
    standing: Sequence[Evidence],
    recalled: Sequence[Evidence],
    files: Files,
    tools: tuple[ToolSpec, ...],
) -> PromptParts:
    kith, question, settings = asking.kith, asking.question, asking.settings
    return PromptParts(
        name=kith.config.name,
        persona=settings.persona,
        now=kith.clock(),
        zone=asking.zone,
        place="a direct chat" if question.chat.place.direct else f"the group {question.chat.name}",
        asker=question.asker.name,
        question=question.text.strip() or "(They called you, and wrote nothing else.)",
        intent=asking.intent,
        conversation=conversation,
        standing=standing,
        recalled=recalled,
        playbooks=lambda tokens: kith.playbooks.select(
            question.text[:2_000], default=asking.intent.playbook, tokens=tokens, pinned=settings.playbooks
        ),
        files=files.texts,
        media=tuple(files.media),
        tools=tools,
    )


def _with_fences_closed(markdown: str) -> str:
    """A reply that was cut inside a code block would swallow what Kith adds below it."""
    fences = sum(line.lstrip().startswith("```") for line in markdown.splitlines())
    return f"{markdown}\n```" if fences % 2 else markdown
