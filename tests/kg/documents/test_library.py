from datetime import timedelta

import pytest

from kg.documents.errors import UnreadableError
from kg.documents.sources import SourceContent
from kg.search.embedders import load_embedder
from kg.types.audience import OPERATOR, Audience
from kg.types.documents import Filing
from kg.types.messages import Source, Writing
from tests.databases import stored_bytes
from tests.embedding_models import word_model
from tests.kg.documents.samples import HANDBOOK, prose

BACKUPS = "When do backups run?"


def hearing(*chats):
    return Audience(chats[0], whole=frozenset(chats))


async def found(desk, question, audience=OPERATOR):
    return [p.document.source for p in await desk.library.search(audience, question, 5) if p.relevant]


async def test_a_passage_is_found_before_any_worker_has_run(desk):
    taken = await desk.add(HANDBOOK)
    [passage] = await desk.library.search(OPERATOR, BACKUPS, 5)
    assert (taken.outcome, passage.document.state, passage.document.title) == ("added", "pending", "Handbook")
    assert passage.relevant
    assert "every night at two" in passage.chunk.text


async def test_a_passage_that_shares_only_a_word_with_the_question_is_not_relevant(desk):
    await desk.add(HANDBOOK)
    [passage] = await desk.library.search(OPERATOR, "Which film shall we watch on Friday night?", 5)
    assert not passage.relevant


async def test_a_question_finds_other_forms_of_its_words_in_each_language(desk):
    await desk.add("Die Rechnungen werden in der Nacht gesichert, und das ist auch gut so.", "de.md")
    await desk.add(HANDBOOK, "en.md")
    assert await found(desk, "Wo ist die Rechnung?") == ["de.md"]
    assert await found(desk, "Where is an invoice?") == ["en.md"]


async def test_the_same_content_changes_nothing_but_the_labels_given(desk):
    first = await desk.add(HANDBOOK, tags=("ops",))
    again, elsewhere = await desk.add(HANDBOOK, metadata={"owner": "Ana"}), await desk.add(HANDBOOK, "copy.md")
    assert [(t.outcome, t.document_id) for t in (again, elsewhere)] == [("unchanged", first.document_id)] * 2
    [document] = await desk.library.documents(OPERATOR)
    assert (document.tags, document.metadata) == (("ops",), {"owner": "Ana"})


async def test_the_same_content_in_another_chat_is_a_document_of_its_own(desk):
    await desk.add(HANDBOOK, chat_id=await desk.chat("a"))
    assert (await desk.add(HANDBOOK, chat_id=await desk.chat("b"))).outcome == "added"


async def test_a_changed_source_replaces_its_old_version_and_keeps_its_labels(desk):
    await desk.add(HANDBOOK, tags=("ops",), retention=timedelta(days=3))
    assert await found(desk, "Postgres")
    desk.clock.advance(days=1)
    taken = await desk.add(HANDBOOK.replace("Postgres", "MariaDB"))
    assert (taken.outcome, await found(desk, "Postgres"), await found(desk, "MariaDB")) == (
        "replaced",
        [],
        ["notes.md"],
    )
    [document] = await desk.library.documents(OPERATOR)
    assert (document.tags, document.expires) == (("ops",), desk.clock() + timedelta(days=3))


async def test_a_source_that_fails_keeps_the_version_read_before(desk):
    await desk.add(HANDBOOK)
    taken = await desk.library.take(SourceContent("notes.md", UnreadableError("the server is away")), Filing())
    assert (taken.outcome, await found(desk, BACKUPS)) == ("failed", ["notes.md"])


async def test_every_read_is_closed_to_an_audience_that_the_document_does_not_belong_to(desk):
    ours, theirs, ana, ben = (
        await desk.chat("a"),
        await desk.chat("b"),
        await desk.person("Ana"),
        await desk.person("Ben"),
    )
    taken = await desk.add(HANDBOOK, chat_id=ours, speaker_id=ana, extractor="none")
    async with desk.working():
        await desk.reaches(taken, "completed")
    library, added = desk.library, desk.clock()

    async def reads(audience):
        return {
            bool(await library.search(audience, BACKUPS, 5)),
            await library.has_any(audience),
            bool(await library.documents(audience)),
            bool(await library.chunks(audience, taken.document_id)),
            bool(await library.graph(audience, taken.document_id)),
            bool(await library.holding(audience, "LEDGER")),
        }

    own = frozenset({ours})
    for audience in hearing(ours), Audience(since={ours: added}), Audience(people=frozenset({ana}), own=own):
        assert await reads(audience) == {True}
    later = added + timedelta(seconds=1)
    for audience in (
        hearing(theirs),
        Audience(),
        Audience(since={ours: later}),
        Audience(people=frozenset({ben}), own=own),
    ):
        assert await reads(audience) == {False}


