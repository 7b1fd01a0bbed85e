"""Running byhand's own Python in a browser: the Pyodide runtime, and packing code for it."""
