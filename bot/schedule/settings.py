from bot.settings import Section


class DigestSettings(Section):
    pass
