"""What the window shows: the edited document, its fit, and what is pointed at."""
