"""URLs and hosts. Nothing here is ever contacted or resolved."""

import ipaddress
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from guardagent.kinds.cache import remembered
from guardagent.kinds.folding import fold
from guardagent.kinds.hostnames import canonical_host, is_within, resemblance
from guardagent.kinds.listing import either, require_some
from guardagent.kinds.pattern import BadPattern, Pattern, Unreadable

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

_LONGEST_URL = 2_000_000  # as in browsers
_DEFAULT_PORTS = {"http": 80, "https": 443, "ws": 80, "wss": 443, "ftp": 21, "ssh": 22}
# In `localhost:8080` and `user:secret@host`, what stands before the colon is no scheme.
_SCHEME = re.compile(
    r"(?:(?:https?|wss?|ftp|file|data|javascript|mailto|about|blob|jar|view-source):|[a-z][a-z0-9+.-]*:(?=[/\\]))",
    re.IGNORECASE,
)
# Browsers also let marks such as `;` and `{` into a host, which other clients read differently.
_is_host = re.compile(r"(?:[\w-]+\.)*[\w-]+|\[[\w:.]+\]|").fullmatch
_WRAPPER = re.compile(r"^(?:(?:view-source|blob|jar):)+", re.IGNORECASE)
_PATTERN = re.compile(
    r"(?:(?P<scheme>[a-z][a-z0-9+.-]*|\*):(?://|$))?(?P<host>\[[^\]]*\]|[^/:?#]*)(?::(?P<port>[1-9]\d{0,4}|\*))?"
    r"(?P<path>/[^?#\s]*)?(?:\?(?P<query>[^#*\s]*))?",
    re.IGNORECASE,
)


class Target(NamedTuple):
    """Where a URL leads. In a pattern, an empty field stands for any."""

    scheme: str
    host: str
    port: int | None
    path: str
    query: str


def _target(scheme: str, host: str, port: str | int | None, path: str, query: str) -> Target:
    path = posixpath.normpath("/" + unquote(path).replace("\\", "/").lstrip("/"))
    return Target(scheme, host, int(port) if port else _DEFAULT_PORTS.get(scheme), path, query)


def _as_browser(url: str) -> Target | None:
    from ada_url import URL

    try:
        parsed = URL(url)
        host = parsed.hostname and canonical_host(parsed.hostname)
    except ValueError:
        return None
    return (
        None
        if host is None
        else _target(parsed.protocol[:-1], host, parsed.port, parsed.pathname, parsed.search[1:])
    )


def _as_library(url: str) -> Target | None:
    try:
        parsed = urlsplit(url)
        name = parsed.hostname or ""
        host = name and canonical_host(f"[{name.partition('%')[0]}]" if ":" in name else name)
        return None if host is None else _target(parsed.scheme, host, parsed.port, parsed.path, parsed.query)
    except ValueError:
        return None


def _check(text: str) -> None:
    if len(text) > _LONGEST_URL:
        raise Unreadable(f"a URL cannot be longer than {_LONGEST_URL:,} characters")


@remembered
def _targets(text: str) -> tuple[Target | None, Target | None]:
    """The URL as browsers read it and as most libraries do, with no scheme if it names none."""
    _check(text)
    url = re.sub("[\t\r\n]", "", text.strip()).lstrip("".join(map(chr, range(33))))
    if _SCHEME.match(url):
        return _as_browser(url), _as_library(url)
    if re.match(r"/(?![/\\])|\.\.?/", url):
        return None, None
    # `git@host:path` is how ssh and git write a URL.
    url = "https://" + re.sub(r"^([^/:@]+@[^/:@]+):(?!\d+(?:/|$))(?![^/]*@)", r"\1/", url).lstrip("/\\")
    browser, library = _as_browser(url), _as_library(url)
    return browser and browser._replace(scheme=""), library and library._replace(scheme="")


@remembered
def _suspects(text: str) -> frozenset[Target]:
    """Everywhere that some client could go, or that a reader would think it goes."""
    _check(text)
    variants = {text, _WRAPPER.sub("", fold(text).strip(" <>\"'"))}
    if len(pieces := text.split()) > 1:
        variants.update(piece for piece in pieces if "://" in piece)
        variants.add(pieces[0])
    found = {target for variant in variants for target in _targets(variant) if target}
    return frozenset(
        target._replace(host=host, path=path)
        for target in found
        for host in {target.host, resemblance(target.host), *_aliases(target.host)}
        for path in {fold(target.path), _as_servers_may(target.path)}
    )


def _as_servers_may(path: str) -> str:
    """Some decode twice, and some drop what follows a semicolon."""
    return fold(_target("", "", None, re.sub(";[^/]*", "", path), "").path)


def _ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    if host[-1:] == "]" or host[-1:].isdigit():
        with suppress(ValueError):
            return ipaddress.ip_address(host.strip("[]"))
    return None


