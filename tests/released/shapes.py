"""The shape of a JSON document: the types found at each path.

In a path, `$` is the document, `.name` a field, `[]` the elements of an array and `.*` the values of a map whose keys
are data. The type `absent` marks a field that some objects lack.
"""

from collections import defaultdict

MAPS = {
    *("set_aside", "sections", "misses", "retire", "labellers", "records", "skipped", "months", "rules"),
    *("environment", "when", "hooks", "banks", "extra"),
}
# Documents in languages of their own: a rule's check, and the JSON Schema of a question to a model.
OPAQUE = {"check", "schema"}
TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}
NOTHING = {"null", "absent"}


def shape_of(*documents):
    found = defaultdict(set)

    def walk(path, values):
        found[path] |= {TYPES.get(type(value), "null") for value in values}
        name, objects = path.rpartition(".")[2], [value for value in values if isinstance(value, dict)]
        if elements := [each for value in values if isinstance(value, list) for each in value]:
            walk(f"{path}[]", elements)
        if name in MAPS:
            if entries := [each for value in objects for each in value.values()]:
                walk(f"{path}.*", entries)
        elif name not in OPAQUE:
            for key in dict.fromkeys(key for value in objects for key in value):
                walk(f"{path}.{key}", [value[key] for value in objects if key in value])
                if not all(key in value for value in objects):
                    found[f"{path}.{key}"].add("absent")

    walk("$", documents)
    return dict(found)


def breaks(released, document):
    """How a document drops or retypes what was released. `released` gives each path's types, joined by `|`."""
    now = shape_of(document)
    for path, types in released.items():
        then, parent = set(types.split("|")), path.rpartition(".")[0]
        is_field = parent and not path.endswith(("[]", ".*"))
        found = now.get(path, {"absent"} if is_field and "object" in now.get(parent, ()) else set())
        if "absent" in found - then:
            yield f"{path} is gone"
        # A field that was null throughout has no known type. One that was never null may be so in some elements.
        elif (then - NOTHING and found - NOTHING - then) or (found == {"null"} and "null" not in then):
            yield f"{path} was {types}, and is {'|'.join(sorted(found))}"


def still(then, now):
    """`now` without the fields that `then` lacks, so that the two compare equal if fields were only added."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: still(value, now[key]) for key, value in then.items() if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [still(*pair) for pair in zip(then, now, strict=True)]
    return now
