"""Each setting, declared once. The Settings page is built from this model."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, field_validator

from cardtable.engine import PUBLIC, Category
from cardtable.engine.printing import parse_categories
from cardtable.errors import CardtableError
from cardtable.textfiles import one_line

FORMAT = 1
INSTANT = 10


def _categories(value: Any) -> Any:
    if not isinstance(value, str | list | set | frozenset):
        raise ValueError("should be a list of printing categories")
    try:
        return parse_categories(value)
    except CardtableError as error:
        raise ValueError(str(error)) from None


Categories = Annotated[
    frozenset[Category],
    BeforeValidator(_categories),
    PlainSerializer(lambda chosen: [category.value for category in Category if category in chosen]),
]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    name: str = Field("You", min_length=1, max_length=24, title="Your name")
    colours: Literal[2, 4] = Field(
        2, title="Suit colours", description="With four, diamonds are blue and clubs are green."
    )
    pace: int = Field(
        5,
        ge=0,
        le=INSTANT,
        json_schema_extra={"form": "slider"},
        title="Pace",
        description="How soon bots move, from slow to instant.",
    )
    level: Literal["easy", "normal", "hard"] = Field(
        "normal", title="Opponents", description="Who sits down when you click a game."
    )
    coach: bool = Field(True, title="Coach", description="Shows the odds, or the count, on your turn.")
    tutor: bool = Field(False, title="Tutor", description="Warns you before a costly move.")
    time_limit: float = Field(
        5,
        ge=0.1,
        le=600,
        title="Seconds for a bot to answer",
        description="After that it gets the safe move.",
    )
    print_to_screen: Categories = Field(PUBLIC, title="Screen")
    print_to_file: Categories = Field(frozenset(), title="Log file")

    @field_validator("name", mode="before")
    @classmethod
    def _plain_name(cls, name: Any) -> Any:
        return one_line(name).strip() if isinstance(name, str) else name

    @property
    def reveal(self) -> bool:
        return Category.ALL_CARDS in self.print_to_screen
