"""How much a sheet may hold. Forms and imports share these, so that whatever is made can be exported."""

LONGEST_NAME = 40
LONGEST_LOOK = 500
LONGEST_LINE = 120
LONGEST_DESCRIPTION = 300
LONGEST_TEXT = 1000
MOST_HEROES = 60
MOST_FOLLOWERS = 12
MOST_BOOSTS = 12
MOST_TALENTS = 40
MOST_MADE = 50  # Of each kind of custom thing.
MOST_STAT = 3  # Either way from 0.
MOST_BOOST = 5
MOST_XP = 999
MOST_COINS = 9_999_999
MOST_PREPARATION = 99
