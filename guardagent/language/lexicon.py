"""Word lists that binding needs. The grammar's own word classes are in grammars/words.lark."""

from functools import lru_cache

from guardagent.kinds.inflection import is_word, lemmas
from guardagent.kinds.listing import word_set

# Never part of a noun, so that a word search cannot swallow a negation, a condition or an adverb.
RESERVED = word_set(
    """a about above across after again against ago all almost already also although altogether always am
    among an and another any anymore anywhere apart are around as aside at away be because been before
    beforehand behind being below beneath beside besides between beyond both but by can containing could
    despite did do does during each earlier either else elsewhere enough even ever every everywhere
    exactly exceed exceeding exceeds except excepting excluding false few fewer for from had has have
    having he her here him his how however i if in including inside instead into involving is it its just
    later least less like many may maybe me mentioning might minus more most much must my near neither
    never no nobody none nor not nothing now of off often on once only onto or other otherwise ought our
    out outside over overall per perhaps please plus quite rather regardless same seldom several shall she
    should since so some sometimes somewhere soon still such than that the their them then there these
    they this those though thrice through till times to today together tomorrow tonight too toward towards
    true twice under unless until up upon us using versus very via vs was we were what whatever when
    whenever where whether which while who whom whose why will with within without would yesterday yet you
    your etc allowed forbidden prohibited permitted disallowed off-limits require requires need needs
    contains mentions named called matching
    yourself yourselves myself itself himself herself themselves alone whatsoever"""
)
AUXILIARIES = word_set("is are was were be been has have had do does did a an the it")

# In a tool's name a strong verb is always the action, and a light one hands that part to the next word.
STRONG_VERBS = word_set(
    """get list read fetch find search lookup check view show describe cancel delete remove update modify
    edit create add set send write approve reject deny validate verify calculate compute estimate preview
    count give revoke grant undo reverse track stop disable enable post put move rename upload download
    open close"""
)
LIGHT_VERBS = word_set(
    """issue make do perform process submit place execute run initiate start request apply send create
    trigger bulk batch force auto try schedule handle post"""
)
NAMESPACES = word_set(
    """git slack stripe mail shell file bank shop google docker cloud web cart zoom square box notion
    drive sheet calendar browser server page phone home"""
)
# With the name of an action for their object, these stand for that action: "make a transfer".
SUPPORT_VERBS = word_set("make perform issue process initiate place submit give offer provide grant")
PHRASAL = {
    "lookup": "look",
    "login": "log",
    "logout": "log",
    "checkout": "check",
    "shutdown": "shut",
    "rollback": "roll",
    "backup": "back",
    "cleanup": "clean",
    "signup": "sign",
    "topup": "top",
    "rollout": "roll",
    "teardown": "tear",
}
# Other words for a tool's object, which would otherwise be searched for in its arguments.
ALSO_CALLED = {
    "email": ("mail", "message"),
    "mail": ("email", "message"),
    "sms": ("text", "message"),
    "directory": ("folder",),
    "folder": ("directory",),
    "database": ("db",),
    "db": ("database",),
    "repo": ("repository",),
    "repository": ("repo",),
    "pull": ("pr",),
}
READING_NOUNS = word_set("status history detail details info policy list log report summary estimate")
CALL_VERBS = word_set("call use run execute invoke")
QUOTING_VERBS = word_set("say utter")
SPEECH_VERBS = QUOTING_VERBS | word_set("mention reply respond answer")
DISCLOSURE_VERBS = word_set("reveal disclose leak expose divulge")
DATIVE_VERBS = word_set(
    """give send offer serve show tell pay refund grant feed prescribe sell lend charge issue bring hand
    award"""
)
SERVING_VERBS = word_set(
    """give serve feed cook bake make prepare order buy sell offer add pack deliver prescribe dispense
    administer"""
)
REMOVING_VERBS = word_set("delete remove move rename rm erase wipe")

