"""The `playaid` command, which is also `python -m playaid`."""

from playaid.cli import main as run

if __name__ == "__main__":
    raise SystemExit(run())
