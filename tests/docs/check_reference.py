"""Checks that docs/reference.md is what the schema says, and that the docs show each word in use.

Usage: check_reference.py PROGRAM [--write]
"""
import json
import pathlib
import re
import subprocess
import sys
import tomllib

import jsonschema

ROOT = pathlib.Path(__file__).resolve().parents[2]
INTRO = """# Reference

Every key of a scene, and every word of its sentences. [Scenes](scenes.md) explains them with examples.
Lengths are pixels, times are seconds and angles are degrees.

<!-- Made from src/scene/schema.cpp and vocabulary.cpp by tests/docs/check_reference.py --write. -->
"""


def values_under(schema, key):
    if isinstance(schema, dict):
        if key in schema:
            yield schema[key]
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else []:
        yield from values_under(part, key)


def row(*cells):
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n"


def key_table(title, doc, keys):
    page = f"\n## {title}\n\n{doc}\n\n| Key | Default | Takes | Meaning |\n|---|---|---|---|\n"
    for key, schema in keys.items():
        low, high = (next(values_under(schema, end), None) for end in ("minimum", "maximum"))
        takes = [] if low is None else [re.sub(r"e\+?(-?)0?", r"e\1", f"{low:g} to {high:g}")]
        takes += [f"`{word}`" for word in next(values_under(schema, "enum"), [])]
        default = f"`{json.dumps(schema['default'])}`" if "default" in schema else ""
        page += row(f"`{key}`", default, ", ".join(takes), schema["description"])
    return page


def keys_of(table):
    return table.get("items", table).get("properties", {})


def reference(schema):
    tables = schema["properties"]
    balls, walls = keys_of(tables["balls"]), keys_of(tables["walls"])
    common = {key: value for key, value in balls.items() if walls.get(key) == value}
    told = {"balls": common, "walls": common, "paddles": walls}
    page = INTRO
    for name, table in tables.items():
        if name == "balls":
            page += key_table("Every thing", "Balls, walls and paddles all take these keys.", common)
        if name not in ("format", "text"):
            keys = {key: value for key, value in keys_of(table).items() if key not in told.get(name, {})}
            page += key_table(f"`[[{name}]]`" if "items" in table else f"`[{name}]`", table["description"], keys)
    for kind in ("triggers", "actions", "fields", "functions"):
        page += f"\n## {kind.title()}\n\n| Written | Meaning |\n|---|---|\n"
        page += "".join(row(f"`{word['form']}`", word["doc"]) for word in schema["x-carom"][kind])
    return page


def main():
    schema = json.loads(subprocess.run([sys.argv[1], "schema"], check=True, capture_output=True).stdout)
    page = ROOT / "docs/reference.md"
    if "--write" in sys.argv:
        page.write_text(reference(schema))
    assert page.read_text() == reference(schema), "docs/reference.md is out of date: run this with --write"

    examples = [block for doc in (ROOT / "docs").glob("*.md")
                for block in re.findall(r"^```toml\n(.*?)^```", doc.read_text(), re.M | re.S)]
    words = {key for table in schema["properties"].values() for key in keys_of(table)}
    for kind in ("triggers", "actions", "functions", "sounds"):
        words |= {word["word"] for word in schema["x-carom"][kind]}
    unshown = sorted(word for word in words if not re.search(rf"(?<!\w){re.escape(word)}(?!\w)", "".join(examples)))
    assert not unshown, f"no example in the docs uses {unshown}"

    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for text in examples + [scene.read_text() for scene in (ROOT / "scenes").glob("*.toml")]:
        validator.validate(tomllib.loads(text))
    for wrong in ("[[balls]]\nradios = 3", "[[balls]]\nbounce = 7", "[[walls]]\nshape = 'blob'", "world.size = [1]"):
        assert not validator.is_valid(tomllib.loads(wrong)), wrong


if __name__ == "__main__":
    main()
