def sheet_commands(table, state, hero):
    return []


def edit_commands(table, state):
    return []
