"""`undercroft play`: finds the game to start or resume, and says how to come back to it."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from undercroft.cli.arguments import read_pairs
from undercroft.cli.menu import captioned, choose_from
from undercroft.cli.packs import packs_to_play
from undercroft.cli.sitting import Sitting
from undercroft.cli.terminal import Quit, Terminal, line
from undercroft.engine.errors import BadSetup
from undercroft.engine.registry import all_rules, find_rules, game_names
from undercroft.engine.starting import start_game
from undercroft.store import Store

MOST_OFFERED = 9


def play_in_terminal(
    store: Store,
    target: str | None,
    seed: int | None,
    settings: Sequence[str],
    seat: str | None,
    packs: Sequence[Path] = (),
    stock: bool = False,
) -> None:
    terminal, options = Terminal(), read_pairs(settings)
    target = target and target.strip().lower()
    wants_new = seed is not None or bool(options or packs) or stock
    if not target or (target in game_names() and terminal.interactive and not wants_new):
        try:
            names = [target] if target else [rules.name for rules in all_rules()]
            target = _choose(terminal, store, names, resume=not wants_new)
        except Quit:
            return
    if target.rpartition("-")[2].isdecimal() and target not in game_names():
        if wants_new:
            raise BadSetup(
                "--seed, --set, --pack and --stock are for a new game: leave "
                "them out, or use `undercroft prefer`."
            )
    else:
        target = store.add(
            start_game(target, seed, _with_guidance(target, options), packs_to_play(target, packs, stock))
        )
    with suppress(Quit, KeyboardInterrupt):
        Sitting(terminal, store, target, seat).run()
    command = os.environ.get("UNDERCROFT_COMMAND", "undercroft")
    terminal.print([line(f"Saved. To come back to it: {command} play {target}")])


def _with_guidance(name: str, options: dict[str, str]) -> dict[str, object]:
    """A player who has set nothing but preferences is asked for the rest."""
    rules = find_rules(name)
    only_preferences = options.keys() <= {preference.name for preference in rules.preferences}
    return {**(rules.guided_setup if only_preferences else {}), **options}


def _choose(terminal: Terminal, store: Store, names: list[str], resume: bool) -> str:
    saves = [each for each in store.list() if resume and each.game in names and not each.outcome][
        :MOST_OFFERED
    ]
    targets = [*(save.id for save in saves), *names]
    if len(targets) == 1:
        return targets[0]
    texts = [captioned(f"Continue {save.summary}", save.id) for save in saves]
    texts += [captioned(f"New game of {find_rules(name).title}") for name in names]
    picked = choose_from(terminal, "Undercroft", texts, "q: quit")
    if picked is None:
        raise Quit
    return targets[picked]
