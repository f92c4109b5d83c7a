"""Having the model write an answer, or making one from memory where there is no model to be had."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from bot.config.schema import WEB_SEARCH, Config
from bot.locales.prompting import language_for_answer
from bot.markdown import Markdown, escaped, link
from bot.outbound.drafts import DraftText, Show
from bot.playbooks import Playbooks
from bot.providers import Budget, Completion, ModelError, Request
from bot.providers.metering import CappedError, MeteredModels
from bot.turn.attachments import Files
from bot.turn.citations import NAME_LENGTH, Citations, Evidence, listing
from bot.turn.context import Answer, TurnContext
from bot.turn.conversation import Conversation, source_of
from bot.turn.evidence import Company, Recollection
from bot.turn.excerpts import excerpts_for_people, show_excerpts
from bot.turn.pointing import opened
from bot.turn.prompt import Prompt, PromptParts, build_prompt
from bot.turn.toolbox import Tool, ToolContext, run_tool
from kg.documents.snippets import snippet
from kg.memory.evidence import Gathered

LISTED_MESSAGES, LISTED_ITEMS = 8, 3
# A model can pass over what is beside the point. People get only what has this share of the best gain.
LISTED_SHARE = 0.1
LISTED_LENGTH = 300
CHECK_SECONDS = 2.0


async def compose_with_files(
    models: MeteredModels, turn: TurnContext, parts: PromptParts, tools: Sequence[Tool], files: Files, show: Show
) -> Answer:
    """A model that cannot take somebody else's picture still gets the question."""
    answer = await compose(models, turn, parts, tools, files, show)
    names = {media.name for media in files.media}
    refused = [(name, message) for name, message in files.read if name in names]
    if answer.failure == "media":
        read = [pair for pair in files.read if pair not in refused]
        files = Files([], files.texts, [*files.problems, turn.say("model_media")], read, [*files.unread, *refused])
        if refused and all(message not in turn.question.messages for _, message in refused):
            answer = await compose(models, turn, parts, tools, files, show)
    good, bad = ([message for _, message in pairs] for pairs in (files.read, files.unread))
    return replace(answer, details=answer.details | opened(good, bad, parts.pointing.follow_up))


async def compose(
    models: MeteredModels, turn: TurnContext, parts: PromptParts, tools: Sequence[Tool], files: Files, show: Show
) -> Answer:
    question = turn.question
    if files.problems and not (files.media or files.texts or question.has_words):
        return Answer(turn.intent, markdown="\n".join(files.problems), failure="files")
    material = replace(
        parts,
        files=files.texts,
        media=tuple(files.media),
        origins=[(name, message) for name, message in files.read if message not in question.messages],
        unread=[name for name, _ in files.unread],
        tools=tuple(tool.spec for tool in tools if not tool.outside),
        outside_tools=tuple(tool.spec for tool in tools if tool.outside),
    )
    context, prompts = ToolContext(turn), list[Prompt]()
    context.citations.note(map(source_of, question.messages))

    def build(budget: Budget) -> Request:
        context.offer = None
        prompts.append(build_prompt(material, budget, context.citations))
        return replace(prompts[-1].request, web_search=bool(question.chat.settings.get(WEB_SEARCH)))

    async def check() -> None:
        shown = [entry.item.message for entry in context.citations.numbered(set()) if entry.item.message]
        await turn.check(context.citations.sources(set()), [*question.messages, *parts.conversation.messages, *shown])

    writing = models.complete(
        build,
        on_text=lambda text: show(DraftText(lambda: context.citations.cite(text)[1], check)),
        run_tool=partial(run_tool, tools, context),
        prefer=turn.settings.model,
        before_request=check,
    )
    try:
        completion = await _watched(writing, check)
    except CappedError:
        return from_memory_alone(turn, parts.recalled, "capped")
    except ModelError as error:
        failed = _after_failure(turn, parts.recalled, error, context.citations)
        details = {"budget": prompts[-1].tokens} if prompts else {}
        return replace(failed, playbooks=prompts[-1].playbooks if prompts else (), details=details)

    text, markdown, cited = context.citations.cite(completion.text.strip())
    remarks = [*files.problems]
    if pages := " · ".join(link(escaped(page.title or page.url, NAME_LENGTH), page.url) for page in completion.links):
        remarks.insert(0, turn.say("web_sources", links=Markdown(pages)))
    remarks += [turn.say("web_not_searched")] * ("web_search" in completion.left_out)
    remarks += [turn.say("question_cut")] * prompts[-1].question_cut
    remarks += [turn.say("file_cut", name=name) for name in prompts[-1].files_cut]
    remarks += [turn.say("pdf_cut")] * ("end_of_file" in completion.left_out)
    remarks += [turn.say("pdf_scans_unseen")] * ("scans" in completion.left_out)
    remarks += [turn.say("reply_cut")] * completion.truncated
    return Answer(
        turn.intent,
        text,
        "\n\n".join([_with_fences_closed(markdown), *remarks, *([context.offer.wording] if context.offer else [])]),
        sources=context.citations.sources(cited),
        recalled=context.citations.numbered(cited),
        conversation=parts.conversation.messages,
        playbooks=prompts[-1].playbooks,
        completion=completion,
        offer=context.offer,
        details={"budget": prompts[-1].tokens},
    )


