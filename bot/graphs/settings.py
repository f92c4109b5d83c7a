from bot.settings import Section


class ExpertSettings(Section):
    pass
