"""Checks every #include against the table of folders in docs/architecture.md."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = "docs/architecture.md"
INCLUDE_PATH = [ROOT / "include", ROOT / "src", ROOT, ROOT / "tests"]


@dataclass(frozen=True)
class Row:
    folders: list[Path]
    # If the row names headers of src/, it may include no others from there.
    insides: list[Path]
    # Source files of src/ that it has a copy of, and so may call.
    copies: list[Path]


def read_rows() -> list[Row]:
    return [
        Row([ROOT / name for name in re.findall(r"`(\S+/)`", folders)],
            [ROOT / name for name in re.findall(r"`(src/\S+\.h)`", job)],
            [ROOT / name for name in re.findall(r"`(src/\S+\.c)`", job)])
        for folders, job in re.findall(r"^\| (`.*?) \| (.*) \|$", (ROOT / PAGE).read_text(), re.M)
    ]


def place_of(path: Path, rows: list[Row]) -> int | None:
    return next((i for i, row in enumerate(rows) if set(row.folders) & set(path.parents)), None)


def includes_of(source: Path) -> Iterator[tuple[int, Path]]:
    """The line and the file of each one that is the project's own."""
    for number, line in enumerate(source.read_text().splitlines(), 1):
        if match := re.match(r'\s*#\s*include\s*["<](.*)[">]', line):
            found = [folder / match[1] for folder in [source.parent, *INCLUDE_PATH]]
            if header := next(filter(Path.is_file, found), None):
                yield number, header.resolve()


def faults_of(source: Path, rows: list[Row]) -> Iterator[str]:
    name, place = source.relative_to(ROOT), place_of(source, rows)
    if place is None:
        yield f"{name}: its folder is not in {PAGE}"
        return
    insides = rows[place].insides
    for number, header in includes_of(source):
        subject = f"{name}:{number}: {header.relative_to(ROOT)}"
        if (place_of(header, rows) or 0) > place:
            yield f"{subject} is below this folder in {PAGE}"
        elif insides and ROOT / "src" in header.parents and header not in insides:
            yield f"{subject} is not among the library's insides that {PAGE} allows here"
    inline = "".join(header.read_text() for header in insides)
    copied = "".join(copy.read_text() for copy in rows[place].copies)
    for call in set(re.findall(r"\b(mn_\w+)\(", source.read_text()) if insides else []):
        if not re.search(rf"static inline .*\b{call}\(", inline) and f" {call}(" not in copied:
            yield f"{name}: {call} is neither public nor inline"


def main() -> int:
    rows = read_rows()
    folders = {ROOT / "src", *(folder for row in rows for folder in row.folders)}
    sources = {source for folder in folders for source in folder.rglob("*.[ch]")
               if "node_modules" not in source.parts}
    faults = [fault for source in sorted(sources) for fault in faults_of(source, rows)]
    sys.stderr.writelines(f"{fault}\n" for fault in faults)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
