"""The manual's pages, as their prose and their snippets."""

import re
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "web/README.md", *sorted(ROOT.glob("docs/*.md"))]

# A fenced block, or lines that are indented after an empty one.
BLOCK = re.compile(
    r"^ *```(?P<language>\w*)\n(?P<fenced>.*?)^ *```$|(?<=\n\n)(?P<indented>(?: {4}[^\n]*\n)+)",
    re.M | re.S)


@dataclass(frozen=True)
class Snippet:
    page: str
    line: int
    language: str
    text: str

    def __str__(self) -> str:
        return f"{self.page}:{self.line}"


def snippets_of(page: Path) -> list[Snippet]:
    """An indented block is commands, and each is a snippet of its own."""
    text, name = page.read_text(), str(page.relative_to(ROOT))
    snippets = []
    for block in BLOCK.finditer(text):
        line = text.count("\n", 0, block.start()) + 1
        if block["indented"]:
            snippets += [Snippet(name, line + i, "sh", command.strip())
                         for i, command in enumerate(block["indented"].splitlines())]
        else:
            snippets.append(Snippet(name, line + 1, block["language"], dedent(block["fenced"])))
    return snippets


def prose_of(page: Path) -> str:
    return BLOCK.sub("", page.read_text())