async def test_a_tag_opens_only_documents_of_no_chat_and_only_to_the_chats_named(desk):
    named, other = await desk.chat("named"), await desk.chat("other")
    desk.open(tags={"ops": ["transcript:named"]})
    await desk.add(HANDBOOK, "tagged.md", tags=("ops",))
    await desk.add(HANDBOOK + "One.", "untagged.md")
    await desk.add(HANDBOOK + "Two.", "private.md", tags=("ops",), chat_id=await desk.chat("private"))
    assert await found(desk, BACKUPS, hearing(named)) == ["tagged.md"]
    assert await found(desk, BACKUPS, hearing(other)) == []


async def test_other_chats_documents_change_no_score(desk):
    ours = await desk.chat("a")
    await desk.add(HANDBOOK, chat_id=ours)
    before = await desk.library.search(hearing(ours), "backups of zebras", 5)
    await desk.add("Zebras, zebras and backups.", chat_id=await desk.chat("b"))
    await desk.library.search(OPERATOR, "zebras", 5)
    assert await desk.library.search(hearing(ours), "backups of zebras", 5) == before


async def test_an_index_that_grew_and_shrank_answers_like_a_fresh_one(desk):
    for seed in range(25):
        taken = await desk.add(prose(seed, 1 + seed % 7), f"{seed % 18}.md")
        assert (await found(desk, f"region{seed}x0"))[:1] == [f"{seed % 18}.md"]
        if seed % 4 == 0:
            await desk.library.remove([taken.document_id])
    question = "Which service uses Kafka in region21x0?"
    assert await desk.library.search(OPERATOR, question, 30) == await desk.open().search(OPERATOR, question, 30)


async def test_vectors_find_other_words_and_those_of_two_models_are_never_compared(desk, tmp_path):
    old, new = (load_embedder([word_model(tmp_path / name, ["puppy dog", "invoice"])]) for name in ("old", "new"))
    desk.open(old)
    await desk.add("The puppy sleeps.", "pets.md")
    await desk.add("The invoice is due.", "bills.md")
    assert await found(desk, "dog") == ["pets.md"]
    library = desk.open(new)
    assert await library.search(OPERATOR, "dog", 5) == []
    assert await found(desk, "puppy") == ["pets.md"]
    assert (await library.embed_backlog(), await library.embed_backlog()) == (2, 0)
    assert await found(desk, "dog") == ["pets.md"]


@pytest.mark.parametrize("way", ["removed", "replaced", "expired", "chat", "person"])
async def test_a_document_goes_with_what_was_written_from_it_and_leaves_no_byte(desk, database, way):
    chat, ana = await desk.chat("a"), await desk.person("Ana")
    text = "# Xylophage\n\nXylophage uses Postgres."
    taken = await desk.add(text, chat_id=chat, speaker_id=ana, retention=timedelta(days=1))
    staying = await desk.add(HANDBOOK, "other.md")
    async with desk.working():
        assert (await desk.reaches(taken, "completed")).relations == 1
    reply = Writing(chat_id=chat, thread=None, kind="reply", time=desk.clock(), text="Xylophage.", markdown="")
    assert await desk.store.writings.add(reply, [Source("document", taken.document_id)], ())
    assert await found(desk, "Xylophage")
    if way == "expired":
        desk.clock.advance(days=1)
        assert not await found(desk, "Xylophage")
    whole_chat = await desk.store.chats.get(chat)
    await {
        "removed": lambda: desk.library.remove([taken.document_id]),
        "replaced": lambda: desk.add("Something else.", chat_id=chat),
        "expired": desk.library.remove_expired,
        "chat": lambda: desk.memory.forgetting.chat(whole_chat),
        "person": lambda: desk.memory.forgetting.people([ana]),
    }[way]()
    assert not await found(desk, "Xylophage")
    assert await desk.document(staying)
    assert await desk.memory.forgetting.scrub()
    assert b"xylophage" not in (await stored_bytes(database)).lower()
