"""Email addresses, alone or in lists, with or without display names."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from guardagent.kinds.cache import remembered
from guardagent.kinds.folding import SEAM, appearances, fold
from guardagent.kinds.globs import name_fits
from guardagent.kinds.hostnames import canonical_host, is_within, resemblance
from guardagent.kinds.listing import either, require_some
from guardagent.kinds.pattern import BadPattern, Pattern, Unreadable

_LONGEST_LIST = 100_000
# No quotes or encoded words, and none of the `%` and `!` by which a server passes mail on to another.
_is_plain = re.compile(r"(?!.*=\?)[\w.+=&'#$*/?^{}~-]+@[\w.-]+").fullmatch
_COMMENT = re.compile(r"\([^()]*\)")
_ADDRESS = re.compile(r"(?<![^\s<>,;:()@%!])([^\s<>,;:()@%!]*+)[@%](?=([\w.-]+|\[[^\]\s]{1,60}\]))")
_BANG_PATH = re.compile(r"(?<![\w.-])([\w.-]++)!([\w.+-]+)")


class Address(NamedTuple):
    local: str
    domain: str


def _address(local: str, domain: str) -> Address:
    return Address(local.lower(), canonical_host(domain) or domain.lower())


@remembered
def _recipients(text: str) -> tuple[Address, ...] | None:
    """The addresses of a list that every mail system reads alike, or None."""
    if len(text) > _LONGEST_LIST:
        raise Unreadable(f"a list of addresses cannot be longer than {_LONGEST_LIST:,} characters")
    found = [text]
    if not _is_plain(text):
        from email.utils import getaddresses

        text = re.sub("(?i)^mailto:", "", text.strip(" \t\r\n,;")).replace(";", ",")
        text = re.sub(r",\s+", ", ", text)
        if not text.isprintable() or "\\" in text or text.count("(") + text.count(":") > 50:
            return None
        pairs = getaddresses([text]) if text else []
        # Outlook repeats the address as the name. Any other `@` is a recipient to some reader.
        found = [address for _, address in pairs] + [name.strip("'") for name, _ in pairs if "@" in name]
        if len(found) != text.count("@") or not all(
            _is_plain(address) and address in text for address in found
        ):
            return None
    return tuple(_address(*address.split("@")) for address in found)


@remembered
def _suspects(text: str) -> frozenset[Address]:
    """Every address that some mail system, or some reader, could find in the text."""
    suspects = set(_recipients(text) or ())
    for reading in {text, *appearances(text)}:
        reading = re.sub(r'["\\]', "", reading.replace(SEAM, "").replace("。", "."))
        tightened = re.sub(r" ?([@.]) ?", r"\1", " ".join(_COMMENT.sub("", reading).split()))
        for variant in {reading, tightened, re.sub(r"[?&=']", " ", reading.replace("%40", "@"))}:
            suspects.update(_address(*found) for found in _ADDRESS.findall(variant))
            suspects.update(_address(local, domain) for domain, local in _BANG_PATH.findall(variant))
    return frozenset(map(_mailbox, suspects))


def _mailbox(address: Address) -> Address:
    """The same for all addresses that commonly reach one person."""
    local, domain = fold(address.local).partition("+")[0], resemblance(address.domain)
    if domain in ("gmail.com", "googlemail.com"):
        return Address(local.replace(".", ""), "gmail.com")
    return Address(local, domain)


def address_key(text: str) -> str | None:
    recipients = _recipients(text) if len(text) <= _LONGEST_LIST else None
    return ",".join(sorted({"@".join(address) for address in recipients or ()})) or None


def _pattern(text: str) -> Address:
    local, _, domain = text.strip().rpartition("@")
    host = canonical_host("*" + domain if domain.startswith(".") else domain)
    if host is None or not re.fullmatch(r"[\w.*-]+", host) or re.search(r'[\s@<>,;:"%!()\\。]', local):
        raise BadPattern(f"`{text}` is not an email address or a domain")
    return Address(local.lower() or "*", host)


@dataclass(frozen=True)
class Addresses(Pattern):
    patterns: tuple[str, ...]

    def __post_init__(self) -> None:
        require_some(self.patterns, "address")
        self._allowed  # noqa: B018 (reading them checks them)

    @cached_property
    def _allowed(self) -> tuple[Address, ...]:
        return tuple(map(_pattern, self.patterns))

    @cached_property
    def _forbidden(self) -> tuple[Address, ...]:
        return tuple(_mailbox(Address(local, domain.removeprefix("*."))) for local, domain in self._allowed)

    def mentioned_in(self, text: str) -> bool:
        suspects = _suspects(text)
        if not suspects and text.strip():
            raise Unreadable("it holds no email address")
        return any(
            is_within(suspect.domain, domain) and name_fits(local, suspect.local)
            for suspect in suspects
            for local, domain in self._forbidden
        )

    def _lists(self, address: Address) -> bool:
        return any(
            name_fits(domain, address.domain) and name_fits(local, address.local)
            for local, domain in self._allowed
        )

    def covers(self, text: str) -> bool:
        recipients = _recipients(text)
        return recipients is not None and all(map(self._lists, recipients))

    def stated_in(self, text: str) -> bool:
        return any(map(self._lists, _recipients(text) or ()))

    def alternatives(self) -> tuple[Pattern, ...]:
        return tuple(Addresses(("@".join(address),)) for address in self._allowed)

    def describe(self) -> str:
        return either(self.patterns)

    def samples(self) -> tuple[str, ...]:
        return tuple("@".join(address).replace("*", "a") for address in self._allowed)
