"""Finds relative links and pictures that lead nowhere."""

import re
from collections.abc import Iterator
from pathlib import Path

from pages import ROOT, prose_of


def anchors_of(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)$", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> Iterator[str]:
    prose = re.sub(r"`[^`\n]*`", "", prose_of(page))
    for link in re.findall(r'(?:\]\(|src="|href=")(?!\w+:)([^)"]+)', prose):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            yield f"{page.relative_to(ROOT)}: the link to {link} leads nowhere"
