"""Checks that the manual page and the shells under a prefix know all that mane --help lists."""

import re
import subprocess
import sys
from pathlib import Path

# Each prints what the file in its first argument offers after "mane", its second, and "-".
SHELLS = {
    "bash-completion/completions/mane": [
        "bash", "-c",
        'source "$0"; COMP_WORDS=(mane "$1" -) COMP_CWORD=2; _mane; echo "${COMPREPLY[@]}"'],
    # Zsh completes only on a terminal, so this prints what it would be asked to.
    "zsh/vendor-completions/_mane": [
        "zsh", "-fc",
        '_arguments() { print -r -- "$@" }; words=(mane "$1" -) CURRENT=3; source "$0"'],
    "fish/vendor_completions.d/mane.fish": [
        "fish", "--no-config", "-c", 'source $argv[1]; complete -C "mane $argv[2] -"'],
}


def run(*words: str | Path) -> str:
    """All that it prints, on either stream."""
    return subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout


def options_in(text: str) -> set[str]:
    return set(re.findall(r"(?<![\w-])(?:--[a-z][a-z-]*|-[a-z]\b)", text))


def check(prefix: Path) -> None:
    mane, share = prefix / "bin/mane", prefix / "share"
    help_text = run(mane, "--help")
    options = options_in(help_text)
    commands = set(re.findall(r"^  mane ([a-z]+)", help_text, re.MULTILINE))
    assert "run" in commands and "--wind" in options

    manual = run("sh", "-c", 'zcat "$0" | groff -man -ww -Tascii -P-cbou -rHY=0',
                 share / "man/man1/mane.1.gz")
    assert "warning" not in manual, manual
    assert options <= options_in(manual), f"mane.1 lacks {options - options_in(manual)}"

    for command in commands:
        assert f"mane {command}" in manual, f"mane.1 lacks {command}"
        taken = {each for each in options if "has no option" not in run(mane, command, each)}
        for file, shell in SHELLS.items():
            differing = (taken ^ options_in(run(*shell, share / file, command))) - {"-h"}
            assert not differing, f"{file} and mane {command} differ in {differing}"


if __name__ == "__main__":
    check(Path(sys.argv[1]))
