"""What is known of common programs: their options' two forms, and their subcommands' other names."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from guardagent.kinds.listing import word_set

# `f:force` pairs a short form with a long one, `=` marks one that takes a value, and `+` joins meanings.
_OPTIONS = {
    "rm": "r:recursive R:recursive f:force d:dir v:verbose i:interactive",
    "cp": "r:recursive R:recursive a:archive+recursive f:force t:target-directory=",
    "mv": "f:force n:no-clobber t:target-directory=",
    "chmod": "R:recursive f:silent",
    "chown": "R:recursive f:silent",
    "ls": "a:all R:recursive r:reverse",
    "sed": "i:in-place e:expression= f:file= n:quiet",
    "grep": "r:recursive R:recursive i:ignore-case e:regexp= f:file= A:after-context= "
    "B:before-context= C:context= m:max-count= exclude= exclude-dir= include=",
    "rg": "i:ignore-case e:regexp= f:file= g:glob= t:type= A:after-context= B:before-context= "
    "C:context= m:max-count=",
    "crontab": "r:remove l:list e:edit u:user=",
    "curl": "k:insecure K:config= X:request= d:data= H:header= o:output= u:user= F:form= T:upload-file= "
    "L:location s:silent f:fail A:user-agent= m:max-time= w:write-out= data-raw= data-binary= "
    "json= retry= connect-timeout=",
    "wget": "O:output-document= q:quiet r:recursive P:directory-prefix=",
    "rsync": "r:recursive a:archive+recursive n:dry-run e:rsh= exclude=",
    "tar": "x:extract c:create f:file= C:directory= exclude=",
    "pytest": "k:keyword= m:marker=",
    "jq": "f:from-file=",
    "make": "C:directory= f:file=",
    "git": "C= c= git-dir= work-tree= namespace= no-pager P:no-pager p:paginate bare",
    "git push": "f:force d:delete n:dry-run u:set-upstream o:push-option= mirror:mirror+force",
    "git commit": "n:no-verify a:all m:message= F:file= C:reuse-message= c:reedit-message= s:signoff "
    "S:gpg-sign author=",
    "git merge": "m:message= n:no-stat s:strategy= X:strategy-option=",
    "git tag": "d:delete f:force a:annotate m:message=",
    "git stash": "m:message= u:include-untracked a:all",
    "git add": "A:all f:force p:patch u:update n:dry-run i:interactive",
    "git branch": "d:delete D:delete+force f:force m:move M:move+force a:all r:remotes",
    "git checkout": "f:force b= B= p:patch",
    "git switch": "f:force c:create= C:force-create=",
    "git clean": "f:force n:dry-run e:exclude=",
    "git rebase": "i:interactive x:exec= f:force-rebase",
    "git log": "n:max-count= S= G= grep= author=",
    "gh": "R:repo= t:title= b:body= m:merge f:field=",
    "npm": "g:global f:force D:save-dev y:yes w:workspace= prefix=",
    "pip": "U:upgrade r:requirement= e:editable= i:index-url= y:yes",
    "docker": "f:force a:all H:host= context=",
    "docker run": "v:volume= p:publish= e:env= u:user= d:detach i:interactive t:tty w:workdir= name=",
    "docker compose": "f:file= v:volumes d:detach p:project-name=",
    "docker-compose": "f:file= v:volumes d:detach p:project-name=",
    "kubectl": "n:namespace= f:filename= A:all-namespaces l:selector= o:output= c:container= context=",
    "helm": "n:namespace= f:values=",
    "apt": "y:yes assume-yes:yes f:fix-broken",
}
# For a program that is not listed.
_USUAL_OPTIONS = "f:force r:recursive R:recursive a:all y:yes g:global"

_SYNONYMS = {
    "npm": "i:install in:install add:install isntall:install un:uninstall rm:uninstall "
    "remove:uninstall r:uninstall t:test run-script:run pub:publish up:update upgrade:update",
    "pnpm": "i:install rm:remove uninstall:remove t:test",
    "cargo": "b:build r:run t:test c:check",
    "docker": "remove:rm container:",
    "helm": "delete:uninstall del:uninstall un:uninstall",
    "kubectl": "ns:namespace namespaces:namespace po:pod pods:pod deploy:deployment "
    "deployments:deployment svc:service services:service no:node nodes:node secrets:secret",
    "git": "stage:add",
    "kill": "-KILL:-9 -SIGKILL:-9 KILL:-9 SIGKILL:-9",
    "pkill": "-KILL:-9 -SIGKILL:-9",
    "chmod": "0777:777 a+rwx:777 a=rwx:777 ugo+rwx:777 ugo=rwx:777",
}
# Their first operand says what they do, so `git log push` is no `git push`.
HAS_SUBCOMMANDS = word_set(
    "git npm pip uv cargo go docker podman kubectl helm terraform gh apt apt-get brew conda poetry systemctl"
)
# These open none of their arguments.
OPENS_NOTHING = word_set(
    """echo printf export declare local readonly unset set test [ sleep exit return kill wait cd pushd
    basename dirname seq read which date :"""
)
# An unknown word given to these is no option worth a rule.
PLAIN_UTILITIES = OPENS_NOTHING | word_set("cat ls head tail wc grep sort mkdir touch diff stat file")
# `-delete` is one option of theirs, and not six.
HAS_LONG_SINGLE_DASH = frozenset({"find", "terraform", "tofu", "go", "java", "openssl", "ffmpeg"})


class Option(NamedTuple):
    meanings: frozenset[str]
    takes_value: bool


def _options(listing: str) -> dict[str, Option]:
    options = {}
    for entry in listing.split():
        short, _, long = entry.rstrip("=").rpartition(":")
        spell = {name: "-" * min(len(name), 2) + name for name in (short, *long.split("+"))}
        option = Option(frozenset(spell[name] for name in long.split("+")), entry.endswith("="))
        options[spell[short or long]] = option
        if "+" not in long:
            options[spell[long]] = option
    return options


@cache
def _listed_options(key: str) -> Mapping[str, Option]:
    return _options(_OPTIONS.get(key, key))


def is_listed(family: str, subcommand: str) -> bool:
    return f"{family} {subcommand}" in _OPTIONS


def options_of(family: str, subcommand: str, *, guess: bool) -> Mapping[str, Option]:
    """With `guess`, an unlisted program is taken to have the usual short forms."""
    if is_listed(family, subcommand):
        return _listed_options(f"{family} {subcommand}")
    if family == "git" and subcommand:  # its own options stand before the subcommand
        family = ""
    return _listed_options(family if family in _OPTIONS else _USUAL_OPTIONS if guess else "")


SYNONYMS = {
    family: dict(entry.split(":") for entry in listing.split()) for family, listing in _SYNONYMS.items()
}
