"""The live solver in a terminal: one key for each report."""

import shutil
import sys
import textwrap
from contextlib import closing

import click

from undercroft.engine.text import count
from undercroft.games.ktane.keyboard import keystrokes
from undercroft.games.ktane.live import Bomb, Standing
from undercroft.games.ktane.manual import STAGES

_PICTURES = {
    "left": ("    ##        ", "  ####        ", "##############", "  ####        ", "    ##        "),
    "forward": ("      ##      ", "    ######    ", "  ##########  ", "      ##      ", "      ##      "),
    "right": ("        ##    ", "        ####  ", "##############", "        ####  ", "        ##    "),
    "sword": ("              ", "   #          ", "#=##=========>", "   #          ", "              "),
    "shield": ("  ##########  ", "  ##########  ", "  ##########  ", "   ########   ", "     ####     "),
}
_SAME_KEYS = {"\r": " ", "\n": " ", "d": " ", "\x7f": "b", "\x08": "b", "u": "b"}
_KEY_NAMES = {" ": "Space"}


def run(bomb: Bomb) -> None:
    """Until q, or the end of the input."""
    interactive, show_working = sys.stdin.isatty() and sys.stdout.isatty(), False
    with closing(keystrokes()) as keys:
        while True:
            if interactive:
                click.clear()
            click.echo("\n".join(screen(bomb, show_working)))
            key = next(keys, "q").lower()
            if (key := _SAME_KEYS.get(key, key)) == "q":
                return
            show_working ^= key == "w"
            if key == "\t":
                bomb = bomb.showing((bomb.shown + 1) % len(bomb.modules))
            elif key in "123456789" and len(key) == 1 and int(key) <= len(bomb.modules):
                bomb = bomb.showing(int(key) - 1)
            else:
                bomb = (
                    next((each.leads_to for each in bomb.actions().values() if each.key == key), None) or bomb
                )


def screen(bomb: Bomb, show_working: bool) -> list[str]:
    now, width = bomb.standing, max(40, shutil.get_terminal_size().columns - 1)
    tabs = [
        click.style(f" {index + 1}: {_progress(each)} ", reverse=index == bomb.shown)
        for index, each in enumerate(bomb.standings)
    ]
    notes = [bomb.serial.warning, now.caution, "A strike changes nothing: press this." * now.just_struck]
    lines = [
        click.style(f"Dungeon · {bomb.serial.text} · {count(bomb.strikes, 'strike')}", bold=True),
        *("".join(tabs[at : at + width // 14]) for at in range(0, len(tabs) * (len(tabs) > 1), width // 14)),
        "",
        *_answer(now, width),
        "",
        *(click.style(row, fg="yellow") for note in notes for row in textwrap.wrap(note, width)),
    ]
    if now.step and not now.asks_bob:
        if now.preview:
            ahead = ", ".join(f"{move.stage} {move.press}" for move in now.preview)
            lines.append(f"Then, if no fight comes: {ahead}")
        lines.append(f"Twitch Plays: {now.twitch}")
        lines += [row for each in now.working * show_working for row in textwrap.wrap(each, width)]
    keys = [
        (_KEY_NAMES.get(each.key, each.key), each.label) for each in bomb.actions().values() if each.leads_to
    ]
    keys += [*[("Tab", "Next module")] * (len(tabs) > 1), ("w", "Working"), ("q", "Quit")]
    hints = " · ".join(f"{key}: {label}".replace(" ", "\0") for key, label in keys)
    return [
        *lines,
        "",
        *(click.style(row.replace("\0", " "), dim=True) for row in textwrap.wrap(hints, width)),
    ]


def _answer(now: Standing, width: int) -> list[str]:
    if now.step is None:
        return [click.style("Solved.", fg="green", bold=True)]
    fight = now.fight
    if fight and now.asks_bob:
        return [click.style(f"{fight.monster}! Does the bomb have a BOB indicator? (y/n)", bold=True)]
    where = f"{fight.monster}, press {now.place + 1} of {len(fight.presses)}" if fight else _progress(now)
    beside = [
        "",
        f"{where} · level {now.step.level}",
        click.style(" ".join(now.press.upper()), bold=True),
        "",
        "",
    ]
    colour = "red" if fight else "cyan"
    lines = [
        f"  {click.style(row, fg=colour)}   {words}"
        for row, words in zip(_PICTURES[now.press], beside, strict=True)
    ]
    if fight:
        words = [f"[{press.upper()}]" if at == now.place else press for at, press in enumerate(fight.presses)]
        lines += ["", *textwrap.wrap(" ".join(words), width, initial_indent="  ", subsequent_indent="  ")]
    return lines


def _progress(now: Standing) -> str:
    if now.fight:
        return now.fight.monster
    return f"Stage {now.trail.stage} of {STAGES}" if now.step else "Solved"
