"""Making an adventurer one question at a time. Only legal answers are offered."""

from functools import partial

from undercroft.engine.choices import Caption, Slot
from undercroft.engine.table import Table
from undercroft.games.tiny.content import Content
from undercroft.games.tiny.making import creation, legal
from undercroft.games.tiny.state import Draft, Tiny
from undercroft.games.tiny.things import Recipe
from undercroft.roleplay.commands import Command
from undercroft.roleplay.picks import WAITING

Options = dict[str, tuple[str, str]]
_GROUP_HINTS = {
    "light": "1 damage, and a hand left free",
    "heavy": "2 damage, in both hands",
    "ranged": "1 damage from afar, and an action to reload",
    "unarmed": "1 damage, and nothing to drop",
}


def next_question(content: Content, answers: list[str]) -> tuple[str, Options] | Recipe:
    """Or the recipe, once there is nothing more to ask."""
    if not answers:
        return "What are you?", {
            key: (each.name, f"{each.hp} HP. {content.traits[each.trait].text}")
            for key, each in content.heritages.items()
        }
    heritage, wanted = answers[0], legal.traits_to_choose(content, answers[0])
    traits, rest = answers[1 : 1 + wanted], answers[1 + wanted :]
    if len(traits) < wanted:
        return f"What are you good at? Trait {len(traits) + 1} of {wanted}", {
            key: (name, content.traits[key].text) for key, name in legal.open_traits(content, traits).items()
        }
    if not rest:
        groups = legal.open_groups(content, heritage, traits)
        return "What do you fight with?", {key: (name, _GROUP_HINTS[key]) for key, name in groups.items()}
    types = legal.open_masteries(content, rest[0], traits)
    if len(rest) == 1 and len(types) > 1:
        return "Which weapon have you mastered?", {key: (name, "") for key, name in types.items()}
    mastered = next(iter(rest[1:] or types), "")
    return Recipe(name="", heritage=heritage, traits=tuple(traits), group=rest[0], mastered=mastered)


def begin_command(state: Tiny, seat: str) -> Command:
    def begin() -> None:
        state.drafts[seat] = Draft()

    shown = Caption(
        "Make your own",
        "A few quick questions",
        rule="adventurers",
        slot=Slot(creation.CREATION, "wand-sparkles"),
    )
    return Command("make", shown, begin)


def prompt(state: Tiny, seat: str) -> str:
    question = next_question(state.content, state.drafts[seat].answers)
    return (
        "Last, who are you? Leave any of it blank for us to fill in"
        if isinstance(question, Recipe)
        else question[0]
    )


def draft_commands(table: Table, state: Tiny, seat: str) -> list[Command]:
    answers = state.drafts[seat].answers
    question = next_question(state.content, answers)
    shown = partial(Caption, group=prompt(state, seat), slot=Slot(WAITING, "user", -1 - len(answers)))

    def back() -> None:
        if answers:
            answers.pop()
        else:
            del state.drafts[seat]

    if isinstance(question, Recipe):
        finish = partial(creation.make, table, state, question, seat)
        commands = [
            Command(
                "make:finish",
                shown("Join the party"),
                finish,
                (creation.NAME, creation.TRADE, creation.BELIEF),
            )
        ]
    else:
        commands = [
            Command(f"make:{key}", shown(name, hint), partial(answers.append, key))
            for key, (name, hint) in question[1].items()
        ]
    return [
        *commands,
        Command("make-back", Caption("Go back a step", slot=Slot(creation.CREATION, "undo-2")), back),
    ]
