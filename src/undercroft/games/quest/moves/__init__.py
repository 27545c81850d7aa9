"""The moves. Each module declares its moves, what their bands do, and what settles their picks."""
