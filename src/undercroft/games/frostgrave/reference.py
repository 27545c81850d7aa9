"""The rules in our own words, with the packs' numbers."""

from undercroft.engine.text import by_faces
from undercroft.engine.views import Topic
from undercroft.games.frostgrave.campaign import campaign_topics
from undercroft.games.frostgrave.content import Content, Entry, Profile, share

OURS = " (House value.)"


def topics(content: Content) -> list[Topic]:
    found = [Topic(key, title, "Rules", text) for key, (title, text) in _rules(content).items()]
    found += [Topic(key, title, "The dungeon", text) for key, (title, text) in _dungeon(content).items()]
    found += [
        Topic(
            f"spell-{key}",
            each.name,
            "Spells",
            f"{each.school.capitalize()}, {each.number}. {each.text}{_mark(each)}",
        )
        for key, each in content.spells.items()
    ]
    for key, trap in content.traps.items():
        test = f"Unless it passes {trap.stat.capitalize()} {trap.target}: " if trap.stat else ""
        found.append(Topic(f"trap-{key}", trap.name, "Traps", f"{test}{trap.text}{_mark(trap)}"))
    for section, profiles in (("Figures", content.figures), ("Creatures", content.creatures)):
        found += [Topic(key, each.name, section, _profile(content, each)) for key, each in profiles.items()]
    for key, table in content.tables.items():
        found.append(
            Topic(
                f"table-{key}",
                f"{key.replace('-', ' ').capitalize()} table",
                "Tables",
                _bands(table.faces) + _mark(table),
            )
        )
    known = {topic.key for topic in found}
    return found + [topic for topic in campaign_topics(content) if topic.key not in known]


def _mark(entry: Entry) -> str:
    return OURS * entry.house


def _profile(content: Content, profile: Profile) -> str:
    stats = profile.stats
    line = (
        f"Move {stats.move}, Fight {stats.fight:+}, Shoot {stats.shoot:+}, Armour {stats.armour}, Will "
        f"{stats.will:+}, Health {stats.health}"
    )
    extras = [*(content.item(key).name.lower() for key in (*profile.gear, *profile.brings)), *profile.traits]
    extras += [f"x{profile.multiplier} damage"] * (profile.multiplier > 1) + [f"{profile.cost} gc"] * bool(
        profile.cost
    )
    extras += [f"Trap Bonus +{profile.trap_bonus} (ours)"] * bool(profile.trap_bonus)
    return "; ".join([line, *extras]) + "." + _mark(profile)


def _bands(faces: tuple[str, ...]) -> str:
    return "; ".join(f"{span}: {row.replace('-', ' ')}" for span, row in by_faces(faces)) + "."