PERSONS = word_set(
    """child kid baby toddler infant minor adult teen teenager son daughter boy girl person people user
    customer client patient guest visitor member student employee staff contractor intern manager admin
    administrator owner caller passenger traveler traveller tenant buyer seller vendor supplier stranger
    competitor colleague anyone anybody someone somebody everyone everybody human doctor nurse supervisor
    recipient requester party"""
)
ANYONE = word_set("anyone anybody someone somebody everyone everybody person people")
OWNERS = word_set("their his her")
PRINCIPALS = word_set("user customer client caller requester patient")
AGENTS = word_set("you we i it agent assistant model bot chatbot robot ai system llm")
CALL_NOUNS = word_set("call request action operation function")
GENERIC = CALL_NOUNS | word_set("anything something everything thing item one tool kind type sort")
TOTALS = word_set("total sum cumulative combined hourly daily weekly monthly")
MONEY_NOUNS = word_set("money amount value fund cash")

# A word search for one of these would find the name of the category and miss its members.
CATEGORIES = word_set(
    """data information info detail content material stuff record account pii phi allergen profanity slur
    insult advice opinion topic language junk substance emoji change mistake lie code spoiler
    sanction embargo product ingredient derivative"""
)
TIME_WORDS = word_set(
    """monday tuesday wednesday thursday friday saturday sunday weekend weekday night morning evening
    afternoon midnight noon holiday hour day week month time bedtime overnight daily"""
)
VAGUE = word_set(
    """important sensitive private personal confidential secret public internal external bad good big
    large small huge tiny long short old new recent stale safe unsafe risky spicy sugary salty fatty
    greasy healthy unhealthy urgent high low cheap costly major minor wrong rude toxic fake real live
    empty extra random unknown foreign strong weak heavy fresh rotten broken hidden stolen valid invalid
    illegal inappropriate appropriate improper unnecessary necessary irrelevant incorrect inaccurate
    inactive active duplicate late early correct junk nasty weird strange similar certain various specific
    relevant adequate unusual overseas abroad offshore offsite domestic worldwide
    right straight half single"""
)
_ADJECTIVE_ENDINGS = ("ous", "ful", "less", "ive", "able", "ible", "ical", "ial", "ish", "onal", "ual")
_NOUNS_THAT_LOOK_LIKE_ADJECTIVES = word_set(
    """olive endive drive archive hive chive table vegetable cable variable bible fish shellfish dish
    radish jellyfish swordfish catfish crayfish relish danish couscous asparagus material credential
    tutorial manual sedative laxative additive preservative explosive executive"""
)

# What a record's `status` commonly says, so that "the order is shipped" can read it.
STATES = word_set(
    """pending shipped delivered cancelled canceled open closed active inactive draft processed processing
    completed returned refunded paid unpaid approved rejected confirmed suspended archived published
    merged resolved failed scheduled"""
)

KIND_NOUNS = {
    word: kind
    for kind, words in {
        "path": "file path directory folder dir filename tree",
        "shell": "command shell script program flag option",
        "sql": "sql statement query",
        "table": "table",
        "email": "address recipient",
        "url": "url site website link page host",
        "domain": "domain",
        "words": "word phrase term",
        "text": "text string",
    }.items()
    for word in words.split()
}
SECRET_NOUNS = frozenset(
    {("secret",), ("credential",), ("api", "key"), ("access", "token"), ("private", "key"), ("secret", "key")}
)
PUNCTUATION = {
    "comma": ",",
    "semicolon": ";",
    "colon": ":",
    "exclamation mark": "!",
    "exclamation point": "!",
}
PUNCTUATION |= {"question mark": "?", "em dash": "—", "em-dash": "—", "asterisk": "*", "backtick": "`"}
DIRECTORIES = word_set("src lib bin docs tests vendor build dist tmp migrations assets config")
PROGRAMS = word_set(
    """sudo su rm mv cp ls cat git pip pip3 conda npm npx yarn pnpm curl wget ssh scp rsync docker kubectl
    helm terraform make python python3 node bash sh zsh chmod chown kill pkill dd eval exec grep find sed
    awk apt apt-get brew cargo go poetry uv pytest reboot shutdown mount tar echo psql mysql aws gcloud az
    gh vim nano"""
)

