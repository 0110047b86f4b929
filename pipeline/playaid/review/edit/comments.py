"""Keep a person's comments, even those that stood in something that a change has taken out."""

import re
import tomllib
from collections import Counter
from difflib import SequenceMatcher

# The comment in which `import` proposes a repair. It goes with its doubt.
PROPOSAL = re.compile(r"^[ \t]*#[ \t]*(now[ \t]*=.*)\n?", re.MULTILINE)

_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|' r"'''.*?'{3,5}|" r'"(?:\\.|[^"\\\n])*"|' r"'[^'\n]*'|(#[^\n]*)",
    re.DOTALL,
)


def with_comments_kept(old: str, new: str) -> str:
    """Each comment that `new` lacks is put on a line of its own, where it was."""
    had = _comments(old)
    lost = Counter(had.values()) - Counter(_comments(new).values())
    if not lost:
        return new
    old_lines, new_lines = old.split("\n"), new.split("\n")
    lines: list[str] = []
    matcher = SequenceMatcher(None, old_lines, new_lines, autojunk=False)
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        for number in range(old_start, old_end):
            if tag != "equal" and lost[had.get(number, "")] > 0:
                lost[had[number]] -= 1
                lines.append(had[number])
        lines += new_lines[new_start:new_end]
    kept = "\n".join(lines)
    if tomllib.loads(kept) != tomllib.loads(new):  # One has landed inside a text of several lines.
        return new + "".join(f"{line}\n" for line in lines if line not in new_lines)
    return kept


def _comments(toml: str) -> dict[int, str]:
    """By line, counted from 0."""
    comments = {}
    for found in _STRING_OR_COMMENT.finditer(toml):
        if found[1] and not PROPOSAL.match(found[1]):
            comments[toml.count("\n", 0, found.start())] = found[1]
    return comments
