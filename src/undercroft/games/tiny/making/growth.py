"""Advancement, by sessions or by XP, and the standing answers on a sheet."""

from undercroft.engine.choices import Blocked, Caption, Slot
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.tiny import resting, sheet
from undercroft.games.tiny.asking import STANDING, standing
from undercroft.games.tiny.making import characters, creation, legal
from undercroft.games.tiny.state import Hero, Tiny
from undercroft.games.tiny.things import UNARMED
from undercroft.games.tiny.trials import say
from undercroft.roleplay.commands import Command, pick

GROWTH, SHEET = "Advancement", "Sheet"


def end_session(table: Table, state: Tiny, xp: int) -> None:
    table.tell(Note("The session ends", "heading"))
    every = state.content.growth.sessions_a_trait
    for hero in state.party:
        resting.new_session(hero)
        hero.sessions += 1
        if state.setup.growth == "xp":
            hero.xp += xp
            say(table, f"{hero.name} gains {xp} XP, and has {hero.xp}.", "good")
        elif hero.sessions % every == 0:
            hero.traits_owed += 1
            say(table, f"{hero.name} has earned a new trait.", "good")
        else:
            say(table, f"{hero.name} is {hero.sessions % every} of {every} sessions towards a new trait.")


def lose_trait(state: Tiny, hero: Hero, key: str) -> None:
    hero.traits.remove(key)
    if key == "martial-artist":
        hero.groups = [each for each in hero.groups if each != UNARMED]
        hero.mastered = [each for each in hero.mastered if each != UNARMED]
    hero.hp = min(hero.hp, sheet.max_hp(state, hero))


def _learn_command(table: Table, state: Tiny, hero: Hero, price: int) -> Command:
    content = state.content
    full = len(hero.traits) - 1 >= content.growth.most_traits + legal.extra_traits(content, hero.heritage)

    def learn(trait: str, swap: str = "") -> None:
        for key in (*hero.traits, trait):
            if swap and content.traits[key].needs_trait == swap:
                raise IllegalChoice(
                    f"{content.traits[key].name} needs {content.traits[swap].name}: give up another."
                )
        hero.xp, hero.traits_owed = hero.xp - price, hero.traits_owed - (not price)
        if swap:
            lose_trait(state, hero, swap)
        creation.gain_trait(state, hero, trait)
        instead = f", in place of {content.traits[swap].name}" if swap else ""
        say(table, f"{hero.name} learns {content.traits[trait].name}{instead}.", "good")

    form = [pick("trait", "Trait", legal.open_traits(content, hero.traits, state.setup.prestige))]
    form += [pick("swap", "In place of", {key: content.traits[key].name for key in hero.traits[1:]})] * full
    shown = Caption(
        f"{hero.name} learns a trait",
        cost=f"{price} XP" * bool(price),
        rule="advancement",
        slot=Slot(GROWTH, "star"),
    )
    return Command(f"learn:{hero.id}", shown, learn, tuple(form))


def training_options(groups: dict[str, str], types: dict[str, str]) -> dict[str, str]:
    """Proficiencies and masteries, as one pick."""
    masteries = {key: f"Mastery: {name}" for key, name in types.items()}
    return {f"group-{key}": f"Proficiency: {name}" for key, name in groups.items()} | masteries


def place_of(hero: Hero, training: str) -> tuple[list[str], str]:
    """The list on the sheet that such an option belongs in, and its key there."""
    return hero.groups if training.startswith("group-") else hero.mastered, training.removeprefix("group-")


def _trainings(state: Tiny, hero: Hero) -> dict[str, str]:
    content = state.content
    groups = legal.open_groups(content, hero.heritage, hero.traits)
    known = [key for key in groups if key in hero.groups or key == UNARMED]
    types = {
        key: name
        for group in known
        for key, name in legal.open_masteries(content, group, hero.traits).items()
    }
    return training_options(
        {key: name for key, name in groups.items() if key not in known},
        {key: name for key, name in types.items() if key not in hero.mastered},
    )


def growth_commands(table: Table, state: Tiny, hero: Hero) -> list[Command]:
    prices = state.content.growth
    if state.setup.growth == "simple":
        return [_learn_command(table, state, hero, 0)] if hero.traits_owed else []
    trainings = _trainings(state, hero)
    gain = min(prices.hp_bought, characters.MOST_HP - hero.extra_hp)

    def toughen() -> None:
        hero.xp, hero.extra_hp = hero.xp - prices.xp_for_hp, hero.extra_hp + gain
        hero.hp = min(hero.hp + gain, sheet.max_hp(state, hero))
        say(table, f"{hero.name} now has {sheet.max_hp(state, hero)} HP at most.", "good")

    def train(training: str) -> None:
        hero.xp -= prices.xp_for_weapon
        known, key = place_of(hero, training)
        known.append(key)
        say(table, f"{hero.name} gains {trainings[training]}.", "good")

    def shown(what: str, price: int) -> Caption:
        return Caption(
            f"{hero.name} {what}", cost=f"{price} XP", rule="advancement", slot=Slot(GROWTH, "star")
        )

    commands = []
    if hero.xp >= prices.xp_for_hp and gain > 0:
        commands.append(Command(f"toughen:{hero.id}", shown(f"gains {gain} HP", prices.xp_for_hp), toughen))
    if hero.xp >= prices.xp_for_weapon and trainings:
        form = (pick("training", "In what", trainings),)
        commands.append(
            Command(f"train:{hero.id}", shown("trains with weapons", prices.xp_for_weapon), train, form)
        )
    if hero.xp >= prices.xp_for_trait:
        commands.append(_learn_command(table, state, hero, prices.xp_for_trait))
    return commands


def blocked(state: Tiny, hero: Hero) -> list[Blocked]:
    prices, slot = state.content.growth, Slot(SHEET, "star", 5)
    if state.setup.growth == "xp":
        reason = f"it takes {prices.xp_for_trait} XP, and {hero.name} has {hero.xp}" * (
            hero.xp < prices.xp_for_trait
        )
    else:
        reason = f"one comes every {prices.sessions_a_trait} sessions" * (not hero.traits_owed)
    return [Blocked(f"learn:{hero.id}", "Learn a trait", reason, slot=slot)] * bool(reason)


def sheet_commands(table: Table, state: Tiny, hero: Hero) -> list[Command]:
    questions = {
        key: each
        for key, each in STANDING.items()
        if (not each.traits or set(each.traits) & set(hero.traits)) and (state.guided or key != "asked")
    }

    def answer(**given: str) -> None:
        before = {key: standing(hero, key) for key in given}
        for key, value in given.items():
            if value != before[key]:
                hero.answers[key] = value
                say(
                    table,
                    f"{hero.name}'s standing answer. {questions[key].label}: "
                    f"{questions[key].answers[value]}.",
                )

    def reword(**given: str) -> None:
        for key, value in given.items():
            if value != getattr(hero, key):
                say(table, f"{hero.name}'s {key} is now {value}.")
                setattr(hero, key, value)
        state.names |= {} if state.solo else {hero.seat: hero.name}

    answers = tuple(
        pick(key, each.label, each.answers, False, standing(hero, key)) for key, each in questions.items()
    )
    words = (creation.NAME, creation.BELIEF)
    lasting = Caption(
        "Standing answers",
        "So that nobody waits for you",
        rule="standing-answers",
        slot=Slot(SHEET, "list-checks"),
    )
    return [
        Command(f"answers:{hero.id}", lasting, answer, answers),
        Command(
            f"reword:{hero.id}",
            Caption("Change name or belief", slot=Slot(SHEET, "pencil", 1)),
            reword,
            words,
        ),
    ]
