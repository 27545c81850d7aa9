"""Which rooms get a treasure token: the limits, Reveal Secret and Fool's Gold."""

from undercroft.games.frostgrave.board import Door
from undercroft.games.frostgrave.generator.draft import Draft
from undercroft.games.frostgrave.generator.ground import apart
from undercroft.games.frostgrave.state import Frostgrave, Treasure

_FULL = 0.55  # The share of a board that a dungeon can be counted on to cover.
_SQUARES_A_ROOM = 50  # With the passageway that leads to it.


def tokens_missing(state: Frostgrave) -> int:
    return state.content.numbers.treasures - len(_counted(state))


def may_find_token(state: Frostgrave, side: int) -> bool:
    setup, most = state.setup, state.content.numbers.treasures
    alone = setup.mode == "solo" or (setup.mode == "companion" and setup.players == 1)
    found = sum(treasure.finder == side for treasure in _counted(state))
    return tokens_missing(state) > 0 and (alone or 2 * found < most)


def owes_tokens(state: Frostgrave) -> bool:
    return state.setup.force_treasure and tokens_missing(state) > 0


def needs_treasure_room(state: Frostgrave, draft: Draft) -> bool:
    rooms_left = (_FULL - draft.share_used) * state.board.size**2 / _SQUARES_A_ROOM
    return owes_tokens(state) and rooms_left <= tokens_missing(state) and may_find_token(state, draft.side)


def place_token(state: Frostgrave, draft: Draft, rolled: bool) -> list[int]:
    """In what was just placed. Returns only where, so that nothing later can tell a fake from a real one."""
    room = draft.area.kind, draft.area.ordinal
    is_new = draft.number > len(draft.before.areas)
    fakers = tuple(index for index, side in enumerate(state.sides) if is_new and side.fools_room == room)
    if not fakers and not (rolled and may_find_token(state, draft.side)):
        return []
    state.treasures.append(Treasure(len(state.treasures) + 1, draft.token_square, draft.side, fakers))
    return [draft.token_square]


def reveal_secret(state: Frostgrave, draft: Draft, door: Door) -> list[int]:
    if door.kind != "entry" or door.side != draft.side or not state.sides[draft.side].reveals_secret:
        return []
    reach = state.content.spells["reveal-secret"].distance
    within = [square for square in draft.squares if apart(square, door.near) <= reach**2]
    square = max(within, key=lambda square: (square != draft.token_square, apart(square, door.near)))
    state.sides[draft.side].reveals_secret = False
    state.treasures.append(Treasure(len(state.treasures) + 1, square, draft.side, extra=True))
    return [square]


def _counted(state: Frostgrave) -> list[Treasure]:
    return [treasure for treasure in state.treasures if not treasure.faked_by and not treasure.extra]
