"""What any client of a match hears and may ask: a window, a page or a program."""
