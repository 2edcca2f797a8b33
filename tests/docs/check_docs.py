"""Runs the manual's snippets and follows its links. The argument is a finished build's folder."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from excused import EXCUSES
from links import broken_links
from pages import PAGES, Snippet, snippets_of
from runners import RUNNERS, Failure
from stand_ins import write_stand_ins


def fault_of(snippet: Snippet, stand_ins: Path, build: Path) -> str | None:
    if snippet.language not in RUNNERS:
        return f'{snippet}: nothing runs "{snippet.language}": give the reason in excused.py'
    with TemporaryDirectory() as folder:
        shutil.copytree(stand_ins, folder, symlinks=True, dirs_exist_ok=True)
        try:
            RUNNERS[snippet.language](snippet, Path(folder), build)
        except Failure as failure:
            return f"{snippet}: {snippet.text.splitlines()[0]}: {failure}"
    return None


def main(build: Path) -> int:
    snippets = [snippet for page in PAGES for snippet in snippets_of(page)]
    tried = [snippet for snippet in snippets if not any(each.covers(snippet) for each in EXCUSES)]
    faults = [fault for page in PAGES for fault in broken_links(page)]
    faults += [f"no snippet needs {each}" for each in EXCUSES
               if not any(map(each.covers, snippets))]
    with TemporaryDirectory() as folder, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        write_stand_ins(Path(folder), build / "mane")
        check = partial(fault_of, stand_ins=Path(folder), build=build)
        faults += filter(None, pool.map(check, tried))
    sys.stderr.writelines(f"{fault}\n" for fault in faults)
    print(f"{len(PAGES)} pages: {len(tried)} snippets tried, {len(snippets) - len(tried)} excused, "
          f"{len(faults)} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
