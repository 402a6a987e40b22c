"""The table as a widget: what is drawn, and how it moves. It knows no game."""
