"""Events to beats, and beats to sentences. It knows no dice."""
