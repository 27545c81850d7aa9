"""Tiny Dungeon's maps for export."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from undercroft.draw.atlas import Atlas, Chart, KeyEntry, sentences
from undercroft.dungeon.mapview import warren_doors
from undercroft.dungeon.squares import point
from undercroft.dungeon.warren import inward
from undercroft.engine.errors import BadSetup
from undercroft.engine.game import Game
from undercroft.engine.text import capital, count, counted, listing
from undercroft.engine.views import MapRoom, MapView, Token
from undercroft.games.tiny import floor, mapview
from undercroft.games.tiny.content import Content
from undercroft.games.tiny.delve import encounters, placing
from undercroft.games.tiny.reference import attack_text
from undercroft.games.tiny.resting import in_hours
from undercroft.games.tiny.state import Room, Tiny
from undercroft.games.tiny.things import EnemyKind


class TinyAtlas(Atlas[Tiny]):
    fixed = {"mode": "solo"}

    def roll(self, state: Tiny) -> Chart:
        return _chart(state, is_played=False)

    def chart(self, game: Game) -> Chart:
        if not game.state.rooms:
            raise BadSetup(
                "This table plays by ranges, with no dungeon map: change to the "
                "grid, or map a new dungeon instead."
            )
        return _chart(game.state, is_played=True)

    def seen(self, game: Game, seat: str | None) -> MapView:
        """In a fight by ranges the page shows no map. The rooms are still those that the party has seen."""
        if shown := game.view(seat).map:
            return shown
        drawn = mapview.dungeon_map(game.state, None, sees_all=False)
        return structs.replace(
            drawn, tokens=[each for each in drawn.tokens if each.kind not in ("hero", "foe")]
        )


def _chart(state: Tiny, is_played: bool) -> Chart:
    rooms, key, tokens, kinds = [], [], [], []
    for number, room in enumerate(state.rooms.values(), 1):
        squares = [point(each) for each in room.squares]
        rooms.append(
            MapRoom(str(number), squares, "unexplored" if is_played and not room.seen else "explored")
        )
        met, waiting = _met_in(state, room), _waiting_in(state, room)
        kinds += [*met, *waiting]
        text = sentences(
            room.text,
            "Dark" * room.dark,
            counted(each.name for each in (*met, *waiting)),
            *_contents(state, room),
        )
        key.append(KeyEntry(str(number), capital(room.name), text))
        tokens += _tokens(state, room, waiting)
    if is_played:
        live = mapview.dungeon_map(state, None, sees_all=True).tokens
        tokens += [each for each in live if each.kind in ("hero", "foe") or each.icon == "dropped"]
    ways = [
        (room, is_played and room.seen and state.rooms[room.parent].seen)
        for room in state.rooms.values()
        if room.parent
    ]
    doors = warren_doors(state.rooms[floor.GATE], ways)
    drawn = MapView(floor.WIDTH, floor.HEIGHT, doors[-1].near, rooms, doors, tokens)
    key += [_numbers(state.content, kind) for kind in dict.fromkeys(kinds)]
    if not state.delve:
        return Chart(state.title, drawn, key)
    site = placing.site_of(state)
    story = KeyEntry("", "The delve", sentences(site.text, site.goal))
    return Chart(state.title, drawn, [story, *key], f"for {count(placing.party_size(state), 'adventurer')}")


def _met_in(state: Tiny, room: Room) -> list[EnemyKind]:
    """Those that are in play, hidden or not."""
    if state.on_grid:
        return [each.kind for each in state.standing_enemies if each.at in room.squares]
    is_here = state.delve is not None and placing.here(state) is room
    return [each.kind for each in state.standing_enemies if is_here]


def _waiting_in(state: Tiny, room: Room) -> list[EnemyKind]:
    if room.done or not state.delve or (state.enemies and placing.here(state) is room):
        return []
    if room.holds == "lair":
        return encounters.lair_of(state)
    return encounters.pack_of(state, room.what) if room.holds == "enemies" else []


def _contents(state: Tiny, room: Room) -> Iterator[str]:
    tables = state.content.delve
    if room.done:
        return
    if room.holds == "trap":
        trap = tables.traps[room.what]
        damage = f"{trap.harm} {trap.element or 'damage'}" * bool(trap.harm)
        harm = listing([each for each in (damage, trap.condition) if each])
        yield (
            f"Trap: {trap.name} ({'everyone' if trap.everyone else 'the first in'} "
            f"must Save{f', or {harm}' * bool(harm)})"
        )
    elif room.holds == "obstacle":
        obstacle = tables.obstacles[room.what]
        cost = "loses the treasure" if obstacle.prize else f"costs {in_hours(tables.numbers.obstacle_hours)}"
        cost = f"risks {obstacle.harm} HP" if obstacle.harm else cost
        yield sentences(f"Obstacle: {obstacle.name}", obstacle.text, f"A failed Test {cost}")
    if room.prize:
        yield "Treasure"


def _tokens(state: Tiny, room: Room, waiting: Sequence[EnemyKind]) -> list[Token]:
    back, tables = [point(each) for each in inward(room)[::-1]], state.content.delve
    tokens = []
    if room.holds == "trap" and not room.done:
        tokens.append(Token("hazard", back.pop(0), "^", tables.traps[room.what].name, "spikes"))
    elif room.holds == "obstacle" and not room.done:
        obstacle = tables.obstacles[room.what]
        tokens.append(
            Token("treasure" if obstacle.prize else "hazard", back.pop(0), "?", obstacle.name, obstacle.icon)
        )
    if room.prize and not room.done and room.holds != "obstacle":
        tokens.append(Token("treasure", back.pop(0), "$", "Treasure", "token"))
    foes = zip(waiting, back, strict=False)
    return tokens + [
        Token("foe", square, kind.name[:1].lower(), kind.name, kind.icon) for kind, square in foes
    ]


def _numbers(content: Content, kind: EnemyKind) -> KeyEntry:
    attack, traits = attack_text(kind), ", ".join(content.traits[key].name for key in kind.traits)
    return KeyEntry(
        "", kind.name, sentences(f"{kind.hp} HP, {count(kind.actions, 'action')}", attack, traits)
    )


ATLAS = TinyAtlas()
