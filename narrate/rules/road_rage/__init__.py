"""Road Rage, the chase rules for Feng Shui."""
