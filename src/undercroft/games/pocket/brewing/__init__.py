"""Monster packages from a spreadsheet, from pasted lines, or from the editor."""
