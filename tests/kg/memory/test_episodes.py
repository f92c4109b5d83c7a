from datetime import UTC, datetime, timedelta

from kg.memory.episodes import episodes_of
from kg.types.messages import Message

START = datetime(2026, 3, 2, 9, tzinfo=UTC)


def said(number, minutes, chat=1, thread=None, speaker=1):
    time = START + timedelta(minutes=minutes)
    return Message(number, chat, "team", speaker, f"P{speaker}", "", time, "", thread, None, None, "said", False)


def test_more_than_two_hours_of_silence_end_an_episode_of_one_chat_and_thread():
    messages = [said(1, 0), said(2, 5, thread="t"), said(3, 9, chat=2), said(4, 120, speaker=2), said(5, 241)]
    episodes = episodes_of(reversed(messages))
    assert [[m.id for m in episode.messages] for episode in episodes] == [[1, 4], [2], [3], [5]]
    assert episodes[0].speakers == {1: "P1", 2: "P2"}
    assert not episodes[0].finished(START + timedelta(minutes=240))
    assert episodes[0].finished(START + timedelta(minutes=241))
