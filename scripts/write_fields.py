#!/usr/bin/python3
"""Writes the table of fields as C and as a page. With --check, only says whether they are stale.

A row of the table is a field of a public struct with its comment, which reads
"meaning: low to high unit; default". The items of arrays have no default.
"""
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HEADERS = "".join(path.read_text() for path in sorted((ROOT / "include/mane").glob("*.h")))
NOTICE = "Written by scripts/write_fields.py from the public headers. `make fields` renews it."

# Each struct, and its map in a scene.
MAPS = {"hair_def": "hair", "material": "hair.material", "wetting": "hair.wetting",
        "look": "hair.look", "grow_def": "hair.grow", "lock_look": "hair.locks", "air": "air",
        "water": "drops", "emitter": "water", "pool": "pools", "blower": "air.blowers",
        "soak": "edits.soak", "salon_def": "hair.salon", "spray": "edits.spray",
        "band_def": "edits.band", "atlas_def": "props.wears", "surface": "body",
        "body_def": "body", "world_def": "", "layer_def": "", "circle": "", "clouds": "",
        "cards_def": ""}
# Fields that a scene gives in another form or not at all. Any other is a key of the same name.
NOT_PLAIN = {
    "hair_def": r"guides|detail_levels",
    "look": r"(tip|wet|toon)_.*",
    "grow_def": r"count|segments|seed|region_radius|max_slope|hem_height|tousle|droop|parting"
                r"|tie_radius|width|.*_count",
    "lock_look": r"width|wetness",
    "air": r"blower_count|period",
    "water": r"max_drops|drop_life",
    "emitter": r"angle",
    "blower": r".*",
    "salon_def": r"gel|least_angle|lock_width|paint_.*|fixed_slot_count",
    "spray": r"color_count",
    "band_def": r"kind",
    "atlas_def": r"width|height",
    "surface": r".*",
    "body_def": r"(?!mesh_detail).*",
    "world_def": r".*",
    "layer_def": r".*",
    "circle": r".*",
    "clouds": r".*",
    "cards_def": r".*",
}
VALUE = r"(-?[\w.,π/-]+?)(?: \([^)]*\))?"
ROW = re.compile(rf"(.*): {VALUE} to {VALUE}(?: ([^;]+?))?(?:; {VALUE})?\.?")


@dataclass
class Field:
    name: str
    meaning: str
    low: str
    high: str
    unit: str
    default: str
    is_key: bool


def fields_of(struct: str) -> Iterator[Field]:
    body = HEADERS.partition(f"typedef struct mane_{struct} {{\n")[2].partition("\n}")[0]
    members = re.findall(r"((?:^ *//.*\n)*)^ *(?:float|uint32_t) (\w+);(.*)", body, re.MULTILINE)
    for above, name, beside in members:
        if name in ("size", "threads", "bone_count"):
            continue
        comment = " ".join((beside or above).replace("//", "").split())
        row = ROW.fullmatch(comment)
        if not row:
            sys.exit(f'mane_{struct}.{name} needs a comment "meaning: low to high unit; default"')
        yield Field(name, row[1][0].upper() + row[1][1:], row[2], row[3], row[4] or "",
                    row[5] or "",
                    not re.fullmatch(NOT_PLAIN.get(struct, ""), name))


def in_c(value: str) -> str:
    return re.sub(r"(\d)π", r"\1*π", value).replace(",", "").replace("π", "MN_PI") or "0"


def macro(head: str, lines: list[str]) -> str:
    return " \\\n    ".join([f"#define {head}", *lines]) + "\n"


def header() -> str:
    text = (f"// {NOTICE}\n#ifndef MN_FIELD_TABLE_H\n#define MN_FIELD_TABLE_H\n\n"
            "// clang-format off\n")
    for struct in MAPS:
        name, fields = f"MN_{struct.upper()}", list(fields_of(struct))
        text += macro(f"{name}_FIELDS(KEY, OTHER)", [
            f'{"KEY" if each.is_key else "OTHER"}({each.name}, {in_c(each.low)}, '
            f'{in_c(each.high)}, {in_c(each.default)}, "{each.meaning}")' for each in fields])
        text += "".join(f"#define {name}_{each.name.upper()} {in_c(each.low)}, {in_c(each.high)}\n"
                        for each in fields if not each.is_key) + "\n"
    return text + "// clang-format on\n\n#endif\n"


def shown(value: str) -> str:
    """A limit's number in place of its name."""
    limit = re.search(rf"^#define {re.escape(value.lstrip('-'))} (\S+)", HEADERS, re.MULTILINE)
    value = value.replace(value.lstrip("-"), limit[1]) if limit else value
    return value.replace("UINT32_MAX", "2³² − 1")


def page() -> str:
    text = (f"<!-- {NOTICE} -->\n# The numbers and their ranges\n\n"
            "These ranges and defaults hold alike in C, scenes, rigs and the npm package, where "
            "the names are in camelCase.\nA style brings defaults of its own. A field with no "
            "scene key here is either given in another form, which\n[Scenes](scenes.md) or "
            "[Rigs](rigs.md) shows, or is not for them.\n")
    for struct, path in MAPS.items():
        text += (f"\n## `mane_{struct}`\n\n| Field | Scene key | Range | Default | Meaning |\n"
                 "|---|---|---|---|---|\n")
        for each in fields_of(struct):
            key = f"`{path}.{each.name}`" if each.is_key else ""
            span = f"{shown(each.low)} to {shown(each.high)} {each.unit}".strip()
            text += f"| `{each.name}` | {key} | {span} | {each.default} | {each.meaning} |\n"
    return text


def main() -> None:
    for name, text in (("src/base/field_table.h", header()), ("docs/fields.md", page())):
        path = ROOT / name
        if path.exists() and path.read_text() == text:
            continue
        if sys.argv[1:] == ["--check"]:
            sys.exit(f"{name} is stale: run `make fields`")
        path.write_text(text)


if __name__ == "__main__":
    main()
