"""Host names in one spelling, as both URLs and email addresses need them."""

import re

from guardagent.kinds.folding import fold
from guardagent.kinds.globs import name_fits

_is_ordinary = re.compile(r"(?:[a-z0-9_-]+\.)*[a-z][a-z0-9-]*").fullmatch


def canonical_host(host: str) -> str | None:
    """The host as a browser reads it: lower-case ASCII, with numeric addresses in their usual form."""
    if len(host) > 1024:
        return None
    if _is_ordinary(host):
        return host
    from ada_url import URL

    if re.search(r"[/\\?#@\s\x00]", host) or (":" in host and not host.startswith("[")):
        return None
    try:
        return URL(f"http://{host.rstrip('.')}/").hostname.rstrip(".") or None
    except ValueError:
        return None


def resemblance(host: str) -> str:
    """The ASCII name that a canonical host looks like."""
    if "xn--" not in host or not host.isascii():
        return host
    from ada_url import idna

    return fold(idna.decode(host))


def is_within(host: str, domain: str) -> bool:
    """Whether the host is the domain or below it. The domain may hold `*`."""
    if "*" in domain:
        return name_fits(domain, host) or name_fits("*." + domain, host)
    return host == domain or host.endswith("." + domain)
