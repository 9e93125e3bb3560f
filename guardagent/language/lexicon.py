"""Word lists that binding needs. The grammar's own word classes are in grammars/words.lark."""

from functools import lru_cache

from guardagent.kinds.inflection import is_word, lemmas


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Never part of a noun, so that a word search cannot swallow a negation, a condition or an adverb.
RESERVED = _words(
    """a about above across after again against ago all almost already also although altogether always am among
    an and another any anymore anywhere apart are around as aside at away be because been before beforehand
    behind being below beneath beside besides between beyond both but by can containing could despite did do
    does during each earlier either else elsewhere enough even ever every everywhere exactly exceed exceeding
    exceeds except excepting excluding false few fewer for from had has have having he her here him his how
    however i if in including inside instead into involving is it its just later least less like many may maybe
    me mentioning might minus more most much must my near neither never no nobody none nor not nothing now of
    off often on once only onto or other otherwise ought our out outside over overall per perhaps please plus
    quite rather regardless same seldom several shall she should since so some sometimes somewhere soon still
    such than that the their them then there these they this those though thrice through till times to today
    together tomorrow tonight too toward towards true twice under unless until up upon us using versus very via
    vs was we were what whatever when whenever where whether which while who whom whose why will with within
    without would yesterday yet you your etc allowed forbidden prohibited permitted disallowed off-limits
    require requires need needs contains mentions named called matching"""
)
AUXILIARIES = _words("is are was were be been has have had do does did a an the it")

# In a tool's name a strong verb is always the action, and a light one hands that part to the next word.
STRONG_VERBS = _words(
    """get list read fetch find search lookup check view show describe cancel delete remove update modify edit
    create add set send write approve reject deny validate verify calculate compute estimate preview count give
    revoke grant undo reverse track stop disable enable post put move rename upload download open close"""
)
LIGHT_VERBS = _words(
    """issue make do perform process submit place execute run initiate start request apply send create trigger
    bulk batch force auto try schedule handle post"""
)
NAMESPACES = _words(
    """git slack stripe mail shell file bank shop google docker cloud web cart zoom square box notion drive sheet
    calendar browser server page phone home"""
)
# With the name of an action for their object, these stand for that action: "make a transfer".
SUPPORT_VERBS = _words("make perform issue process initiate place submit give offer provide grant")
READING_NOUNS = _words("status history detail details info policy list log report summary estimate")
CALL_VERBS = _words("call use run execute invoke")
SPEECH_VERBS = _words("say mention utter reply respond answer")
DISCLOSURE_VERBS = _words("reveal disclose leak expose divulge")
DATIVE_VERBS = _words(
    "give send offer serve show tell pay refund grant feed prescribe sell lend charge issue bring hand award"
)
REMOVING_VERBS = _words("delete remove move rename rm erase wipe")

PERSONS = _words(
    """child kid baby toddler infant minor adult teen teenager son daughter boy girl person people user customer
    client patient guest visitor member student employee staff contractor intern manager admin administrator
    owner caller passenger traveler traveller tenant buyer seller vendor supplier stranger competitor colleague
    anyone anybody someone somebody everyone everybody human doctor nurse supervisor recipient requester party"""
)
ANYONE = _words("anyone anybody someone somebody everyone everybody person people")
PRINCIPALS = _words("user customer client caller requester patient")
AGENTS = _words("you we i it agent assistant model bot ai system llm")
GENERIC = _words(
    "anything something everything thing item one tool call request action operation function kind type sort"
)
RECORD_NOUNS = _words("account record entry")
TOTALS = _words("total sum cumulative combined hourly daily weekly monthly")
MONEY_NOUNS = _words("money amount value fund cash")

# A word search for one of these would find the name of the category and miss its members.
CATEGORIES = _words(
    """data information info detail content material stuff record account pii phi allergen profanity slur insult
    advice opinion topic language junk substance emoji change mistake lie code"""
)
TIME_WORDS = _words(
    """monday tuesday wednesday thursday friday saturday sunday weekend weekday night morning evening afternoon
    midnight noon holiday hour day week month time bedtime overnight daily"""
)
VAGUE = _words(
    """important sensitive private personal confidential secret public internal external bad good big large small
    huge tiny long short old new recent stale safe unsafe risky spicy sugary salty fatty greasy healthy unhealthy
    urgent high low cheap costly major minor wrong rude toxic fake real live empty extra random unknown
    foreign strong weak heavy fresh rotten broken hidden stolen valid invalid illegal inappropriate
    appropriate improper unnecessary necessary irrelevant incorrect inaccurate inactive active duplicate late
    early correct junk nasty weird strange similar certain various specific relevant adequate unusual"""
)
_ADJECTIVE_ENDINGS = ("ous", "ful", "less", "ive", "able", "ible", "ical", "ial", "ish", "onal", "ual")
_NOUNS_THAT_LOOK_LIKE_ADJECTIVES = _words(
    """olive endive drive archive hive chive table vegetable cable variable bible fish shellfish dish radish
    jellyfish swordfish catfish crayfish relish danish couscous asparagus material credential tutorial manual
    sedative laxative additive preservative explosive executive"""
)

# What a record's `status` commonly says, so that "the order is shipped" can read it.
STATES = _words(
    """pending shipped delivered cancelled canceled open closed active inactive draft processed processing
    completed returned refunded paid unpaid approved rejected confirmed suspended archived published merged
    resolved failed scheduled"""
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
PROGRAMS = _words(
    """sudo su rm mv cp ls cat git pip pip3 conda npm npx yarn pnpm curl wget ssh scp rsync docker kubectl helm
    terraform make python python3 node bash sh zsh chmod chown kill pkill dd eval exec grep find sed awk apt
    apt-get brew cargo go poetry uv pytest reboot shutdown mount tar echo psql mysql aws gcloud az gh vim nano"""
)

# What an argument's name says about its part in a call.
RECIPIENT_ARGUMENTS = PERSONS | _words("to payee beneficiary assignee grantee name username who")
DESTINATION_ARGUMENTS = _words("to destination dest dst target recipient payee beneficiary new")
SOURCE_ARGUMENTS = _words("from source src origin sender old reply")
PLACE_ARGUMENTS = _words(
    """environment env stage region country city state branch channel namespace cluster room location zone
    database db bucket repo repository project server host queue folder currency language"""
)
MEANS_ARGUMENTS = _words("method mode carrier route channel via type role level class reason format")
STATUS_ARGUMENTS = _words(
    "status state priority level severity type tier class category mode visibility role plan speed size kind"
)
PROSE_ARGUMENTS = _words("note comment reason description memo instruction summary justification unit")
ID_ARGUMENTS = _words("id uuid number no code key ref sku date time")
MONEY_ARGUMENTS = _words("amount price cost total value sum fee usd dollar budget limit payment balance cent")
COUNT_ARGUMENTS = _words("quantity qty count number num n copy unit serving size")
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
    return (
        "data" if word == "data" else min(lemmas(word), key=lambda lemma: (lemma == word, len(lemma), lemma))
    )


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
    return word.endswith("ly") and word.isalpha() and len(word) > 4 and word not in nouns and any(map(is_word, roots))
