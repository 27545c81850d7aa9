"""From what was asked for to the files. The command and the pages both come through here."""

from collections.abc import Mapping, Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from msgspec import Struct, structs

from undercroft.draw.atlas import Atlas
from undercroft.draw.export.copies import Copy, masters_copy, players_copy, walked
from undercroft.engine.dice import Dice
from undercroft.engine.errors import BadSetup, unknown
from undercroft.engine.game import Game
from undercroft.engine.options import LARGEST_SEED, read_options, read_seed
from undercroft.engine.packs import Pack, load_content
from undercroft.engine.registry import all_rules, find_rules
from undercroft.engine.rules import Rules
from undercroft.engine.text import listing
from undercroft.roleplay.state import GUIDE

if TYPE_CHECKING:
    from undercroft.draw.pdf import Paper


class Format(Struct, frozen=True):
    name: str
    endings: tuple[str, ...]  # The first is the usual one.
    media_type: str
    is_for_tabletop: bool = False


FORMATS = {
    each.name: each
    for each in (
        Format("svg", ("svg",), "image/svg+xml"),
        Format("png", ("png",), "image/png"),
        Format("pdf", ("pdf",), "application/pdf"),
        Format("uvtt", ("dd2vtt", "uvtt", "df2vtt"), "application/json", True),
        Format("foundry", ("json",), "application/json", True),
        Format("tiled", ("tmj",), "application/json", True),
    )
}


class MapForm(Struct, frozen=True):
    """How a map is to be written. The paper and the tiling are a PDF's."""

    format: Format
    paper: "Paper" = "a4"
    inch_squares: bool = False


def find_format(name: str) -> Format:
    """By its name, or an ending."""
    known = {word: each for each in FORMATS.values() for word in (each.name, *each.endings)}
    if (word := name.strip().lower().removeprefix(".")) not in known:
        raise BadSetup(unknown("map format", name, known))
    return known[word]


def find_paper(name: str) -> "Paper":
    if (word := name.strip().lower()) not in ("a4", "letter"):
        raise BadSetup(unknown("paper", name, ("a4", "letter")))
    return "a4" if word == "a4" else "letter"


def atlas_of(rules: Rules[Any]) -> Atlas[Any]:
    if not rules.atlas:
        others = listing([each.name for each in all_rules() if each.atlas], "or")
        raise BadSetup(f"{rules.title} has no dungeon to map: choose {others}.")
    atlas: Atlas[Any] = resolve_name(rules.atlas)
    return atlas


def batch_seeds(seed: int | None, number: int, most: int) -> range:
    if not 1 <= number <= most:
        raise BadSetup(f"A batch has 1 to {most} maps, not {number}.")
    first = read_seed(seed)
    if first + number - 1 > LARGEST_SEED:
        raise BadSetup("The batch would run past the largest seed: start from a smaller one.")
    return range(first, first + number)


def numbered(stem: str, index: int, number: int) -> str:
    """By its place in the batch, since a seed would let a player make the Game Master's copy."""
    return f"{stem}-{index + 1:0{len(str(number))}}" if number > 1 else stem


def new_dungeon(
    game: str, seed: int, options: Mapping[str, str], packs: Sequence[Pack], for_players: bool
) -> Copy:
    rules = find_rules(game)
    atlas = atlas_of(rules)
    if "seed" in options:
        raise BadSetup("The seed is no set-up option: give it apart, as with --seed N.")
    setup = structs.replace(read_options(rules, options)[0], **atlas.fixed)
    content = load_content(rules, packs)
    state = rules.start(setup, content, Dice(read_seed(seed)))
    state.bind(content)
    chart = atlas.roll(state)
    if for_players:
        return players_copy(chart.title, walked(chart.view, chart.telltale), rules.credits)
    return masters_copy(chart, rules.credits, f"seed {seed}")


def saved_dungeon(game: Game, seat: str | None, for_players: bool) -> Copy:
    """The players' copy for the Game Master's own seat is an onlooker's."""
    atlas = atlas_of(game.rules)
    game.view(seat)  # Refuses a seat that the game lacks.
    chart = atlas.chart(game)
    if not for_players:
        return masters_copy(chart, game.rules.credits, f"after move {game.moves}" * bool(game.moves))
    seen = atlas.seen(game, None if seat == GUIDE else seat)
    if seen is None or not (seen.rooms or seen.framed):
        raise BadSetup("The players have seen none of the dungeon yet: play on until they are inside it.")
    return players_copy(chart.title, seen, game.rules.credits)


def write_map(copy: Copy, form: MapForm, stem: str) -> tuple[bytes, dict[str, bytes]]:
    """The file, and any that go beside it, by name. Each writer is imported only when it is used."""
    match form.format.name:
        case "svg" | "png":
            from undercroft.draw.export.images import as_png, as_svg

            return (as_svg if form.format.name == "svg" else as_png)(copy), {}
        case "pdf":
            from undercroft.draw.export.pages import as_pdf

            return as_pdf(copy, form.paper, form.inch_squares), {}
        case "uvtt":
            from undercroft.draw.export.uvtt import as_uvtt

            return as_uvtt(copy), {}
        case "foundry":
            from undercroft.draw.export.foundry import as_foundry

            return as_foundry(copy, stem)
        case _:
            from undercroft.draw.export.tiled import as_tiled

            return as_tiled(copy, stem)
