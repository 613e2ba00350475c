"""Dice: thirteen boxes, three rolls a turn."""
