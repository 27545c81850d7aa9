def making_commands(table, state):
    return []
