"""A seat's log as Markdown or BBCode. Users' text never becomes markup of ours."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from undercroft.engine.game import Game
from undercroft.engine.journal import Entry, Report

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")
_NUMBERED = ("move-roll", "pool-roll")
_BBCODE = {
    "strong": "b",
    "em": "i",
    "blockquote": "quote",
    "heading": "b",
    "bullet_list": "list",
    "ordered_list": "list",
}


def markdown(game: Game, seat: str | None) -> str:
    return as_markdown(game.state.title, game.journal(seat))


def bbcode(game: Game, seat: str | None) -> str:
    return as_bbcode(game.state.title, game.journal(seat))


def standing_events(entries: Sequence[Entry]) -> Iterator[tuple[Report, bool]]:
    """Each event that was not undone, and whether it has been struck out since."""
    kept: list[Entry] = []
    for entry in entries:
        moves = (
            [at for at, each in enumerate(kept) if each.kind in ("move", "abandon")]
            if entry.kind == "undo"
            else []
        )
        if moves:
            del kept[moves[-1] :]
        else:
            kept.append(entry)
    events = [event for entry in kept for event in entry.events]
    struck = {event.data["number"] for event in events if event.kind == "struck"}
    return ((event, event.kind in _NUMBERED and event.data.get("number") in struck) for event in events)


def _under_title(title: str, entries: Sequence[Entry]) -> list[tuple[Report, bool]]:
    """Less an opening heading that only says the title again."""
    events = list(standing_events(entries))
    repeats = any(event.tone == "heading" and event.text.endswith(title) for event, _ in events[:1])
    return events[repeats:]


def as_markdown(title: str, entries: Sequence[Entry]) -> str:
    blocks = [f"# {_escaped(title)}"]
    for event, struck in _under_title(title, entries):
        if event.kind == "post":
            body = event.data["body"].replace("<", "&lt;")
            blocks.append(
                "\n\n".join(
                    [
                        f"**{_escaped(_speaker(event))}**",
                        body,
                        *(f"> {_escaped(each)}" for each in _rolls(event)),
                    ]
                )
            )
        elif event.tone == "heading":
            blocks.append(f"## {_escaped(event.text)}")
        else:
            blocks.append(f"> ~~{_escaped(event.text)}~~" if struck else f"> {_escaped(event.text)}")
    return "\n\n".join(blocks) + "\n"


def as_bbcode(title: str, entries: Sequence[Entry]) -> str:
    blocks = [f"[size=150][b]{_inert(title)}[/b][/size]"]
    for event, struck in _under_title(title, entries):
        if event.kind == "post":
            body = "".join(map(_bbcode, _MARKDOWN.parse(event.data["body"]))).strip()
            blocks.append(
                "\n".join(
                    [
                        f"[b]{_inert(_speaker(event))}[/b]",
                        body,
                        *(f"[i]{_inert(each)}[/i]" for each in _rolls(event)),
                    ]
                )
            )
        else:
            tag = "s" if struck else "b" if event.tone == "heading" else "i"
            blocks.append(f"[{tag}]{_inert(event.text)}[/{tag}]")
    return "\n\n".join(blocks) + "\n"


def _speaker(post: Report) -> str:
    whisper = post.data.get("whispered_to")
    marks = ["out of character"] * (post.data["voice"] == "aside") + [f"to {whisper}"] * bool(whisper)
    return ", ".join([post.data["author"], *marks])


def _rolls(post: Report) -> list[str]:
    return [f"#{number} {meaning}: {fall}" for number, meaning, fall in post.data["rolls"]]


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#~&])", r"\\\1", " ".join(text.split()))


def _inert(text: str) -> str:
    """BBCode has no escape, so a zero-width space breaks up anything that could be a tag."""
    return re.sub(r"\[(?=[/*a-zA-Z])", "[\u200b", text)


def _bbcode(token: Token) -> str:
    kind, _, end = token.type.rpartition("_")
    if token.children:
        return "".join(map(_bbcode, token.children))
    if kind == "link":
        return f"[url={token.attrs['href']}]" if end == "open" else "[/url]"
    if kind in _BBCODE:
        closes = end == "close"
        return f"[{'/' * closes}{_BBCODE[kind]}]" + ("\n" if token.block and closes else "")
    if token.type in ("fence", "code_block", "code_inline"):
        return f"[code]{_inert(token.content)}[/code]"
    plain = {
        "list_item_open": "[*]",
        "paragraph_close": "\n" * (2 - token.hidden),
        "softbreak": "\n",
        "hardbreak": "\n",
    }
    return plain.get(token.type) or _inert(token.content)
