"""How large input may be. Each limit is far above real use, and the manual states them all."""

from typing import Annotated

from msgspec import Meta

FILE_BYTES = 2_000_000
RECORD_BYTES = 8_000_000
PACK_BYTES = 20_000_000
NESTING = 12
PURSUERS = 40
PASSENGERS = 8
SKILL = 30
NAME_LENGTH = 120
TEXT_LENGTH = 2000
GRAMMAR_DEPTH = 10
EXPANSION_LENGTH = 4000
EXCHANGES = 40
CHASES = 1_000_000
JOBS = 64

Name = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
Text = Annotated[str, Meta(min_length=1, max_length=TEXT_LENGTH)]
Amount = Annotated[int, Meta(ge=0, le=100)]
Difficulty = Annotated[int, Meta(ge=1, le=SKILL)]
