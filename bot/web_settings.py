from bot.settings import Section


class WebSettings(Section):
    pass