def from_memory_alone(turn: TurnContext, recalled: Recollection, reason: str, sent: Citations | None = None) -> Answer:
    """The best excerpts, latest first. `reason` names the notice that says why no model answers.

    `sent` is what a model was shown before it failed, which the turn's record keeps too.
    """
    say, citations, items = turn.say, Citations(), recalled.items[:LISTED_ITEMS]
    best = recalled.talk.quotations[:LISTED_MESSAGES]
    talk = Gathered([each for each in best if each.gain >= LISTED_SHARE * min(best[0].gain, 1)], turn.zone)
    citations.note(map(source_of, turn.question.messages))
    show_excerpts(talk, turn.audience.chat, citations)
    for item in items:
        citations.show(item)
    asked = turn.question.text
    passages = listing([replace(item, text=snippet(item.text, asked, LISTED_LENGTH)) for item in items], LISTED_LENGTH)
    lists = "\n\n".join(filter(None, (excerpts_for_people(talk, LISTED_LENGTH, say, question=asked), passages)))
    found = say("found", items=Markdown(lists)) if lists else say("found_nothing")
    cited = range(1, len(citations) + 1)
    for entry in sent.numbered(()) if sent else ():
        citations.number(entry.item)
    return Answer(
        turn.intent,
        # Later prompts get a line in place of the list, which would be recalled text in Kith's own voice.
        "(I listed what I recalled, without a model.)",
        f"{found}\n\n{say(reason)}",
        sources=citations.sources(cited),
        recalled=citations.numbered(cited),
        failure=reason,
    )


async def _watched(work: Coroutine[Any, Any, Completion], check: Callable[[], Awaitable[None]]) -> Completion:
    """A slow model is given up as soon as the check fails, so that its draft does not stay up meanwhile."""
    task = asyncio.create_task(work)
    try:
        while (await asyncio.wait([task], timeout=CHECK_SECONDS))[1]:
            await check()
        return task.result()
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


def _after_failure(turn: TurnContext, recalled: Recollection, error: ModelError, sent: Citations) -> Answer:
    notice = f"model_{error.cause}"
    answer = from_memory_alone(turn, recalled, notice, sent)
    if not any(entry.cited for entry in answer.recalled):
        answer = Answer(turn.intent, markdown=turn.say(notice))
    return replace(answer, failure=error.cause, failed_attempts=error.attempts)


def _with_fences_closed(markdown: str) -> str:
    """A reply that was cut inside a code block would swallow what Kith adds below it."""
    fences = sum(line.lstrip().startswith("```") for line in markdown.splitlines())
    return f"{markdown}\n```" if fences % 2 else markdown


def prompt_parts(
    config: Config,
    playbooks: Playbooks,
    turn: TurnContext,
    conversation: Conversation,
    standing: Sequence[Evidence],
    recalled: Recollection,
    company: Company,
) -> PromptParts:
    question, settings = turn.question, turn.settings
    return PromptParts(
        name=config.name,
        persona=settings.persona,
        now=turn.now,
        zone=turn.zone,
        place="a direct chat" if question.chat.place.direct else f"the group {question.chat.name}",
        asker=question.asker.name,
        question=question.text.strip() or "(They called you, and wrote nothing else.)",
        intent=turn.intent,
        conversation=conversation,
        standing=standing,
        recalled=recalled,
        company=company,
        here=question.chat.id,
        language=language_for_answer(config, question.chat),
        routine=not question.attended,
        playbooks=lambda tokens: playbooks.select(
            question.text[:2_000], default=turn.intent.playbook, tokens=tokens, pinned=settings.playbooks
        ),
    )
