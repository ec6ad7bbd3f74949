"""Add a folder to the user's PATH, or remove it: edit_path.py add|remove FOLDER

The installer leaves this to Python, since its own strings would cut a long PATH short.
"""

import sys
import winreg

action, folder = sys.argv[1:]
with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
    try:
        before, kind = winreg.QueryValueEx(key, "Path")
    except FileNotFoundError:
        before, kind = "", winreg.REG_EXPAND_SZ
    entries = [entry for entry in before.split(";") if entry.lower() != folder.lower()] if before else []
    if action == "add":
        entries.append(folder)
    if entries:
        winreg.SetValueEx(key, "Path", 0, kind, ";".join(entries))
    elif before:
        winreg.DeleteValue(key, "Path")
