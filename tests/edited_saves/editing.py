"""Edits that keep a save well-formed JSON, and make its contents odd."""

import copy
import re
from collections import defaultdict

_NUMBERS = (-1, 0, 1, 2, 7, 99, 5000, 99_999, 10**8, -(10**8), 10**14, 2**70)
_ID = re.compile(r"\d+")


def places(value, path=()):
    """The path of everything within it."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield (*path, key)
        yield from places(value[key], (*path, key))


def at(value, path):
    for key in path:
        value = value[key]
    return value


def sort_of(path):
    """What places have in common that differ only in an index or an id."""
    return ".".join("#" if _ID.search(str(key)) else key for key in path)


class Lore:
    """What real saves hold at each sort of place: values to swap in, and fields that are often left out."""

    def __init__(self):
        self.values, self.keys = defaultdict(dict), defaultdict(dict)

    def learn(self, save):
        for path in places(save):
            value, known = at(save, path), self.values[sort := self.sort(path)]
            if len(known) < 30:
                known.setdefault(repr(value), value)
            if isinstance(value, dict):
                self.keys[sort].update(value)

    @staticmethod
    def sort(path):
        return sort_of(path).replace("past.#", "position", 1)


def edit(random, save, path, lore):
    """Changes the save at that place, and says how."""
    parent, key = at(save, path[:-1]), path[-1]
    value, sort = parent[key], lore.sort(path)
    chance = random.random()
    if chance < 0.1:
        del parent[key]
        return "dropped"
    if chance < 0.16 and isinstance(parent, dict):
        parent[new := random.choice([f"{key}x", "", "0", *parent])] = parent.pop(key)
        return f"renamed {new!r}"
    if chance < 0.18:
        parent[key] = None
    elif chance < 0.42 and lore.values[sort]:
        parent[key] = copy.deepcopy(random.choice(list(lore.values[sort].values())))
    else:
        parent[key] = _changed(random, value, parent, lore.keys[sort])
    return f"= {parent[key]!r:.100}"


def _changed(random, value, parent, usual_fields):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return random.choice([*_NUMBERS, value + 1, value - 1, -value, value + 128])
    if isinstance(value, str):
        beside = [
            each for each in (parent.values() if isinstance(parent, dict) else parent) if type(each) is str
        ]
        odd = ("", "", f"{value}x", f"{value}x", value.upper(), "{0} {x} %s\n\x1b[", "w" * 5000)
        return random.choice([*odd, random.choice(beside)])
    if isinstance(value, list):
        return _changed_list(random, value)
    if isinstance(value, dict):
        return _changed_table(random, value, usual_fields)
    return random.choice([0, "", "x", [], {}])


def _changed_list(random, items):
    if not items:
        return [random.choice([0, 1, -1, 10**8, "", "x", [], {}])]
    one = random.choice(items)
    many = [one] * (1000 if len(repr(one)) < 300 else 30)
    return random.choice([[], items[::-1], items[1:], items[:-1], [*items, one], [*items, one], items + many])


def _changed_table(random, table, usual_fields):
    if (absent := [key for key in usual_fields if key not in table]) and random.random() < 0.7:
        key = random.choice(absent)
        value = copy.deepcopy(usual_fields[key])
        return table | {key: _changed(random, value, [""], {}) if random.random() < 0.6 else value}
    if not table:
        return {"x": random.choice([0, 1, "x", {}])}
    one, other = random.choice(list(table)), random.choice(list(table))
    copies = {f"{one}{number}": table[one] for number in range(random.choice([1, 1, 300]))}
    return random.choice([{}, table | copies, table | copies, table | {one: table[other], other: table[one]}])
