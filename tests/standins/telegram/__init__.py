from tests.standins.telegram.world import TelegramStandIn

__all__ = ["TelegramStandIn"]
