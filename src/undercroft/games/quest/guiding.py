"""The Guide's commands for running the game: rolls, results, foes and the map."""

from functools import partial

from msgspec import structs

from undercroft.engine.choices import Caption, Field, Slot
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.table import Table
from undercroft.games.quest import harm, kit, mapping
from undercroft.games.quest.moves import fighting, growth
from undercroft.games.quest.rolling import SETTLERS, Attempt, amend, make_move, move_name, offer
from undercroft.games.quest.state import Foe, Quest
from undercroft.games.quest.things import RANGES, STATS, Range, Stat
from undercroft.roleplay.commands import Command, pick
from undercroft.roleplay.events import Applied
from undercroft.roleplay.guiding import RESULTS, recent_rolls
from undercroft.roleplay.state import GUIDE, Pending

GUIDING, FOES = "Guide", "Foes"
MOST_FOES = 30
_ASKED: dict[str, Stat] = {
    "spout-lore": "int",
    "discern-realities": "wis",
    "parley": "cha",
    "defend": "con",
    "stay-sharp": "wis",
}
_RANGES: dict[str, str] = {each: each.capitalize() for each in RANGES}


def _range(key: str) -> Range:
    return next(each for each in RANGES if each == key)


def _attempt(key: str) -> Attempt:
    defied = next((stat for stat in STATS if key == f"defy-{stat}"), None)
    return Attempt("defy-danger", defied) if defied else Attempt(key, _ASKED[key])


