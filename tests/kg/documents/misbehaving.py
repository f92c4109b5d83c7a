"""What a faulty parser might do, for an isolated process to import."""

import os


def hoard(languages):
    return len(bytearray(300 << 20))


def crash(languages):
    os._exit(1)


def chatter(languages):
    print("a warning that must not reach the answer")
    return "done"


def snoop(languages):
    return os.getpid(), dict(os.environ)


def standing(languages):
    return os.getsid(0), os.getpgrp(), os.nice(0)
