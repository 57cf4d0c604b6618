"""Records for scenarios, stunts, vehicles and lines, with their loading and checking."""