def _roll_as_asked(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    if key == "roll":
        make_move(table, state, state.heroes[pending.about], _attempt(pending.detail))


SETTLERS["asked"] = _roll_as_asked


def guide_commands(table: Table, state: Quest) -> list[Command]:
    return [
        *_hero_commands(table, state),
        *_foe_commands(table, state),
        *mapping.map_commands(table, state),
        *kit.edit_commands(table, state),
        *kit.gift_commands(table, state),
        *kit.house_commands(table, state),
    ]


def _hero_commands(table: Table, state: Quest) -> list[Command]:
    heroes = {hero.id: hero.name for hero in state.party}
    moves = {f"defy-{stat}": f"Defy Danger +{stat.upper()}" for stat in STATS} | {
        key: move_name(state, key) for key in _ASKED
    }

    def ask(hero: str, move: str, why: str = "") -> None:
        for each in state.party if hero == "all" else [state.heroes[hero]]:
            answers = {"roll": f"Roll {moves[move]}", "other": "Do something else"}
            offer(
                table,
                state,
                "asked",
                f"The Guide asks for {moves[move]}. {why}".strip(),
                each,
                each,
                options=answers,
                detail=move,
            )

    def hurt(hero: str, damage: int, armor: str = "counts") -> None:
        blow = harm.Blow([("from the Guide", damage)], () if armor == "counts" else ("ignores-armor",))
        harm.hurt_hero(table, state, state.heroes[hero], blow)

    def change(roll: str, total: int) -> None:
        amend(table, state, state.results[roll], total, "the Guide's ruling")

    who = pick("hero", "Who", heroes)
    asking = (
        pick("hero", "Who", heroes | {"all": "Everyone"}),
        pick("move", "Move", moves),
        Field("why", "Why", required=False),
    )
    hurting = (
        who,
        Field("damage", "Damage", "number", least=0, most=99),
        pick("armor", "Armor", {"counts": "Counts", "ignored": "Is ignored"}, False),
    )
    commands = [
        Command("ask", Caption("Ask for a roll", slot=Slot(GUIDING, "dices")), ask, asking),
        Command("hurt", Caption("Deal damage", slot=Slot(GUIDING, "heart-crack", 1)), hurt, hurting),
        Command(
            "milestone",
            Caption("Call a milestone", rule="milestone", slot=Slot(GUIDING, "flag", 2)),
            partial(growth.reach_milestone, table, state),
        ),
    ] * bool(heroes)
    changing = (
        pick("roll", "Roll", recent_rolls(state)),
        Field("total", "Its new total", "number", least=-9, most=30),
    )
    shown = Caption("Change a result", "Its effects are applied afresh", slot=Slot(RESULTS, "pencil"))
    return commands + [Command("amend", shown, change, changing)] * bool(state.results)


def _foe_commands(table: Table, state: Quest) -> list[Command]:
    kinds = state.own_foes | state.content.foes

    def add(foe: str, number: int = 1, range: str = "close") -> None:
        if len(state.foes) + number > MOST_FOES:
            raise IllegalChoice(f"A scene holds {MOST_FOES} foes: remove some first.")
        placed = [harm.place_foe(state, kinds[foe], _range(range), hidden=True) for _ in [0] * number]
        table.tell(
            Applied(
                f"Hidden, until you reveal them: {', '.join(each.name for each in placed)}.", seats=(GUIDE,)
            )
        )

    def clear() -> None:
        state.foes = {key: foe for key, foe in state.foes.items() if foe.hidden}
        table.tell(Applied("The scene's foes are gone."))

    def gang_up(hero: str) -> None:
        harm.attack(table, state, state.foes_in_view, state.heroes[hero])

    slot = Slot(FOES, "skull")
    form = (
        pick("foe", "Foe", {key: each.name for key, each in kinds.items()}),
        Field("number", "How many", "number", False, 1, 12, default=1),
        pick("range", "Range", _RANGES, False, "close"),
    )
    commands = [Command("foe", Caption("Add foes", "Hidden until you reveal them", slot=slot), add, form)]
    if hidden := [foe for foe in state.foes.values() if foe.hidden]:
        commands.append(
            Command(
                "reveal-all", Caption("Reveal them all", slot=slot), partial(_reveal, table, state, *hidden)
            )
        )
    if len(state.foes_in_view) > 1 and state.party:
        who = pick("hero", "Whom", {hero.id: hero.name for hero in state.party})
        commands.append(
            Command(
                "gang-up",
                Caption(
                    "All attack together",
                    f"The worst damage, {state.content.numbers.further_attacker:+} for each other",
                    slot=slot,
                ),
                gang_up,
                (who,),
            )
        )
    commands += [Command("clear", Caption("Clear the scene", slot=slot), clear)] * (
        len(hidden) < len(state.foes)
    )
    return commands + [command for foe in state.foes.values() for command in _commands_for(table, state, foe)]


def _reveal(table: Table, state: Quest, *foes: Foe) -> None:
    table.reveal()
    for foe in foes:
        # It takes the first number among the hidden, since "Goblin 2" alone would give away a first.
        numbered = [
            each
            for each in state.foes.values()
            if each.hidden and each.name.rstrip(" 0123456789") == foe.kind.name
        ]
        if foe in numbered:
            first = min(numbered, key=lambda each: (len(each.name), each.name))
            foe.name, first.name = first.name, foe.name
        foe.hidden = False
        table.tell(Applied(f"{foe.name} appears, at {foe.range} range. {foe.kind.text}".strip(), "bad"))


def _commands_for(table: Table, state: Quest, foe: Foe) -> list[Command]:
    seats = (GUIDE,) if foe.hidden else None

    def strike(hero: str) -> None:
        harm.attack(table, state, [foe], state.heroes[hero])

    def edit(name: str, hp: int, armor: int, damage: int, range: str, cover: str) -> None:
        foe.kind = structs.replace(foe.kind, hp=max(hp, foe.kind.hp), armor=armor, damage=damage)
        foe.name, foe.hp, foe.range, foe.cover, foe.focus = name, hp, _range(range), int(cover), ""
        words = (
            f"The Guide sets {name} to {hp} HP, {armor} armor, {damage} damage, {range} range, "
            f"{fighting.COVER[foe.cover].lower()}."
        )
        table.tell(Applied(words, seats=seats))

    def remove() -> None:
        del state.foes[foe.id]
        table.tell(Applied(f"{foe.name} is gone.", seats=seats))

    shown = partial(Caption, group=foe.name, target=foe.id, slot=Slot(FOES, "skull", 1))
    form = (
        Field("name", "Name", least=1, most=60, default=foe.name),
        *(
            Field(key, label, "number", most=99, default=now)
            for key, label, now in (
                ("hp", "HP", foe.hp),
                ("armor", "Armor", foe.kind.armor),
                ("damage", "Damage", foe.kind.damage),
            )
        ),
        pick("range", "Range", _RANGES, default=foe.range),
        pick(
            "cover",
            "Cover",
            {str(at): each for at, each in enumerate(fighting.COVER)},
            default=str(foe.cover),
        ),
    )
    commands = [
        Command(f"reveal:{foe.id}", shown("Reveal it"), partial(_reveal, table, state, foe))
    ] * foe.hidden
    if foe.hp and not foe.hidden and state.party:
        commands.append(
            Command(
                f"attack:{foe.id}",
                shown("It attacks"),
                strike,
                (pick("hero", "Whom", {hero.id: hero.name for hero in state.party}),),
            )
        )
    return [
        *commands,
        Command(f"edit:{foe.id}", shown("Edit it"), edit, form),
        Command(f"remove:{foe.id}", shown("Remove it"), remove),
    ]
