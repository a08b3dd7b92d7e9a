"""A campaign's outline: which parts lead to which, and to which endings. It refuses loops and dead parts."""

from game.content.campaign.schema import CampaignSchema, PartName, RouteSchema
from game.content.errors import ContentError, ErrorCollector, Keys, Problem
from game.content.name_matching import choose, fold


class Outline:
    """Parts are numbered from 1."""

    def __init__(self, schema: CampaignSchema, errors: ErrorCollector) -> None:
        self._schema, self._errors = schema, errors
        self.numbers = range(1, len(schema.parts) + 1)
        self._ids = {part.id: number for number, part in enumerate(schema.parts, 1) if part.id}
        self.links: dict[Keys, int] = {}  # the part that each route or counsel leads to, by its table
        self.endings: dict[Keys, str] = {}  # the title that each of the other routes leads to
        self._before: dict[int, set[int]] = {number: set() for number in self.numbers}
        known = len(errors.problems)
        self._check_ids()
        for number in self.numbers:
            self._follow(number)
        if len(errors.problems) == known:
            self._check_reach()
        else:  # so that one broken link is one problem
            self._before = {number: set(range(1, number)) for number in self.numbers}

    def number(self, name: PartName) -> int:
        return self._ids[choose(name, self._ids, "part")] if isinstance(name, str) else name

    def before(self, number: int) -> list[int]:
        """The parts that may have come before one."""
        return sorted(self._before[number])

    def _check_ids(self) -> None:
        ids = [fold(part.id or "") for part in self._schema.parts]
        for index, id in enumerate(ids):
            if id and id in ids[:index]:
                self._errors.add(
                    Problem(f"two parts have the id {id!r}. Rename one.", ("parts", index, "id"))
                )

    def _follow(self, number: int) -> None:
        part, at = self._schema.parts[number - 1], ("parts", number - 1)
        for index, counsel in enumerate(part.counsels):
            if counsel.instead:
                self._link(number, counsel.instead, (*at, "counsels", index), "instead")
        for index, route in enumerate(part.next):
            with self._errors.catch(*at, "next", index):
                _check_route(route, is_last=index == len(part.next) - 1)
            if route.to:
                self._link(number, route.to, (*at, "next", index), "to")
            elif route.ending:
                with self._errors.catch(*at, "next", index, "ending"):
                    titles = (ending.title for ending in self._schema.endings)
                    self.endings[(*at, "next", index)] = choose(route.ending, titles, "ending")
        if not part.next and number + 1 in self.numbers:
            self._before[number + 1] |= {number, *self._before[number]}

    def _link(self, number: int, name: PartName, at: Keys, key: str) -> None:
        with self._errors.catch(*at, key):
            later = self.number(name)
            if later not in self.numbers:
                raise ContentError(f"there is no part {later}. Name one of the {len(self.numbers)}.")
            if later <= number:
                cure = "Move that part below this one in the file, or lead to another."
                raise ContentError(f"this leads back to part {name!r}, which could make a loop. {cure}")
            self.links[at] = later
            self._before[later] |= {number, *self._before[number]}

    def _check_reach(self) -> None:
        schema = self._schema
        for number in self.numbers[1:]:
            if 1 not in self._before[number]:
                words = "nothing leads to this part. Name it as a `to` or an `instead`, or take it out."
                self._errors.add(Problem(words, ("parts", number - 1)))
        named = set(self.endings.values())
        rest = [index for index, ending in enumerate(schema.endings) if ending.title not in named]
        for index, ending in enumerate(schema.endings):
            if ending.title in named and ending.when:
                words = "a `next` names this ending, so its `when` is never asked. Move that to the `next`."
                self._errors.add(Problem(words, ("endings", index, "when")))
            elif ending.title not in named and schema.parts[-1].next:
                words = "nothing leads to this ending. Name it as an `ending` in a `next`, or take it out."
                self._errors.add(Problem(words, ("endings", index)))
            elif rest[-1:] == [index] and ending.when:
                words = "the last ending must fit whatever has happened. Take out its `when`."
                self._errors.add(Problem(words, ("endings", index, "when")))
        if not rest and not schema.parts[-1].next:
            words = (
                "no ending follows the last part. Give it a `next`, or add an ending that no `next` names."
            )
            self._errors.add(Problem(words, ("parts", len(schema.parts) - 1)))


def _check_route(route: RouteSchema, *, is_last: bool) -> None:
    if bool(route.to) == bool(route.ending):
        raise ContentError("a `next` leads to one part or one ending. Give it either `to` or `ending`.")
    has_conditions = bool(route.won_by or route.when or route.unless)
    if is_last and has_conditions:
        raise ContentError("the last `next` must fit whatever has happened. Add one with no conditions.")
    if not is_last and not has_conditions:
        raise ContentError("this `next` always fits, so none after it is taken. Move it to the end.")
