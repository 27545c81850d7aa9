"""Homebrew's pages: the packs that have been added, checking a new one, and a game's own editor."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from markupsafe import escape
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from undercroft.engine.errors import BadPack, UndercroftError
from undercroft.engine.homebrew.brewer import brewer_of
from undercroft.engine.homebrew.contents import clashes, description, stock_part, summary
from undercroft.engine.homebrew.problems import FaultyPack
from undercroft.engine.homebrew.reading import Draft, read_draft, read_name
from undercroft.engine.homebrew.starters import starter
from undercroft.engine.homebrew.text import as_toml
from undercroft.engine.packs import Pack, load_content
from undercroft.engine.registry import all_rules, find_rules
from undercroft.engine.rules import Rules
from undercroft.engine.text import printable
from undercroft.lab.simulator.axes import PACK
from undercroft.lab.simulator.job import NO_PACK, plan
from undercroft.store.shelf import Shelf
from undercroft.web.access import host_only, keeper_of
from undercroft.web.forms import flattened, read_upload
from undercroft.web.guard import LARGEST_BODY, LARGEST_PACK_FORM
from undercroft.web.home import rules_named
from undercroft.web.lab.bench import bench_of
from undercroft.web.refusals import Refusal
from undercroft.web.rendering import page

LONGEST_SHOWN_AGAIN = 500_000
"""Of what was pasted. Escaped for a page, it can take twenty times its size."""
TRIAL_GAMES = 2000
"""In all, over the set-ups that a pack is tried in."""
MOST_GAMES_OF_EACH = 200
PASTED = "What you pasted"
_MASK = "\ufeff"  # It is printable, and means nothing in a pack.


async def shelf_page(request: Request) -> Response:
    shelf = await _shelf(request)
    return await run_in_threadpool(_shelf_page, shelf, added=request.query_params.get("added", ""))


async def bring_in(request: Request) -> Response:
    shelf, (form, upload) = await _shelf(request), await read_upload(request, LARGEST_PACK_FORM)
    given = dict(form)

    def work() -> Response:
        file, data = upload or (PASTED, given.get("text", "").encode())
        try:
            if not data.strip() and not upload:
                raise BadPack("Choose a file, or paste a pack or some monsters.")
            draft = read_draft(data, file[-80:], given.get("game") or None, given.get("name", "").strip())
            pack = shelf.checked(draft)
            return _do(request, shelf, draft, pack, given) or _shelf_page(
                shelf, given, sound=_shown(shelf, draft, pack)
            )
        except UndercroftError as error:
            return _shelf_page(shelf, given, error=error)

    return await run_in_threadpool(work)


async def remove(request: Request) -> Response:
    shelf, rules = await _shelf(request), rules_named(request)

    def work() -> Response:
        shelved = shelf.find(request.path_params["key"], rules.name)
        shelf.remove(shelved)
        return _shelf_page(shelf, removed=shelved, removed_text=as_toml(shelved.pack or {}))

    return await run_in_threadpool(work)


async def download(request: Request) -> Response:
    shelf = await _shelf(request)
    shelved = await run_in_threadpool(shelf.find, request.path_params["key"], rules_named(request).name)
    if shelved.pack is None:
        raise BadPack(shelved.trouble)
    return _attachment(as_toml(shelved.pack), f"{shelved.key}.toml")


async def download_starter(request: Request) -> Response:
    await host_only(request)
    file = f"my-pack.{request.path_params['ending']}"
    return _attachment(starter(rules_named(request), file), file)


async def download_stock(request: Request) -> Response:
    await host_only(request)
    rules = rules_named(request)
    return _attachment(await run_in_threadpool(as_toml, stock_part(rules)), f"{rules.name}-stock.toml")


async def editor(request: Request) -> Response:
    shelf, rules = await _shelf(request), rules_named(request)
    if not (brewer := brewer_of(rules)).has_editor:
        raise Refusal(404, f"{rules.title} has no editor: write its packs as TOML.")
    given = flattened(request.query_params)
    if request.method == "POST":
        given = dict((await read_upload(request, LARGEST_BODY))[0])

    def work() -> Response:
        sound, error = None, None
        replaces = given.get("monsters", "") if given.get("own") else given.get("replaces", "")
        if request.method == "POST" and given.get("do") in ("check", "add", "simulate", "download"):
            try:
                name = read_name(given.get("name", ""), "The package")
                draft = Draft("The package", rules.name, name, brewer.from_editor(given))
                pack = shelf.checked(draft)
                taken = any(each.key == draft.key for each in shelf.of_game(rules.name))
                if given["do"] == "add" and taken and replaces != draft.key:
                    replaces = draft.key
                    raise BadPack(
                        f"You have a pack called {name}: rename this one, or add it again to replace that."
                    )
                if done := _do(request, shelf, draft, pack, given):
                    return done
                sound = _shown(shelf, draft, pack)
            except UndercroftError as refusal:
                error = refusal
        form = brewer.editor(load_content(rules, shelf.packs(rules.name)), given)
        return page(
            f"{rules.name}/editor.html",
            400 if error else 200,
            rules=rules,
            form=form,
            replaces=replaces,
            sound=sound,
            problems=_problems(error),
        )

    return await run_in_threadpool(work)


async def _shelf(request: Request) -> Shelf:
    await host_only(request)
    return Shelf(keeper_of(request).folder)


def _do(
    request: Request, shelf: Shelf, draft: Draft, pack: Pack, given: Mapping[str, str]
) -> Response | None:
    """What was asked for, with a sound pack. None if that was only to check it."""
    if given.get("do") == "add":
        shelf.add(draft.key, pack)
        return RedirectResponse(f"/packs?added={quote(draft.key)}", 303)
    if given.get("do") == "download":
        return _attachment(as_toml(pack), f"{draft.key}.toml")
    if given.get("do") != "simulate":
        return None
    others = shelf.packs(draft.game, but=[draft.key])
    own = brewer_of(find_rules(draft.game)).sweeps(pack)
    sweeps, packs = (own, [*others, pack]) if own else ({PACK: {NO_PACK: None, draft.name: pack}}, others)
    set_ups = len(plan(draft.game, 1, sweeps=sweeps, packs=packs).variants)
    job = plan(
        draft.game, max(10, min(MOST_GAMES_OF_EACH, TRIAL_GAMES // set_ups)), sweeps=sweeps, packs=packs
    )
    return RedirectResponse(f"/simulations/{bench_of(request).simulate(job)}", 303)


def _shown(shelf: Shelf, draft: Draft, pack: Pack) -> dict[str, Any]:
    return {
        "name": draft.name,
        "title": find_rules(draft.game).title,
        "notes": [*draft.notes, *clashes(pack, shelf.others(draft.game, draft.key))],
        "summary": summary(pack),
        "lines": description(pack, shelf.under(draft.game, draft.key)),
        "toml": as_toml(pack),
        "replaces": any(each.key == draft.key for each in shelf.of_game(draft.game)),
    }


def _problems(error: UndercroftError | None) -> list[str]:
    if isinstance(error, FaultyPack):
        return [
            f"{error.file}: {each}" if error.file not in (PASTED, "The package") else str(each)
            for each in error.problems
        ]
    return [str(error)] if error else []


def _shelf_page(
    shelf: Shelf, given: Mapping[str, str] = {}, error: UndercroftError | None = None, **more: Any
) -> Response:
    games: dict[str, Rules[Any]] = {rules.name: rules for rules in all_rules() if rules.content_type}
    brewers = {name: brewer_of(rules) for name, rules in games.items()}
    packs = [
        (each, summary(each.pack), brewers[each.game].options_to_play(each.pack))
        if each.pack
        else (each, [], {})
        for each in shelf.every()
    ]
    # A spreadsheet's cells come with tabs between, which a page would otherwise show as unprintable.
    pasted = given.get("text", "").replace("\r\n", "\n") if error or not given.get("do") else ""
    pasted = pasted if len(pasted) <= LONGEST_SHOWN_AGAIN else ""
    masked = printable(pasted.replace(_MASK, "").replace("\t", _MASK))
    more["pasted"] = escape(masked.replace(_MASK, "\t"))
    context = {"sound": None, "added": "", "removed": None} | more
    return page(
        "packs/shelf.html",
        400 if error else 200,
        games=games,
        brewers=brewers,
        packs=packs,
        given=given,
        problems=_problems(error),
        **context,
    )


def _attachment(text: str, file: str) -> Response:
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(file, safe='')}"}
    return Response(text, headers=headers, media_type="text/plain")


ROUTES = [
    Route("/packs", shelf_page),
    Route("/packs", bring_in, methods=["POST"]),
    Route("/packs/{game}/editor", editor, methods=["GET", "POST"]),
    Route("/packs/{game}/starter.{ending}", download_starter),
    Route("/packs/{game}/stock.toml", download_stock),
    Route("/packs/{game}/added/{key}", download),
    Route("/packs/{game}/added/{key}/remove", remove, methods=["POST"]),
]
