"""Paths of files and directories."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from urllib.parse import unquote

from guardagent.kinds.cache import remembered
from guardagent.kinds.folding import fold
from guardagent.kinds.globs import ANYTHING, expand_braces, has_wildcard, name_fits, names_meet, overlap
from guardagent.kinds.listing import either, require_some
from guardagent.kinds.locations import LONGEST_PATH, absolute, real_root, resolved
from guardagent.kinds.pattern import BadPattern, Pattern, Unreadable

Parts = tuple[str, ...]

_DRIVE = re.compile(r"^(?:[/\\]{2}[?.][/\\])?(?=[A-Za-z]:(?:[/\\]|$))")
_FILE_URL = re.compile(r"^file:(?://[^/]*)?", re.IGNORECASE)
_VARIABLE = re.compile(r"\$\{?(HOME|PWD)\b\}?")
# Windows drops the dots and spaces that end a name, and reads a stream after a colon.
_IGNORED_ENDING = re.compile(r"(?<=[^./ ])(?:[. ]+|::?\$data)(?=/|$)", re.IGNORECASE)
_is_ordinary = re.compile(r"(?!.*[^./]\.+(?:/|$))[\w./*-]*", re.ASCII).fullmatch
# A tool that expands one of these could be led anywhere.
_EXPANDS = re.compile(r"\$[A-Z{(]|`|%\w+%|^\w+://|\{[^{}]*(?:\.\.|[/~])|(?<![^/])\.[*?\[]")


def _slashed(path: str) -> str:
    return _DRIVE.sub("/", path).replace("\\", "/")


def _without_variables(path: str) -> str:
    return _VARIABLE.sub(lambda variable: "~" if variable[1] == "HOME" else ".", path)


def _check(text: str) -> None:
    if len(text) > LONGEST_PATH or ANYTHING in text:
        raise Unreadable(f"a path cannot hold a NUL or more than {LONGEST_PATH:,} characters")


@remembered
def _spellings(text: str) -> tuple[str, ...]:
    """Each path that some tool or system would take the text for."""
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

    @cached_property
    def floats(self) -> bool:
        """Whether it matches at any depth, even outside the root."""
        return self.name is not None or (self.fixed == "." and self.rest[:1] == ("**",))

    @cached_property
    def has_anchor(self) -> bool:
        return not (self.floats and self.rest)

    def is_among(self, parts: Parts, is_wild: bool) -> bool:
        if self.name is None:
            return self.is_at((), parts, is_wild, reach=False)
        # Nothing lies below a file, so `*/a.py` does not reach `key.pem` through a directory of that name.
        globs = () if not is_wild else parts[-1:] if self.names_file else parts
        return any(name_fits(self.name, part) for part in parts) or any(
            names_meet(self.name, glob) for glob in globs
        )

    def is_at(self, anchor: Parts, parts: Parts, is_wild: bool, reach: bool) -> bool:
        if not (is_wild or self.rest):
            return parts[: len(anchor)] == anchor or (reach and anchor[: len(parts)] == parts)
        meet = names_meet if is_wild else name_fits
        if overlap(anchor + self.rest, parts, "**", meet, prefix=not (is_wild and self.names_file)):
            return True
        above = anchor + tuple(takewhile("**".__ne__, self.rest))
        return reach and overlap(parts, above, "**", lambda part, name: meet(name, part), prefix=True)

    def may_be(self, path: str) -> bool:
        """An unknown stretch of a path can lead anywhere, so only the last name tells anything."""
        ending = fold(path.rpartition(ANYTHING)[2]).rstrip("/")
        name = ending.rpartition("/")[2] if "/" in ending else ANYTHING + ending
        return not self.names_file or names_meet(fold((self.rest or _parts(self.fixed))[-1]), name)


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
        return tuple(_parts(fold(root)) for root in dict.fromkeys((self.root, real_root(self.root))))

    def _locations(self, path: str) -> set[Parts]:
        return {_parts(fold(location)) for location in {absolute(path, self.root), resolved(path, self.root)}}

    def mentioned_in(self, text: str) -> bool:
        _check(text)
        choices = expand_braces(text) if "{" in text and "," in text else []
        return choices is None or self.any_mentioned([text, *choices], wild=True, reach=self.reach)

    def any_mentioned(self, paths: list[str], *, wild: bool, reach: bool) -> bool:
        """Whether some path is mentioned. With `wild`, paths may be globs and may hold ANYTHING."""
        spellings = {spelling for path in paths for spelling in _spellings(path)}
        unknown = {spelling for spelling in spellings if ANYTHING in spelling}
        if unknown and (reach or any(place.may_be(path) for place in self._places for path in unknown)):
            return True
        locations = {parts for path in spellings - unknown for parts in self._locations(path)}
        for place in self._places if locations else ():
            anchors = self._locations(place.fixed) if place.has_anchor else set()
            for parts in locations:
                is_wild = wild and has_wildcard("".join(parts)) is not None
                if place.floats and place.folded.is_among(self._own_parts(parts), is_wild):
                    return True
                if any(place.folded.is_at(anchor, parts, is_wild, reach) for anchor in anchors):
                    return True
        return False

    def _own_parts(self, parts: Parts) -> Parts:
        """The root's own directories do not count, or a project under ~/secrets could touch nothing."""
        return next((parts[len(root) :] for root in self._roots if parts[: len(root)] == root), parts)

    def covers(self, text: str) -> bool:
        _check(text)
        if _EXPANDS.search(_FILE_URL.sub("", text)):
            return False
        spellings = (path for path in _spellings(text) if not _FILE_URL.match(path))
        return all(self._holds(_parts(re.sub(r"\*+", "*", resolved(path, self.root)))) for path in spellings)

    def _holds(self, parts: Parts) -> bool:
        root = _parts(real_root(self.root))
        for place in self._places:
            if place.name and parts[: len(root)] == root != parts and name_fits(place.name, parts[-1]):
                return True
            # `*.md` lets no one write into a directory that is called `a.md`.
            anchor = _parts(resolved(place.fixed, self.root)) + place.rest
            if overlap(anchor, parts, "**", name_fits, prefix=not (place.rest and place.names_file)):
                return True
        return False

    def alternatives(self) -> tuple[Pattern, ...]:
        return tuple(replace(self, patterns=(pattern.strip(),)) for pattern in self.patterns)

    def describe(self) -> str:
        return either(self.patterns, "`")

    def samples(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(self.covers, self._examples())))

    def _examples(self) -> Iterator[str]:
        for place in self._places:
            rest = (re.sub(r"\*+|\?|\[[!^][^\]]*\]", "x", part) for part in place.rest)
            fixed = [] if place.fixed == "." and place.rest else [place.fixed.rstrip("/")]
            yield re.sub(r"\[(.)[^\]]*\]", r"\1", "/".join([*fixed, *rest])) or "/"
