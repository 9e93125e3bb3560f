"""Paths of files and directories."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import unquote

from guardagent.kinds.cache import remembered
from guardagent.kinds.folding import fold
from guardagent.kinds.globs import ANYTHING, expand_braces, has_wildcard, name_fits, names_meet, overlap
from guardagent.kinds.locations import LONGEST_PATH, absolute, real_root, resolved
from guardagent.kinds.pattern import BadPattern, Pattern, Unreadable
from guardagent.kinds.wording import either, require_some

Parts = tuple[str, ...]

_DRIVE = re.compile(r"^(?:[/\\]{2}[?.][/\\])?(?=[A-Za-z]:(?:[/\\]|$))")
_FILE_URL = re.compile(r"^file:(?://[^/]*)?", re.IGNORECASE)
_VARIABLE = re.compile(r"\$\{?(HOME|PWD)\b\}?")
# Windows drops the dots and spaces that end a name, and reads a stream after a colon.
_IGNORED_ENDING = re.compile(r"(?<=[^./ ])(?:[. ]+|::?\$data)(?=/|$)", re.IGNORECASE)
_is_ordinary = re.compile(r"[\w./*-]*(?<!\.)", re.ASCII).fullmatch


def _slashed(path: str) -> str:
    return _DRIVE.sub("/", path).replace("\\", "/")


def _without_variables(path: str) -> str:
    return _VARIABLE.sub(lambda variable: "~" if variable[1] == "HOME" else ".", path)


@remembered
def _spellings(text: str) -> tuple[str, ...]:
    """Each path that some tool or system would take the text for."""
    if len(text) > LONGEST_PATH:
        raise Unreadable(f"a path cannot be longer than {LONGEST_PATH} characters")
    if _is_ordinary(text):
        return (text,)
    spellings = {text: None}
    for respell in (
        lambda path: path.strip().strip("\"'"),
        lambda path: _FILE_URL.sub("", unquote(path)),
        lambda path: _IGNORED_ENDING.sub("", _slashed(_without_variables(path))),
    ):
        spellings |= dict.fromkeys(map(respell, list(spellings)))
    return tuple(spellings)


def _parts(path: str) -> Parts:
    return tuple(filter(None, path.split("/")))


@dataclass(frozen=True)
class _Place:
    """One alternative. A bare name also stands for the one in the root, which may be a link."""

    name: str | None  # if it is bare
    fixed: str  # up to the first wildcard
    rest: Parts

    @classmethod
    def of(cls, pattern: str) -> "_Place":
        parts = pattern.split("/")
        wild = next((i for i, part in enumerate(parts) if has_wildcard(part)), len(parts))
        if ".." in parts[wild:]:
            raise BadPattern(f"`{pattern}` has `..` after a wildcard")
        is_bare = len(parts) == 1 and pattern not in (".", "..", "**") and not pattern.startswith("~")
        fixed = "/".join(parts[:wild]) or ("/" if pattern.startswith("/") else ".")
        # `docs/**.md` is commonly written for `docs/**/*.md`.
        rest = re.sub(r"(?<![^/])\*\*(?=[^/*])", "**/*", "/".join(parts[wild:]))
        return cls(pattern if is_bare else None, fixed, tuple(part for part in _parts(rest) if part != "."))

    @cached_property
    def folded(self) -> "_Place":
        return replace(self, name=self.name and fold(self.name), rest=tuple(map(fold, self.rest)))

    @cached_property
    def names_file(self) -> bool:
        return re.search(r"\.\w+$", self.rest[-1] if self.rest else self.fixed) is not None


@dataclass(frozen=True)
class Paths(Pattern):
    patterns: tuple[str, ...]
    root: str
    reach: bool = False  # whether a directory mentions what lies below it, as when it is deleted or moved

    def __post_init__(self) -> None:
        require_some(self.patterns, "path")
        self._places  # noqa: B018 (reading them checks them)

    @cached_property
    def _places(self) -> tuple[_Place, ...]:
        places: list[_Place] = []
        for pattern in self.patterns:
            path = _slashed(_without_variables(pattern.strip()))
            choices = expand_braces(path) if "{" in path else [path]
            if not choices or not path.isprintable() or len(path) > LONGEST_PATH or "://" in path:
                raise BadPattern(f"`{pattern[:80]}` is not a path")
            if re.search(r"<[^<>/]+>|\$[A-Z{(]|^!", path):
                raise BadPattern(
                    f"`{pattern}` holds a placeholder or negation; write a path, with `*` for any name"
                )
            places += map(_Place.of, choices)
        return tuple(places)

    @cached_property
    def _roots(self) -> tuple[Parts, ...]:
        return tuple({_parts(fold(root)) for root in (self.root, real_root(self.root))})

    def _locations(self, path: str) -> set[Parts]:
        return {_parts(fold(location)) for location in {absolute(path, self.root), resolved(path, self.root)}}

    def mentioned_in(self, text: str) -> bool:
        if ANYTHING in text:
            raise Unreadable("a path cannot hold a NUL character")
        choices = (expand_braces(text) if "{" in text and "," in text else []) or []
        return self.any_mentioned([text, *choices], wild=True)

    def any_mentioned(self, paths: list[str], *, wild: bool) -> bool:
        """Whether some path is mentioned. With `wild`, paths may be globs and may hold ANYTHING."""
        spellings = {spelling for path in paths for spelling in _spellings(path)}
        if wild and any(self._may_become(spelling) for spelling in spellings if ANYTHING in spelling):
            return True
        locations = {parts for path in spellings if ANYTHING not in path for parts in self._locations(path)}
        for place in self._places:
            anchors = self._anchors(place)
            if any(self._is_at(place.folded, anchors, parts, wild) for parts in locations):
                return True
        return False

    def _anchors(self, place: _Place) -> list[Parts]:
        if place.name and place.rest:
            return []
        if place.fixed == "." and place.rest[:1] == ("**",):
            return [place.folded.rest]
        return [fixed + place.folded.rest for fixed in self._locations(place.fixed)]

    def _is_at(self, place: _Place, anchors: list[Parts], parts: Parts, wild: bool) -> bool:
        wild = wild and has_wildcard("".join(parts)) is not None
        if place.name:
            # The root's own directories do not count, or a project under ~/secrets could touch nothing.
            shared = max(len(root) for root in ((), *self._roots) if parts[: len(root)] == root)
            if any(name_fits(place.name, part) for part in parts[shared:]):
                return True
            globbed = parts[shared:][-1:] if place.names_file else parts[shared:]
            if wild and any(names_meet(place.name, part) for part in globbed):
                return True
        for anchor in anchors:
            if not (wild or place.rest):
                if parts[: len(anchor)] == anchor or (self.reach and anchor[: len(parts)] == parts):
                    return True
            elif self._overlaps(place, anchor, parts, wild):
                return True
        return False

    def _overlaps(self, place: _Place, anchor: Parts, parts: Parts, wild: bool) -> bool:
        meet = names_meet if wild else name_fits
        # Nothing lies below a file, so `**/*.py` does not reach `.env` through a directory of that name.
        if overlap(anchor, parts, "**", meet, prefix=not (wild and place.names_file)):
            return True
        if wild and overlap(anchor, parts, "**", name_fits, prefix=True) and "**" not in parts:
            return True
        above = anchor[: anchor.index("**")] if "**" in anchor else anchor
        return self.reach and overlap(parts, above, "**", lambda part, name: meet(name, part), prefix=True)

    def _may_become(self, path: str) -> bool:
        """An unknown stretch can lead anywhere, so only the last name tells anything."""
        last = fold(path.rpartition("/")[2].rpartition(ANYTHING)[2])
        name = last if "/" in path.rpartition(ANYTHING)[2] else ANYTHING + last
        return self.reach or any(
            not place.names_file or names_meet(fold((place.rest or _parts(place.fixed))[-1]), name)
            for place in self._places
        )

    def covers(self, text: str) -> bool:
        if ANYTHING in text:
            raise Unreadable("a path cannot hold a NUL character")
        if re.search(
            r"\$[A-Z{(]|`|%\w+%|^\w+://|\{.*(?:\.\.|[/~]).*\}|(?<![^/])\.[*?\[]",
            _FILE_URL.sub("", text)[:LONGEST_PATH],
        ):
            return False  # a tool that expands these could be led anywhere
        spellings = (path for path in _spellings(text) if not _FILE_URL.match(path))
        return all(self._holds(_parts(resolved(path, self.root))) for path in spellings)

    def _holds(self, parts: Parts) -> bool:
        root = _parts(real_root(self.root))
        for place in self._places:
            if place.name and parts[: len(root)] == root != parts and name_fits(place.name, parts[-1]):
                return True
            # `*.md` lets no one write into a directory that is called `a.md`.
            anchor = _parts(resolved(place.fixed, self.root)) + place.rest
            if "**" not in parts and overlap(
                anchor, parts, "**", name_fits, prefix=not (place.rest and place.names_file)
            ):
                return True
        return False

    def describe(self) -> str:
        return either(self.patterns, "`")

    def samples(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(self.covers, self._examples())))

    def _examples(self) -> Iterator[str]:
        for place in self._places:
            rest = (re.sub(r"\*+|\?|\[[!^][^\]]*\]", "x", part) for part in place.rest)
            fixed = [] if place.fixed == "." and place.rest else [place.fixed.rstrip("/")]
            yield re.sub(r"\[(.)[^\]]*\]", r"\1", "/".join([*fixed, *rest])) or "/"
