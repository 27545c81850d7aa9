"""The property: a save is refused in one line, or it can be shown and played on."""

import json
from contextlib import suppress
from random import Random

import msgspec

import undercroft
from tests.edited_saves.editing import Lore, edit, places
from tests.edited_saves.playing import MODES, has_tactician, move, played, verb
from undercroft.cli.pages import journal_page, snapshot_page
from undercroft.cli.terminal import Terminal
from undercroft.engine.exports import exported
from undercroft.engine.starting import reloaded
from undercroft.web.frames import Frame
from undercroft.web.roleplay.frame import RoleplayFrame, is_roleplay

ENTRIES_KEPT = 6


def exports(name, seeds, moves):
    """Real saves, one for each new sort of moment that the games pass through. Each has one undo."""
    seen = set()
    for seed in seeds:
        for game in played(name, seed % len(MODES[name]), seed, moves):
            position = game.position
            moment = (game.setup.get("mode"), bool(position.tape), game.over)
            fresh = {(*moment, verb(each)) for each in game.choices} or {moment}
            if fresh - seen or game.moves % 100 == 0:
                seen |= fresh
                save = json.loads(msgspec.json.encode(game.save(undo_depth=1)))
                yield save | {"journal": save["journal"][-ENTRIES_KEPT:]}


class Editor:
    """Edits each sort of place about equally often, however many a save has of it."""

    def __init__(self, saves):
        self.texts, self.lore, self.places = [json.dumps(each) for each in saves], Lore(), {}
        for number, save in enumerate(saves):
            self.lore.learn(save)
            for path in places(save):
                self.places.setdefault(_sort(path), []).append((number, path))
        self.sorts = list(self.places)

    def edited(self, random):
        """The save's text, and what was done to it."""
        number, path = random.choice(self.places[random.choice(self.sorts)])
        save = json.loads(self.texts[number])
        how = edit(random, save, path, self.lore)
        return json.dumps(save), f"save {number}: {'.'.join(map(str, path))} {how}"


def _sort(path):
    """Events' data and rolls' records have hundreds of sorts of place, which are lumped together."""
    sort = Lore.sort(path)
    if ".data." in sort:
        return f"data {len(path)}"
    return f"changes {len(path)}" if ".changes." in sort else sort


def refused_or_playable(text, seed, moves=40):
    """False if it is refused. Anything else that is raised is a hole."""
    try:
        game = undercroft.loads(text)
    except undercroft.BadSave as refusal:
        assert str(refusal).isprintable(), "the refusal is not one line"
        return False
    random, game.clock = Random(seed), lambda: 1_800_001_000
    show_everywhere(game, random)
    if game.can_undo and (game.over or random.random() < 0.3):
        game.undo()
    for _ in range(moves):
        if game.over:
            break
        led = has_tactician(game) and random.random() < 0.3
        move(game, random, "tactician" if led else random.choice(["pushy", "curious"]))
        if random.random() < 0.1:
            show(game)
    show(reloaded(game.dumps()))
    return True


def show(game):
    assert all(game.view(seat).title for seat in game.seats)
    assert all(each.caption for each in game.choices)


def show_everywhere(game, random):
    seat = random.choice(game.seats)
    frame = (RoleplayFrame if is_roleplay(game) else Frame)("edited-1", game, seat, is_host=True)
    assert frame.update(frame.entries[-1:], "", follows_on=True)["regions"]
    frame.log(frame.entries)
    assert snapshot_page(Terminal(), "edited-1", game.view(seat), frame.context["offers"], ())
    assert journal_page(game.journal(seat), 80)
    for form in game.rules.exports:
        with suppress(undercroft.UndercroftError):  # A seat may have no character to export.
            exported(game, form, seat)
