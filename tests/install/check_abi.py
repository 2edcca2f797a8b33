#!/usr/bin/python3
"""Holds the public headers to the binary interface in abi.txt. With --record, adds to that file.

Each line there is one fact that a compiled program relies on, so all of them must stay true.
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RECORD = Path(__file__).with_name("abi.txt")
HEADERS = sorted((ROOT / "include/mane").glob("*.h"))
INCLUDES = "".join(f'#include "{header}"\n' for header in HEADERS)
CODE = re.sub(r"//.*|#define(.*\\\n)*.*", "", "".join(header.read_text() for header in HEADERS))


def members(body: str) -> list[tuple[str, str]]:
    """The name and type of each member of a struct."""
    found = []
    for declaration in filter(None, (" ".join(each.split()) for each in body.split(";"))):
        if pointer := re.search(r"\(\*(\w+)\)", declaration):
            found.append((pointer[1], "callback"))
        elif parts := re.fullmatch(r"(?:const )?(?:struct )?(\w+) (.*)", declaration):
            names = parts[2].replace("*const ", "*")
            for stars, name, length in re.findall(r"(\**)(\w+)(\[\w+\])?", names):
                found.append((name, parts[1] + stars + length))
    return found


STRUCTS = {name: members(body) for name, body in
           re.findall(r"typedef struct (\w+) \{(.*?)\} \1;", CODE, re.DOTALL)}
DEFS = {name for name, fields in STRUCTS.items() if fields[0][0] == "size"}


def measured() -> list[str]:
    """The facts that take a compiler: sizes, offsets and the values of enums."""
    facts = [(f"{'def' if name in DEFS else 'struct'} {name}", f"sizeof({name})")
             for name in STRUCTS]
    facts += [(f"field {name} {field} {kind}", f"offsetof({name}, {field})")
              for name, fields in STRUCTS.items() for field, kind in fields]
    facts += [(f"enum {name}", name) for body in re.findall(r"enum \w+ \{(.*?)\}", CODE, re.DOTALL)
              for name in re.findall(r"MANE_\w+", body) if not name.endswith("_COUNT")]
    prints = "".join(f'printf("{fact} %ld\\n", (long)({value}));' for fact, value in facts)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cc", "-x", "c", "-o", f"{folder}/facts", "-"], check=True, text=True,
                       input=f"{INCLUDES}#include <stdio.h>\nint main(void) {{ {prints} }}")
        return subprocess.check_output(f"{folder}/facts", text=True).splitlines()


def calls() -> list[str]:
    """Each function's prototype, less the names of its arguments."""
    prototypes = (" ".join(each.split()) for each in re.findall(r"MANE_API ([^;]*);", CODE))
    return ["call " + re.sub(r"(?<=[ *])\w+(?=[,)])", "", each) for each in prototypes]


def sizes(facts: list[str], kind: str) -> dict[str, int]:
    return {words[1]: int(words[2]) for words in map(str.split, facts) if words[0] == kind}


def holds_a_def(struct: str) -> bool:
    return STRUCTS.get(struct, [("", "")])[-1][1] in DEFS


def faults(recorded: list[str], facts: list[str]) -> list[str]:
    grows = {name for kind in ("def", "struct") for name in sizes(recorded, kind)
             if kind == "def" or holds_a_def(name)}
    now = sizes(facts, "def") | sizes(facts, "struct")
    found = [f"no longer true: {fact}" for fact in recorded
             if fact not in facts and not (fact.split()[0] in ("def", "struct")
                                           and fact.split()[1] in grows & now.keys())]
    old = sizes(recorded, "def") | sizes(recorded, "struct")
    for fact in set(facts) - set(recorded):
        kind, struct, *_, offset = fact.split()
        if kind == "field" and int(offset) < old.get(struct, 0):
            found.append(f"new, but within the old size: {fact}")
    return found + [f"{name}.{field} may grow, and is not last" for name, fields in STRUCTS.items()
                    for field, kind in fields[:-1] if kind in DEFS]


def main() -> None:
    facts = measured() + calls()
    if found := faults(RECORD.read_text().splitlines(), facts):
        sys.exit("\n".join(sorted(found)))
    if sys.argv[1:] == ["--record"]:
        RECORD.write_text("".join(fact + "\n" for fact in sorted(facts)))


if __name__ == "__main__":
    main()
