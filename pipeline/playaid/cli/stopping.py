"""For the commands that run until they are stopped."""

import signal
import threading


def treat_sigterm_as_ctrl_c() -> None:
    """So that a command which a script stops also removes its temporary files."""
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)
