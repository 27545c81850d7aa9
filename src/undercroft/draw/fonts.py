"""Open Sans, for whatever is drawn with no browser. It has Latin, Greek and Cyrillic, and no arrows."""

from importlib.resources import files

REGULAR, BOLD, ITALIC = "OpenSans-Regular", "OpenSans-Bold", "OpenSans-Italic"
FILES = {name: str(files("ttf_opensans") / "ttf" / f"{name}.ttf") for name in (REGULAR, BOLD, ITALIC)}
FACES = {"serif": BOLD, "sans": BOLD, "bold": BOLD, "italic": ITALIC, "plain": REGULAR}
