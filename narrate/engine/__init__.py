"""Dice, events, the record, the route and the exchange loop. It knows no words."""