def _aliases(host: str) -> Iterator[str]:
    address = _ip(host)
    if isinstance(address, ipaddress.IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
        yield str(address)
    if is_within(host, "localhost") or (address and (address.is_loopback or address.is_unspecified)):
        yield from ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")


def url_key(text: str) -> str | None:
    browser, library = _targets(text) if len(text) <= _LONGEST_URL else (None, None)
    if browser is None or browser != library or not browser.host:
        return None
    scheme, host, port, path, query = browser
    authority = host if port in (None, _DEFAULT_PORTS.get(scheme or "https")) else f"{host}:{port}"
    return f"{scheme or 'https'}://{authority}{path}{'?' * bool(query)}{query}"


def _pattern(text: str) -> Target | Network:
    with suppress(ValueError):
        return ipaddress.ip_network(text, strict=False)
    if found := _PATTERN.fullmatch(text):
        scheme, name = (found["scheme"] or "").lower().strip("*"), found["host"]
        if re.fullmatch(r"(?:\d+\.){1,3}\*(?:\.\*)*", name):
            octets = name.rstrip(".*").split(".")
            return _pattern(".".join([*octets, "0", "0", "0"][:4]) + f"/{8 * len(octets)}")
        host = name and canonical_host("*" + name if name.startswith(".") else name)
        if host is not None and (host or scheme) and re.fullmatch(r"[\w.*:\[\]-]*", host):
            port = int(found["port"]) if (found["port"] or "").isdigit() else None
            path = _target(
                "", "", None, (found["path"] or "").removesuffix("/**").removesuffix("/*"), ""
            ).path
            return Target(scheme, host, port, path.rstrip("/"), found["query"] or "")
    raise BadPattern(f"`{text}` is not a host, a URL or a scheme")


def _is_under(path: str, prefix: str) -> bool:
    if "*" in prefix:
        return fnmatchcase(path, prefix) or fnmatchcase(path, prefix + "/*")
    return path == prefix or path.startswith(prefix + "/")


def _has_query(target: Target, pattern: Target) -> bool:
    return not pattern.query or set(unquote(pattern.query).split("&")) <= set(
        unquote(target.query).split("&")
    )


def _in_network(host: str, network: Network) -> bool:
    address = _ip(host)
    return address is not None and address in network


def _may_reach(target: Target, pattern: Target | Network) -> bool:
    if not isinstance(pattern, Target):
        return _in_network(target.host, pattern)
    if not pattern.host:
        return target.scheme in (pattern.scheme, "") and _is_under(target.path, fold(pattern.path))
    # The same page is commonly served under both http and https, so the scheme excuses nothing.
    return (
        is_within(target.host, pattern.host.removeprefix("*."))
        and pattern.port in (None, target.port, None if target.scheme or target.port != 443 else 80)
        and _is_under(target.path, fold(pattern.path))
        and _has_query(target, pattern)
    )


def _stays_in(target: Target, pattern: Target | Network) -> bool:
    if not isinstance(pattern, Target):
        return _in_network(target.host, pattern)
    if pattern.scheme or pattern.path:  # a URL names one host, where a bare host takes in those below it
        host_fits = (
            not pattern.host
            or pattern.host == target.host
            or ("*" in pattern.host and fnmatchcase(target.host, pattern.host))
        )
    else:
        host_fits = is_within(target.host, pattern.host)
    port = pattern.port or (_DEFAULT_PORTS.get(pattern.scheme) if pattern.host else None)
    return (
        host_fits
        and _is_host(target.host) is not None
        and (target.scheme == pattern.scheme if pattern.scheme else target.scheme in ("", *_DEFAULT_PORTS))
        and port in (None, target.port)
        and _is_under(target.path, pattern.path)
        and _is_under(_as_servers_may(target.path), fold(pattern.path))
        and _has_query(target, pattern)
    )


@dataclass(frozen=True)
class Hosts(Pattern):
    patterns: tuple[str, ...]

    def __post_init__(self) -> None:
        require_some(self.patterns, "host")
        self._places  # noqa: B018 (reading them checks them)

    @cached_property
    def _places(self) -> tuple[Target | Network, ...]:
        return tuple(_pattern(pattern.strip()) for pattern in self.patterns)

    def mentioned_in(self, text: str) -> bool:
        suspects = _suspects(text)
        if not suspects and text.strip():
            raise Unreadable("it is not a URL")
        return any(_may_reach(suspect, place) for suspect in suspects for place in self._places)

    def covers(self, text: str) -> bool:
        if not text.strip().isprintable() or re.search(r"\s\S*://", text[:_LONGEST_URL]):
            return False
        return all(
            target and any(_stays_in(target, place) for place in self._places) for target in _targets(text)
        )

    def alternatives(self) -> tuple[Pattern, ...]:
        return tuple(
            Hosts((pattern.strip() if "/" in pattern else pattern.strip().lower(),))
            for pattern in self.patterns
        )

    def describe(self) -> str:
        return either(self.patterns)

    def samples(self) -> tuple[str, ...]:
        return tuple(map(_example, self._places))


def _example(place: Target | Network) -> str:
    if not isinstance(place, Target):
        return f"https://[{place[0]}]/" if place.version == 6 else f"https://{place[0]}/"
    host = place.host or ("" if place.scheme == "file" else "example.com")
    port, query = f":{place.port}" * bool(place.port), f"?{place.query}" * bool(place.query)
    path = re.sub(r"[?#%\x00-\x20]", lambda mark: quote(mark[0]), place.path) or "/"
    return f"{place.scheme or 'https'}://{host}{port}{path}{query}".replace("*", "a")
