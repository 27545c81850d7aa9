"""Plays at the table as a person does: with a real pointer or finger, on what can be seen."""

import re
from collections import Counter

from playwright.sync_api import expect

# Playwright's own waits poll, which over a whole dungeon costs more than the moves do.
_IDLE = """() => new Promise((resolve, reject) => {
  const check = () => document.body.hasAttribute("aria-busy") || resolve();
  const observer = new MutationObserver(() => check() || observer.disconnect());
  observer.observe(document.body, { attributes: true });
  setTimeout(() => reject(new Error("The move was never answered.")), 15000);
  check();
})"""

_LOG_IN = """(html) =>
  new DOMParser().parseFromString(html, "text/html").querySelector("[role=log]").textContent"""

# The next thing to press on the way to a choice, and a point on it that nothing covers.
_NEXT_PRESS = """([id, mapFirst]) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const exposed = (element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    return width && element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
  };
  const spots = all("[data-choice]").filter((each) => each.dataset.choice === id);
  const buttons = all("button[name=choice]").filter((each) => each.value === id && !each.closest("[inert]"));
  const ways = [
    ...(mapFirst ? spots.map((spot) => ["map", spot]) : []),
    ...buttons.map((button) => [button.dataset.card ? "card" : "option", button]),
    ...buttons.map((button) => ["fold", button.closest("details:not([open])")?.querySelector("summary")]),
    ...buttons.map((button) => button.closest("[data-picker][hidden]")?.dataset.picker)
      .map((name) => ["picker", all("[data-card][aria-expanded]").find((it) => it.dataset.card === name)]),
  ];
  for (const [way, element] of ways) {
    if (!element?.checkVisibility()) continue;
    if (way !== "map" && !exposed(element)) element.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (exposed(element)) return { way, ...exposed(element) };
  }
  return null;
}"""


class Table:
    """`ways` counts how the moves were made: on the "map", by a "card", or by an "option" of a prompt."""

    def __init__(self, page, server, touch=False):
        self.page, self.server, self.ways = page, server, Counter()
        self._press = page.touchscreen.tap if touch else page.mouse.click
        self.log = page.get_by_role("log", include_hidden=True)
        self.ready()
        self.id = page.locator("body").get_attribute("data-game")

    @property
    def game(self):
        """As it is saved."""
        return self.server.store.load(self.id)

    def ready(self):
        self.page.locator("body[data-ready]").wait_for(state="attached")

    def idle(self):
        self.page.evaluate(_IDLE)

    def spot(self, choice):
        return self.page.locator(f'[data-choice="{choice}"]:visible')

    def card(self, choice):
        return self.page.locator(f'[data-card][value="{choice}"]')

    def press(self, key):
        self.page.keyboard.press(key)
        self.idle()

    def choose(self, choice, on_map=True):
        """Opens a picker or a fold on the way if it must. Returns the game afterwards."""
        before = self.server.store.load(self.id).revision
        for _ in range(3):
            press = self.page.evaluate(_NEXT_PRESS, [choice, on_map])
            assert press, f"Nothing that can be seen leads to {choice}."
            self._press(press["x"], press["y"])
            if press["way"] not in ("fold", "picker"):
                break
        self.idle()
        game = self.game
        assert (game.revision, game.last_entry.choice) == (before + 1, choice), press
        self.ways[press["way"]] += 1
        return game

    def play(self, until):
        """Makes the tactician's choices, every third one without the map."""
        game = self.game
        while not until(game):
            game = self.choose(game.suggest(), on_map=game.moves % 3 > 0)
        return game

    def play_moves(self, count):
        last = self.game.moves + count
        return self.play(lambda game: game.moves == last)

    def expect_mode(self, mode):
        expect(self.page.locator("body")).to_have_attribute("data-mode", mode)

    def expect_up_to_date(self):
        """The log comes to end as a fresh page's does, and every open choice is on the page."""
        game, fresh = self.game, self.page.request.get(self.page.url).text()
        words = re.findall(r"\w+", self.page.evaluate(_LOG_IN, fresh))[-40:]
        expect(self.log).to_have_text(re.compile(r"\W+".join(words) + r"\W*$"))
        offered = self.page.locator("[name=choice]").evaluate_all("all => all.map((each) => each.value)")
        assert {offer.id for offer in game.choices} <= set(offered)


def scrolls_sideways(page):
    """A phone widens its layout to fit what overflows, so this compares with the screen."""
    widest = page.evaluate("Math.max(innerWidth, document.documentElement.scrollWidth)")
    return widest > page.viewport_size["width"]
