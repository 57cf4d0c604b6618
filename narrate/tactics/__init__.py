"""The AI's choices and their exact odds."""
