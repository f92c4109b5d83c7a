"""The steps of answering one question. `bot/router.py` puts them in order."""