def _rules(content: Content) -> dict[str, tuple[str, str]]:
    n = content.numbers
    trap_faces = "1" if n.initiative_trap == 1 else f"roll of {n.initiative_trap} or less"
    trap = f"A {trap_faces} lets you spring a trap on anyone. " * bool(n.initiative_trap)
    tunnel = f", or {n.tunneller_passes}{'+' * (n.tunneller_passes < 19)} with a tunnel fighter,"
    critical = "double" if n.critical_multiplier == 2 else f"x{n.critical_multiplier} damage"
    return {
        "aim": (
            "The aim",
            f"Explore, and carry treasure out by any outer door. Alone, {n.solo_win} wins; against a "
            f"rival, the most does. The game ends when all {n.treasures} have gone, when a warband has "
            f"nobody left inside (the other takes what remains), or after turn {n.last_turn}.",
        ),
        "initiative": (
            "Initiative",
            "A d20 each turn sets the order in every phase: Wizard, Apprentice, Soldier, and then the "
            f"creatures. {trap}A 20{tunnel * (n.tunneller_passes < 20)} lets one "
            "figure and its group pass through a wall.",
        ),
        "activation": (
            "Activation",
            "A figure has two actions, and only one may be other than a move. A caster may bring up to "
            f'{n.most_commanded} soldiers within {n.command_reach}" into its phase: click them first. In a '
            "group activation they all move, and then all act.",
        ),
        "movement": (
            "Movement",
            'A square is an inch, and a diagonal 1.4". '
            f"A second move is {share(n.second_move_percent)} the first. Figures pass "
            "through friends. Those on neighbouring squares are in combat, and cannot move. A creature "
            "always stops a figure that passes it; a rival may.",
        ),
        "orders": (
            "Group orders",
            "In the Soldier phase, one order moves every soldier that sees no enemy. Carriers make for an "
            "exit instead. It never jumps a "
            "chasm or starts a fight, and it stops when an enemy comes into sight.",
        ),
        "melee": (
            "Melee",
            f"Both roll d20 + Fight, with +{n.support} for each friend fighting only that enemy. The higher "
            "total, plus the weapon, less Armour, is the damage; on a tie both strike. The winner may part "
            f"the two. With critical hits, a natural 20 wins and does {critical}.",
        ),
        "shooting": (
            "Shooting",
            f"d20 + Shoot must beat the target's d20 + Fight, which has {n.in_the_way:+} for each thing in "
            f"the way, {n.light_cover:+} in a doorway, {n.heavy_cover:+} behind furniture, "
            f"{n.shooter_moved:+} if the shooter moved, and {n.large_dodge:+} if it is large. A shot into a "
            f'melee finds anyone in it. Nobody sees past {n.sight}".',
        ),
        "casting": (
            "Casting",
            f"Out of combat, roll the casting number on a d20; an apprentice has {n.apprentice_casting:+}. A "
            f"caster may then spend Health, one for one, up to a total of {n.most_empowered}. "
            f"{n.backlash_in_words} Only {n.most_spells_scored} spells a game earn experience (our limit). A "
            "target resists with d20 + Will against the total.",
        ),
        "wounded": (
            "Wounded",
            f"At {n.wounded_at} Health or less, or after mould, a rat or a torch until healed: one "
            f"action, and {n.wounded_roll:+} on every roll. Undead and constructs are never Wounded.",
        ),
        "creatures": (
            "Creatures",
            "A creature fights the weakest figure that it touches; else it goes for the nearest that it "
            f'sees within {n.creature_sight}", or shoots it; else it wanders. It opens no doors.',
        ),
        "treasure": (
            "Treasure",
            "Picking it up takes an action, with no enemy beside it or you. A carrier has "
            f"{n.burden_in_words}. At the first lift a d20 brings an encounter on "
            f"{n.pickup_encounter}+, and a trap on a 1.",
        ),
    }


def _dungeon(content: Content) -> dict[str, tuple[str, str]]:
    n = content.numbers
    return {
        "doors": (
            "Doors",
            f'Opening one costs {n.door_cost}" of a move, and rolls what lies behind. It stays open. An '
            "entry door not used in turn 1 can only be an exit.",
        ),
        "locked-doors": (
            "Locked doors",
            f"As an action: pick it with Will + Trap Bonus against {n.pick_lock}, or break it with Fight "
            f"against {n.break_door}. A picked one can be locked again from the next turn. Behind it is a "
            "Lair or a Treasure room.",
        ),
        "secret-doors": (
            "Secret doors",
            "Where there is no monster and no other way on, an action and Will + Trap Bonus against "
            f"{n.secret_door} finds one. Thieves and treasure hunters add Fight, and casters may empower.",
        ),
        "fireplace": (
            "Fireplace",
            "A figure with a hand free takes a torch: +3 magic damage, tripled on undead and doubled on "
            "constructs and plants, and it leaves the victim Wounded. It goes out on an even roll, and "
            f'does nothing to demons. Undead need Will {n.face_torch} to attack its bearer, or keep 3" off.',
        ),
        "cupboard": (
            "Cupboard",
            "One figure may spend both actions to search it, once. It may hold a potion, a grimoire or a "
            "diseased rat.",
        ),
        "rack": (
            "Weapons rack",
            "One figure may spend both actions to search it, once. It may hold a weapon with +2 Fight.",
        ),
        "mould": (
            "Mould",
            f'When the door opens, all within 2" test Move {n.mould} or are Wounded. Cross at '
            f"{n.rough_speed} speed, or dash and test again. "
            f"Elemental Ball or Grenade, cast with {n.mould} or more, clears it.",
        ),
        "magic-circle": (
            "Magic Circle",
            "+3 to cast inside it. A figure that does nothing there heals 2, if nobody cast from it that "
            "turn. A wizard may store a spell as a 20, or a caster may resurrect a fallen figure: either "
            "drains it.",
        ),
        "chasm": (
            "Chasm",
            f"Jump it with d20 + Move against {n.chasm}, spending up to 3 Health afterwards if need be. A "
            "fall takes the figure down, unless Slowfall saves it for the next game.",
        ),
        "throne": (
            "Throne",
            f"A ruler and {content.court.guards} guards. While the ruler lives and stays on the throne, the "
            "other monsters in the room have +1 Armour and +2 damage. It can fight, but not move.",
        ),
    }
