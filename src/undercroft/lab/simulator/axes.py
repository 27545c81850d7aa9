"""The options that a game can be swept over."""

from collections.abc import Mapping, Sequence
from pkgutil import resolve_name
from typing import Any, Literal, get_args, get_origin

from msgspec import structs

from undercroft.engine.packs import load_content
from undercroft.engine.rules import Rules
from undercroft.engine.study import Axis, Options, Study
from undercroft.engine.text import capital

BOT, PACK = "bot", "pack"
ADVISOR, TACTICIAN = "advisor", "tactician"


def study_type(rules: Rules[Any]) -> type[Study[Any]]:
    kind: type[Study[Any]] = resolve_name(rules.study) if rules.study else Study
    return kind


def axes_of(rules: Rules[Any], options: Options, packs: Sequence[Mapping[str, Any]] = ()) -> dict[str, Axis]:
    """The game's own, then the switches of its set-up, then the bot."""
    study = study_type(rules)(load_content(rules, packs), options)
    axes = {axis.name: axis for axis in study.axes()}
    for field in structs.fields(rules.setup_type):
        if field.name not in (*axes, *study.unswept) and (axis := _switch(field)):
            axes[field.name] = axis
    bots = ["random", *rules.bots, *[ADVISOR] * bool(rules.judge)]
    return axes | {BOT: Axis(BOT, "Bot", {bot: capital(bot) for bot in bots}, best_quick_bot(rules))}


def best_quick_bot(rules: Rules[Any]) -> str:
    return TACTICIAN if TACTICIAN in rules.bots else "random"


def takes_a_list(rules: Rules[Any], name: str) -> bool:
    return any(
        each.name == name and get_origin(each.type) is tuple for each in structs.fields(rules.setup_type)
    )


def as_text(value: object) -> str:
    """An option's value as it would be typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ",".join(map(str, value)) if isinstance(value, tuple | list) else str(value).strip()


def _switch(field: structs.FieldInfo) -> Axis | None:
    if field.type is bool:
        values = [field.default, not field.default]
    elif get_origin(field.type) is Literal:
        values = list(get_args(field.type))
    else:
        return None
    labels = {as_text(value): capital(as_text(value)) for value in values}
    return Axis(field.name, capital(field.name.replace("_", " ")), labels, as_text(field.default))
