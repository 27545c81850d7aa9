"""Making monsters, and bringing them into a fight and out of it."""

from string import ascii_uppercase

from undercroft.games.pocket.state import Monster, Pocket


def make_monster(state: Pocket, key: str, home: int, square: int = 0) -> Monster:
    content = state.content
    kind = content.monsters[key]
    tiers = content.tiers_beyond(state.package, state.tier)
    step = content.extension.boss if kind.boss else content.extension.monster
    hp = kind.hp + tiers * step.hp
    defense = kind.defense + tiers * step.defense
    return Monster(key, home, square, hp, hp, defense, kind.move, tiers * step.damage)


def enlist(state: Pocket, monster: Monster) -> None:
    """Add a monster to the fight, under the first letter that is free."""
    monsters = state.combat.monsters
    taken = [each.letter for each in monsters]
    index, letter = 0, "A"
    while letter in taken:
        index += 1
        letter = ascii_uppercase[index] if index < 26 else f"{ascii_uppercase[index % 26]}{index // 26}"
    monster.letter = letter
    monsters.append(monster)


def rested(state: Pocket, monster: Monster) -> Monster:
    """A new copy at full HP, and free of all that a fight did to it."""
    return Monster(
        monster.kind,
        monster.home,
        monster.square,
        monster.max_hp,
        monster.max_hp,
        monster.defense,
        state.kind(monster).move,
        monster.extra_damage,
        spawned=monster.spawned,
        has_summoned=monster.has_summoned,
    )


def send_home(state: Pocket, monster: Monster) -> None:
    state.combat.monsters.remove(monster)
    lurker, lurkers = rested(state, monster), state.rooms[monster.home].lurkers
    if state.plan.owner[lurker.square] != lurker.home:
        squares = state.plan.rooms[lurker.home]
        lurker.square = squares[len(lurkers) % len(squares)]
    state.change_room(monster.home, lurkers=(*lurkers, lurker))
