"""Dungeon Quest's maps for export."""

from collections.abc import Iterator, Sequence

from undercroft.draw.atlas import Atlas, Chart, KeyEntry, sentences
from undercroft.dungeon.mapview import warren_doors, warren_rooms
from undercroft.dungeon.squares import point
from undercroft.dungeon.warren import inward
from undercroft.engine.errors import BadSetup
from undercroft.engine.game import Game
from undercroft.engine.text import capital, counted, listing
from undercroft.engine.views import MapRoom, MapView, Token
from undercroft.games.quest.solo import delving, placing
from undercroft.games.quest.solo.content import Hazard
from undercroft.games.quest.solo.state import PORCH, SITE, Room
from undercroft.games.quest.solo.telling import tale, villain_of, worded
from undercroft.games.quest.state import Quest
from undercroft.games.quest.things import DEBILITIES, FoeKind


class QuestAtlas(Atlas[Quest]):
    fixed = {"mode": "solo", "hero": ""}

    def roll(self, state: Quest) -> Chart:
        return _chart(state, None)

    def chart(self, game: Game) -> Chart:
        state: Quest = game.state
        if not (state.adventure and state.adventure.rooms):
            cause = "The hero is not made yet" if state.solo else "A table with a Guide keeps no dungeon"
            raise BadSetup(f"{cause}: map a new dungeon instead.")
        shown = game.view().map
        return _chart(
            state, [each for each in (shown.tokens if shown else ()) if each.kind in ("hero", "foe")]
        )

    def seen(self, game: Game, seat: str | None) -> MapView | None:
        """Outside the dungeon the page shows no map, but the hero remembers the rooms."""
        rooms = tale(game.state).rooms
        if (shown := game.view(seat).map) or not rooms[PORCH].visited:
            return shown
        visited = {key: room for key, room in rooms.items() if room.visited}
        doors = warren_doors(
            rooms[PORCH], [(room, room.visited) for room in rooms.values() if room.parent in visited]
        )
        return MapView(
            placing.WIDTH,
            placing.HEIGHT,
            doors[-1].near,
            warren_rooms(list(visited.values()), None),
            doors,
            [],
        )


def _chart(state: Quest, figures: Sequence[Token] | None) -> Chart:
    """`figures` are those in play, or None for a new dungeon."""
    story, is_played = tale(state), figures is not None
    rooms, key, tokens, kinds = [], [], list(figures or ()), []
    for number, room in enumerate(story.rooms.values(), 1):
        squares = [point(each) for each in room.squares]
        rooms.append(
            MapRoom(str(number), squares, "unexplored" if is_played and not room.visited else "explored")
        )
        is_met = room is story.room and bool(state.foes_in_view)
        foes = [each.kind for each in state.foes_in_view] if is_met else _waiting_in(state, room)
        kinds += foes
        text = sentences(
            worded(state, room.text), counted(capital(each.name) for each in foes), *_contents(state, room)
        )
        key.append(KeyEntry(str(number), capital(worded(state, room.name)), text))
        tokens += _tokens(state, room, () if is_met else foes)
    doors = warren_doors(
        story.rooms[PORCH], [(room, room.visited) for room in story.rooms.values() if room.parent]
    )
    about = KeyEntry(
        "",
        "The adventure",
        worded(state, sentences(villain_of(state).hook, villain_of(state).goal, story.history)),
    )
    return Chart(
        capital(state.land.places[SITE].name),
        MapView(placing.WIDTH, placing.HEIGHT, doors[-1].near, rooms, doors, tokens),
        [about, *key, *map(_numbers, {each.name: each for each in kinds}.values())],
    )


def _waiting_in(state: Quest, room: Room) -> list[FoeKind]:
    if room.done or room.holds not in ("foes", "lair"):
        return []
    return [villain_of(state).foe] * (room.holds == "lair") + [state.content.foes[room.what]] * room.number


def _contents(state: Quest, room: Room) -> Iterator[str]:
    if room.done:
        return
    if room.holds == "hazard":
        hazard = state.content.solo.hazards[room.what]
        yield sentences(f"Hazard: {hazard.name}", worded(state, hazard.text), _stakes(hazard))
    elif room.holds == "chest":
        yield "A trapped chest" if room.trapped else "A chest"
    elif feature := delving.feature_of(state, room):
        yield worded(state, feature.text)
    if room.bane:
        yield worded(state, "The bane of {villain} is here: {bane}")
    if room.cache:
        yield "A hidden cache"


def _stakes(hazard: Hazard) -> str:
    miss = hazard.miss
    costs = [
        f"{amount} damage past armor" if effect == "harm" else f"{amount:+} {effect}"
        for effect, amount in miss.does.items()
    ]
    costs += [DEBILITIES[miss.debility]] if miss.debility else []
    stats = listing([stat.upper() for stat in hazard.ways], "or")
    return f"Defy Danger with {stats}" + f". On 6-: {listing(costs)}" * bool(costs)


def _tokens(state: Quest, room: Room, foes: Sequence[FoeKind]) -> list[Token]:
    back = [point(each) for each in inward(room)[::-1]]
    if room.done:
        return []
    if room.holds == "hazard":
        return [Token("hazard", back[0], "^", capital(state.content.solo.hazards[room.what].name), "spikes")]
    if room.holds == "chest":
        return [Token("treasure", back[0], "$", "Chest", "chest-trapped" if room.trapped else "chest-closed")]
    if feature := delving.feature_of(state, room):
        return [
            Token(
                "hero" if room.holds == "stranger" else "feature",
                back[0],
                "?",
                capital(feature.name),
                feature.icon,
            )
        ]
    placed = zip(foes, back, strict=False)
    return [Token("foe", square, foe.name[:1].lower(), capital(foe.name), foe.icon) for foe, square in placed]


def _numbers(kind: FoeKind) -> KeyEntry:
    tags = (tag.replace("-", " ") for tag in kind.tags)
    numbers = ", ".join((f"{kind.hp} HP", f"{kind.armor} armor", f"{kind.damage} damage", *tags))
    return KeyEntry(
        "", capital(kind.name), sentences(numbers, f"Instinct: {kind.instinct}" * bool(kind.instinct))
    )


ATLAS = QuestAtlas()
