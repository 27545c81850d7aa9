"""The one page of a role-playing table, for any game whose state is a `Tabletop`."""
