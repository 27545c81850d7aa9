def character_text(state, hero):
    raise NotImplementedError


LONGEST_FILE = 40_000
