"""What is made of one phrase: its goods, and the questions that it raises."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from ....engine.gear_list import GearList
from ....rules.amounts import show
from ....rules.goods import Container
from .figures import Unit
from .phrases import Phrase, read_phrase


@dataclass(frozen=True)
class ReaderContext:
    """What the reader knows of the campaign, and of who is typing."""

    gear: GearList
    containers: Sequence[Container]
    eats: bool
    weighs: bool
    is_gm: bool
    fills: bool = True
    """Whether a container comes full when the text does not say."""


@dataclass(frozen=True)
class Gain:
    command: str
    arguments: dict[str, object]
    """All of the command's arguments but the holder."""


@dataclass(frozen=True)
class Question:
    key: str
    text: str
    answered: bool
    choices: dict[str, str] = field(default_factory=dict)
    """Each answer, and its label."""
    usual: str = ""
    """The choice that stands until another is made."""
    unit: str = ""
    """The label of a box to answer in, if it has no choices."""


class Unsettled(Exception):
    """Says that a phrase adds nothing yet. The message says what is wanted."""


@dataclass
class TypedPart:
    """What is made of one phrase, filled in as it is read."""

    text: str
    key: str
    answers: Mapping[str, str]
    said: str = ""
    """What was understood."""
    gains: list[Gain] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    trouble: str = ""
    """Why it adds nothing: its open question, or what to type instead."""

    @property
    def waits_on(self) -> Question | None:
        return next((question for question in self.questions if not question.answered), None)

    def choose(self, topic: str, text: str, choices: dict[str, str], usual: str = "") -> str:
        key = f"{topic}-{self.key}"
        answer = self.answers[key] if self.answers.get(key) in choices else usual
        self.questions.append(Question(key, text, bool(answer), choices, usual))
        if not answer:
            raise Unsettled(text)
        return answer

    def ask(self, measure: Unit, text: str, unit: str, *, or_none: bool = False) -> Fraction:
        key = f"{measure}-{self.key}"
        typed = " ".join(self.answers.get(key, "").split())[:40]
        answer = read_phrase(typed)
        amount = answer.amount(measure) if answer.count is None else answer.count
        is_plain = len(answer.figures) == 1 and set(answer.words) <= {"cp"}
        is_good = is_plain and (amount == 0 and or_none if not amount else not answer.trouble)
        is_good = is_good and not any(figure.trouble for figure in answer.figures.values())
        if typed and not is_good:
            text += f" Type a number{'' if or_none else ' above 0'}, such as 2 or 1/2."
        self.questions.append(Question(key, text, is_good, unit=unit))
        if amount is None or not is_good:
            raise Unsettled(text)
        return amount

    def weight_of_one(
        self, phrase: Phrase, pounds: Fraction, count: Fraction | int, *usual: Fraction
    ) -> Fraction:
        """Return the weight of one thing.

        A weight beside a count is of one or of all, whichever gives a `usual` weight.
        """
        per: str = phrase.per or ("each" if count == 1 or not pounds or pounds in usual else "")
        per = per or ("all" if pounds / count in usual else "")
        each, in_all = f"Each: {show(pounds * count)} lb in all", f"All {show(count)} together"
        asking = f"Is {show(pounds)} lb the weight of each, or of them all?"
        per = per or self.choose("per", asking, {"each": each, "all": in_all})
        return pounds if per == "each" else pounds / count


def whole(count: Fraction | int) -> int:
    if count.denominator != 1:
        raise Unsettled(f"Give a whole number of them, not {show(count)}.")
    return int(count)


def titled(name: str) -> str:
    return name[:1].upper() + name[1:]
