"""What the report calls annotators."""

import re
from collections.abc import Iterable, Sequence

from annotation_app.models import Project
from annotation_app.queries.pseudonyms import pseudonyms


class Names:
    def __init__(self, project: Project, *, real: bool) -> None:
        people = list(project.annotators.values_list("id", "name"))
        self.real, self._by_id = real, dict(people) if real else pseudonyms(project)
        self._by_name = {name.casefold(): self._by_id[who] for who, name in people}
        names = sorted((name for _, name in people), key=len, reverse=True)
        either = "|".join(map(re.escape, names)) or "(?!)"
        self._pattern = re.compile(rf"(?<![^\W_])(?:{either})(?![^\W_])", re.IGNORECASE)

    def of(self, annotator: int) -> str:
        return self._by_id.get(annotator, "a former annotator")

    def called(self, name: str) -> str:
        """For a name that was stored with a result, and may be nobody's by now."""
        return name if self.real else self._by_name.get(name.casefold(), "a former annotator")

    def masked(self, text: str) -> str:
        """For what the team calls a round or a sample, which is often after a person."""
        return self._pattern.sub(lambda match: self.called(match[0]), text)

    def in_field(self, values: Sequence[str]) -> list[str]:
        """A metadata field's values. One that merely equals a name may be an ordinary word."""
        people = [value.casefold() in self._by_name for value in values]
        if 2 * sum(people) <= len(values):
            return list(values)
        return [self.masked(value) for value in values]

    def found_in(self, texts: Iterable[str]) -> list[str]:
        return [] if self.real else sorted(set(self._pattern.findall("\n".join(texts))))
