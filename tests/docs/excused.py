"""The snippets that are not run here, each with its reason."""

import re
from dataclasses import dataclass

from pages import Snippet


@dataclass(frozen=True)
class Excuse:
    page: str  # a pattern, as the next two are
    language: str
    start: str
    reason: str

    def covers(self, snippet: Snippet) -> bool:
        return bool(re.fullmatch(self.page, snippet.page) and re.match(self.start, snippet.text)
                    and re.fullmatch(self.language, snippet.language))


EXCUSES = [
    Excuse(".*", "text", "", "it is a formula, or what the program prints"),
    Excuse(".*", "js|html", "", "web/test/docs.test.ts has the JavaScript"),
    Excuse("docs/web.md", "sh", "cd web|npm (install|pack)", "web/test/package.test.ts does it"),
    Excuse("docs/three.md", "sh", "cd web|npm (install|pack)|npx vite",
           "web/test/package.test.ts does it"),
    Excuse("docs/engines.md", "cmake", r"include\(FetchContent",
           "make install-test links in this way"),
    Excuse("docs/install.md", "sh", "sudo apt |mane run /usr/",
           "it needs root; make install-test unpacks the package and runs that"),
    Excuse("docs/install.md", "sh|cmake", r"cmake |cc |find_package|include\(FetchContent",
           "make install-test builds and links in each of these ways"),
    Excuse("docs/program.md", "sh", "sbatch ", "it needs a Slurm cluster"),
    Excuse("docs/studio.md", "sh", "unzip ", "the Studio's tests run mane on what it saves"),
    Excuse("docs/studio.md", "sh", "mane sway meadow.zip", "the Studio's tests play its zip"),
    Excuse("docs/contributing.md", "sh", r"\.ci/run", "it is what runs this"),
]
