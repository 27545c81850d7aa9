"""Reads set-up options and preferences, whether typed as text or passed as values."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec import Struct, structs

from undercroft.engine.errors import BadSetup, quoted, unknown
from undercroft.engine.rules import Rules
from undercroft.engine.text import listing, slug

LARGEST_SEED = 2**63 - 1
LONGEST_OPTION = 4000
_SWITCH_WORDS = {"yes": True, "on": True, "no": False, "off": False}


def read_seed(seed: object) -> int:
    if seed is None:
        from secrets import randbelow

        return randbelow(10**12)
    if isinstance(seed, bool) or not isinstance(seed, int) or abs(seed) > LARGEST_SEED:
        raise BadSetup(f"The seed is a whole number of at most 18 digits, not {quoted(seed)}.")
    return seed


def read_options(rules: Rules[Any], options: Mapping[str, object]) -> tuple[Struct, dict[str, str]]:
    """Split what was given into the set-up and the preferences."""
    types = _option_types(rules.setup_type)
    preference_names = [preference.name for preference in rules.preferences]
    setup: dict[str, object] = {}
    preferences: dict[str, object] = {}
    for given_name, value in options.items():
        name = given_name if given_name in types else slug(given_name).replace("-", "_")
        if name in preference_names:
            preferences[name] = value
        elif name in types:
            setup[name] = _read_value(name, value, types[name])
        else:
            raise BadSetup(unknown("option", given_name, [*types, *preference_names]))
    return rules.setup_type(**setup), read_preferences(rules, preferences)


def read_preferences(rules: Rules[Any], given: Mapping[str, object]) -> dict[str, str]:
    known = {preference.name: preference.values for preference in rules.preferences}
    for name, value in given.items():
        if name not in known:
            raise BadSetup(unknown("preference", name, known))
        if slug(str(value)) not in known[name]:
            raise BadSetup(unknown(f"{name} setting", value, known[name]))
    return {name: slug(str(value)) for name, value in given.items()}


def default_preferences(rules: Rules[Any]) -> dict[str, str]:
    return {preference.name: next(iter(preference.values)) for preference in rules.preferences}


@cache
def _option_types(setup_type: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in structs.fields(setup_type)}


def _read_value(name: str, value: object, wanted: Any) -> object:
    given = value
    parts = value if isinstance(value, list | tuple) else [value]
    if sum(len(part) for part in parts if isinstance(part, str)) + len(parts) - 1 > LONGEST_OPTION:
        raise BadSetup(f"The option {name} is over the limit of {LONGEST_OPTION:,} characters: shorten it.")
    if isinstance(value, str):
        value, origin = value.strip(), get_origin(wanted)
        if origin is tuple:
            value = [part.strip() for part in value.split(",") if part.strip()]
        elif origin is Literal:
            value = slug(value)
        elif wanted is bool:
            value = _SWITCH_WORDS.get(value.lower(), value)
    try:
        return msgspec.convert(value, wanted, strict=False)
    except (msgspec.ValidationError, UnicodeError):
        raise BadSetup(f"The option {name} takes {_expected(wanted)}, not {quoted(given)}.") from None


def _expected(wanted: Any) -> str:
    if get_origin(wanted) is Literal:
        return listing([str(value) for value in get_args(wanted)], "or")
    if get_origin(wanted) is tuple:
        return "names with commas between them"
    if wanted is bool:
        return "yes or no"
    return "a whole number" if int in (wanted, *get_args(wanted)) else "text"