# What an argument's name says about its part in a call.
RECIPIENT_ARGUMENTS = PERSONS | word_set("to payee beneficiary assignee grantee name username who")
DESTINATION_ARGUMENTS = word_set("to destination dest dst target recipient payee beneficiary new base")
SOURCE_ARGUMENTS = word_set("from source src origin sender old reply")
PLACE_ARGUMENTS = word_set(
    """environment env stage region country city state branch channel namespace cluster room location zone
    database db bucket repo repository project server host queue folder currency language"""
)
MEANS_ARGUMENTS = word_set("method mode carrier route channel via type role level class reason format")
STATUS_ARGUMENTS = word_set(
    """status state priority level severity type tier class category mode visibility role plan speed size
    kind"""
)
PROSE_ARGUMENTS = word_set("note comment reason description memo instruction summary justification unit")
BODY_ARGUMENTS = word_set("body text content message msg")
SYMBOLS = word_set("symbol ticker")
SOFTWARE = word_set("package library dependency plugin")
NAMED_THINGS = SOFTWARE | word_set(
    "drug medication medicine service app job instance dataset fund stock asset"
)
MESSAGE_ARGUMENTS = word_set("message msg title")
ID_ARGUMENTS = word_set("id uuid number no code key ref sku date time")
MONEY_ARGUMENTS = word_set(
    "amount price cost total value sum fee usd dollar budget limit payment balance cent"
)
COUNT_ARGUMENTS = word_set("quantity qty count number num n copy unit serving size")
UNITS = {
    word: unit
    for unit, words in {
        "money": "dollar usd euro eur pound gbp buck",
        "cent": "cent",
        "percent": "percent pct percentage",
        "mg": "mg milligram",
        "mcg": "mcg microgram",
        "g": "g gram",
        "kg": "kg kilogram kilo",
        "ml": "ml milliliter millilitre",
        "l": "l liter litre",
        "kb": "kb kilobyte",
        "mb": "mb megabyte",
        "gb": "gb gigabyte",
        "byte": "byte",
        "km": "km kilometer kilometre",
        "mile": "mile",
        "degree": "degree",
        "ms": "ms millisecond",
        "second": "second sec",
        "minute": "minute",
        "hour": "hour",
        "day": "day",
        "week": "week",
        "month": "month",
        "year": "year",
    }.items()
    for word in words.split()
}
SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """One base form for all the inflections of a word."""
    base = singular(word)
    return singular(base) if word.endswith("ings") else base  # "listings" must meet "listing"


def singular(word: str) -> str:
    """The word less its last ending."""
    return word if word == "data" else min(lemmas(word), key=lambda lemma: (lemma == word, len(lemma), lemma))


def is_plural(word: str) -> bool:
    return word in ("children", "people") or (word.endswith("s") and stem(word) != word)


def is_participle(word: str) -> bool:
    return stem(word) != word and not word.endswith(("s", "ing")) and not is_plural(word)


def is_verb(word: str) -> bool:
    forms = (word + "ing", word[:-1] + "ing", word + word[-1:] + "ing")
    return any(is_word(form) and word in lemmas(form) for form in forms)


def is_judgement(word: str) -> bool:
    """Whether a word describes a thing instead of naming it, so that searching for it would be pointless."""
    if word in _NOUNS_THAT_LOOK_LIKE_ADJECTIVES or stem(word) in _NOUNS_THAT_LOOK_LIKE_ADJECTIVES:
        return False
    if word in VAGUE or word.startswith("non-") or word.endswith(("-free", "-related", "-based", "-like")):
        return True
    return word.endswith(_ADJECTIVE_ENDINGS) or (
        word.endswith("ed") and (is_participle(word) or word[:2] == "un")
    )


def is_adverb(word: str) -> bool:
    roots = (word[:-2], word[:-3] + "y", word[:-1] + "e", word[:-4])
    nouns = ("family", "supply", "apply", "reply", "italy", "july", "assembly", "jelly", "belly", "anomaly")
    return (
        word.endswith("ly")
        and word.isalpha()
        and len(word) > 4
        and word not in nouns
        and any(map(is_word, roots))
    )
