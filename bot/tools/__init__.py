"""What the model may call. Each module gives the tools that have something to work on in a turn.

Every tool costs tokens in every prompt. `bot/router.py` lists the modules, and `bot/turn/toolbox.py` runs the calls.
"""
