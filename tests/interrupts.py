"""For tests that stop a command with Ctrl-C."""

import signal


def heed_interrupts():
    """A shell ignores Ctrl-C for a job in the background, and its children inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
