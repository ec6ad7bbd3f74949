"""Every command, and the actions and menus made from them."""
