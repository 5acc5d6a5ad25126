"""Mend a faulty movement with as small a change as can be found. Start at repairer.py."""
