"""Other ways in which people say a command. A model that is asked to forget or to opt someone out could not do it."""

import re

PLEASE = r"(?:(?:please|pls|bitte),? )?"
CAN_YOU = r"(?:(?:can|could|would) you (?:please )?)?"
CLOSING = re.compile(r"(?:,? (?:please|pls|bitte))?[.!?]{0,5}$", re.IGNORECASE)
THREAD = r"(?:this|the) (?:thread|conversation)"
ALL_OF_ME = r"me|(?:everything|all)(?: (?:that )?you know)? about me|(?:all )?my data|mich|alles über mich"
# No other way of saying a command is longer.
LONGEST = 500

# Each is the whole message, but for politeness. The first that fits counts, and its groups are the arguments.
WORDINGS = {
    "forgetme": rf"{CAN_YOU}(?:forget|vergiss)(?: bitte)? (?:{ALL_OF_ME})|(?:delete|erase) (?:all )?my data",
    "forget": r"(?:can|could|would) you (?:please )?forget (.+)|vergiss(?: bitte)?,? (?:dass )?(.+)",
    "remember": r"merke? dir(?: bitte)?[,:]? (.+)",
    "optout": r"(?:i (?:want to )?)?opt[ -](?:me )?out",
    "optin": r"opt[ -](?:me )?(?:back )?in",
    "privacy": r"datenschutz",
    "catchup": rf"{CAN_YOU}catch[ -](?:me )?up(?: (.+))?|what did i miss|was habe? ich verpasst",
    "summary": rf"{CAN_YOU}(?:summari[sz]e|sum up|summary of) {THREAD}|zusammenfassung",
    "todo": r"to-?dos?(?: list)?|aufgaben",
    "reminders": r"(?:(?:list|show)(?: me)? )?(?:my )?reminders|erinnerungen"
    r"|(cancel|delete|remove) reminder (#?\d+)|(cancel|delete|remove) (all)(?: my)? reminders",
    "timezone": r"(?:(?:set )?my )?time ?zone (?:is |to )?(.+)|(?:meine )?zeitzone (?:ist )?(.+)",
    "help": r"hilfe|commands|befehle",
}
PATTERNS = {name: re.compile(rf"{PLEASE}(?:{source})", re.IGNORECASE) for name, source in WORDINGS.items()}


def reworded(text: str) -> tuple[str, str] | None:
    """The command's name and its arguments."""
    if len(text) > LONGEST:
        return None
    text = CLOSING.sub("", " ".join(text.split()), 1)
    for name, pattern in PATTERNS.items():
        if found := pattern.fullmatch(text):
            return name, " ".join(filter(None, found.groups()))
    return None
