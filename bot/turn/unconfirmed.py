"""Telling the asker which chats were left out because their platform did not say who may read them."""

from dataclasses import replace

from bot.turn.context import Answer, TurnContext

NAMED = 5


def noting_unconfirmed(turn: TurnContext, answer: Answer) -> Answer:
    left_out = turn.audience.unconfirmed
    if not (left_out and answer.markdown):
        return answer
    if names := sorted(filter(None, left_out.values()))[:NAMED]:
        notice = "unconfirmed_named" if len(names) == len(left_out) else "unconfirmed_named_and_more"
        remark = turn.say(notice, names=", ".join(names))
    else:
        remark = turn.say("unconfirmed_chats")
    details = answer.details | {"unconfirmed_chats": len(left_out)}
    return replace(answer, markdown=f"{answer.markdown}\n\n{remark}", details=details)
