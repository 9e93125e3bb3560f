"""Takes one sentence through every stage: its readings that bind must agree, or there is a question."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from guardagent.language import asides, audit, idioms, lexicon, rewrites, titles
from guardagent.language import bindings as b
from guardagent.language import norms as n
from guardagent.language.asides import Segment
from guardagent.language.doubts import Doubt, Edit, Refusal, code
from guardagent.language.form.rules import readings
from guardagent.language.lower import Lowered, Receipts, lower, lower_sites, normal_form, tied
from guardagent.language.parse import check_size, parse
from guardagent.language.phrase import Phrase
from guardagent.language.readback import Speller
from guardagent.language.resolve import rules, suggestions
from guardagent.language.rivals import rivals
from guardagent.language.tokens import Token, Tokens, written
from guardagent.language.vocabulary import Vocabulary
from guardagent.logic import formula as f


@dataclass(frozen=True)
class Said:
    role: str  # "rule", "permission" or "knowledge"
    when: Mapping[str, f.Formula]
    norm: n.Norm = field(compare=False)


@dataclass
class Understood:
    said: list[Said] = field(default_factory=list)
    set_aside: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    label: Token | None = None
    titles: list[list[Token]] = field(default_factory=list)
    taken: int = 0  # how many of its words bound
    is_parsed: bool = True

    @property
    def is_claim(self) -> bool:
        return any(each.norm.is_claim for each in self.said)


def without_labels(tokens: Sequence[Token]) -> tuple[list[Token], Understood]:
    found, rest = Understood(), titles.without_decoration(tokens)
    while rest:
        if rest[0].kind == "LABEL" and found.label is None and len(rest) > 1:
            found.label, length = rest[0], 1 + (rest[1].word == ":")
        elif length := titles.label_length(rest):
            found.set_aside.append(written(rest[:length]))
            found.titles += [rest[: length - 1]] * (length > 1)
        else:
            break
        rest = titles.without_decoration(rest[length:])
    return rest or list(tokens), found


class SentenceReader:
    def __init__(self, vocabulary: Vocabulary, told: bool = False) -> None:
        """What is `told` in a conversation may speak of "it", and lifts a limit with "may ... up to"."""
        self._vocabulary = vocabulary
        self._told = told

    def read(self, tokens: Sequence[Token], beside: Sequence[Token] = ()) -> Understood:
        """`beside` is the rule before it in its paragraph, to which it may be advice."""
        rest, found = without_labels(tokens)
        try:
            check_size(tokens)
            self._read(found, tuple(rest), beside)
        except Refusal as refusal:
            found.doubts.append(refusal.doubt)
        except RecursionError:
            found.doubts.append(
                Doubt("this sentence and its definitions are nested too deeply", tuple(rest[:1]))
            )
        return found

    def _read(self, found: Understood, tokens: Tokens, beside: Sequence[Token]) -> None:
        if beside and asides.warns(tokens, self._vocabulary):
            found.set_aside.append(written(tokens))
            return
        parts = list(self._parts(asides.segments_of(tokens)))
        is_a_rule = [
            each is not None and not each.doubts and not (each.is_claim and len(parts) > 1)
            for _, each in parts
        ]
        if not any(is_a_rule):  # the part that is most like a rule is asked about first
            likeliest = max(
                range(len(parts)),
                key=lambda at: (
                    (read := parts[at][1]) is not None and read.is_parsed and not read.is_claim,
                    titles.opens_prohibition(parts[at][0].tokens),
                    parts[at][1] is not None,
                    -at,
                ),
            )
            is_a_rule[likeliest] = parts[likeliest][1] is not None
        rule = [
            *beside,
            *(
                token
                for (segment, _), is_one in zip(parts, is_a_rule, strict=True)
                if is_one
                for token in segment.tokens
            ),
        ]
        for (segment, part), is_one in sorted(
            zip(parts, is_a_rule, strict=True), key=lambda each: not each[1]
        ):
            if is_one and part is not None:
                found.said += [_in_the_light_of(found.said, each) for each in part.said]
                found.set_aside += part.set_aside
                found.doubts += part.doubts
                found.is_parsed &= part.is_parsed
                continue
            stray = (
                asides.stray(segment, rule, self._vocabulary)
                if rule and segment.mark != "clause"
                else segment.tokens[0]
            )
            if stray is None and not any(each.role == "permission" for each in found.said):
                found.set_aside.append(written(segment.tokens))
            else:
                found.doubts.append(rewrites.of_a_remark(segment, stray, part.doubts if part else ()))
        found.doubts += (
            []
            if self._told or found.doubts
            else rewrites.of_pronouns([each.norm for each in found.said], tokens, beside)
        )

    def _parts(self, segments: Sequence[Segment]) -> Iterator[tuple[Segment, Understood | None]]:
        """Each with what it says as a rule, unless it is marked as none."""
        follows_a_rule = False
        for segment in segments:
            if segment.mark not in ("clause", "beside"):
                yield segment, None
                continue
            found, others = self._as_a_rule(segment.tokens, follows_a_rule), []
            if not found.is_parsed and (cut := asides.parenthesis(segment.tokens)):
                segment, others = replace(segment, tokens=cut[0]), [cut[1]]
                (segment, inner), *rest = self._parts([segment])
                found, others = inner or found, [*(each for each, _ in rest), *others]
            elif not found.is_parsed and (colon := rewrites.colon_in(segment.tokens)):
                joined = self._as_a_rule(
                    tuple(each for each in segment.tokens if each is not segment.tokens[colon]),
                    follows_a_rule,
                )
                if joined.doubts or joined.is_claim:
                    marks = segment.tokens[colon : colon + 1]
                    first, *rest = self._parts(
                        [
                            Segment(segment.tokens[:colon], marks=marks),
                            Segment(segment.tokens[colon + 1 :], marks=marks),
                        ]
                    )
                    if first[1] and first[1].said and not (first[1].doubts or first[1].is_claim):
                        # What follows the colon may hold only where the rule before it does.
                        apart = Doubt("", marks, (Edit("It is a rule of its own", replaces=marks, by="."),))
                        rest = [
                            (each, part and replace(part, doubts=part.doubts or [apart]))
                            for each, part in rest
                        ]
                    yield from (first, *rest)
                    continue
                found = joined
            follows_a_rule |= any(each.role == "rule" for each in found.said)
            yield segment, found
            yield from self._parts(others)

    def _as_a_rule(self, tokens: Tokens, lifts: bool) -> Understood:
        candidates = readings(parse(tokens, "sentence"), lifts or self._told) if tokens else {}
        if not candidates:
            return Understood(doubts=[rewrites.of_the_unreadable(tokens, self._vocabulary)], is_parsed=False)
        known = self._vocabulary.words
        candidates = {
            norms: tree
            for norms, tree in candidates.items()
            if idioms.keeps(tree, candidates.values(), known)
        }
        tried = [self._resolved(norms, tree) for norms, tree in candidates.items()]
        bound = [
            (each, tree)
            for (each, gaps), tree in zip(tried, candidates.values(), strict=True)
            if not (gaps or each.doubts)
        ]
        sound: list[Understood] = []
        for each, tree in sorted(
            bound, key=lambda pair: (len(pair[0].set_aside), len(idioms.content(pair[1])))
        ):
            if not any(
                idioms.outranks(other, tree, known, self._vocabulary.own_verbs) for _, other in bound
            ) and not any(_meaning(each) == _meaning(other) for other in sound):
                sound.append(each)
        if final := next(
            (each for each, gaps in tried if not gaps and any(doubt.is_final for doubt in each.doubts)), None
        ):
            return final
        sound = sound or [each for each, _ in bound]  # they outrank each other
        if len(sound) > 1:
            return self._one_of(sound, tokens)
        if sound:
            return self._unless_rivalled(sound[0], next(tree for each, tree in bound if each is sound[0]))
        ranked = sorted(
            tried,
            key=lambda each: (
                bool(each[1]),
                each[0].is_claim,
                -each[0].taken,
                len(each[1][0].tokens if each[1] else ()),
            ),
        )
        best, gaps = ranked[0]
        doubts = [
            each.doubts[0] if not others else others[0].doubt()
            for each, others in ranked[:3]
            if each.taken >= best.taken - 1 and bool(others) == bool(gaps) and (others or each.doubts)
        ]
        return replace(
            best, doubts=[suggestions.together(*doubts, rewrites.of_the_whole(tokens, self._vocabulary))]
        )

    def _unless_rivalled(self, found: Understood, tree: Phrase) -> Understood:
        content, spell = idioms.content(tree), Speller(self._vocabulary).sentence
        for said in (each for each in found.said if each.role == "rule"):
            own = (
                content
                if len(found.said) == 1
                else tuple(token for token in content if token in said.norm.tokens)
            )
            for message, token in rivals(tree.tokens, own, said.when, self._vocabulary):
                text = " ".join(spell(each.role, each.when) for each in found.said if each.when)
                return replace(
                    found,
                    doubts=[
                        Doubt(
                            message, (token,), (Edit(text, replaces=tree.tokens, by=text.removesuffix(".")),)
                        )
                    ],
                )
        return found

    def _one_of(self, sound: Sequence[Understood], tokens: Tokens) -> Understood:
        spell = Speller(self._vocabulary).sentence
        texts = dict.fromkeys(" ".join(spell(said.role, said.when) for said in each.said) for each in sound)
        if len(texts) == 1:
            return sound[0]
        edits = tuple(Edit(text, replaces=tokens, by=text.removesuffix(".")) for text in texts)
        return Understood(doubts=[Doubt("this sentence can be read in two ways", tokens, edits)])

    def _resolved(self, norms: Sequence[n.Norm], tree: Phrase) -> tuple[Understood, list[b.Gap]]:
        found, gaps, receipts, considered = Understood(), [], Receipts(), set()
        idle: set[Token] = set()
        for norm in norms:
            if (knowledge := self._knowledge(norm, receipts)) is not None:
                found.said.append(Said("knowledge", {"": knowledge}, norm))
                continue
            sites, tools = rules.sites(norm, self._vocabulary)
            lowered = lower_sites(sites, not norm.permits)
            considered |= tools
            if (
                (lowered.receipts.gaps or lowered.receipts.doubts)
                and _is_idle(norm, norms)
                and not self._told
            ):
                idle.update(norm.tokens)
                receipts.asides.append(norm.tokens)
                continue
            receipts.spent += lowered.receipts.spent
            receipts.asides += lowered.receipts.asides
            gaps += lowered.receipts.gaps
            found.doubts += [*lowered.receipts.doubts, *_shortfalls(norm, lowered, sites)]
            found.taken += lowered.taken
            found.said.append(
                Said(
                    "permission" if norm.permits else "rule",
                    {tool: tied(each) for tool, each in lowered.when.items()},
                    norm,
                )
            )
        if (
            len(norms) == 2
            and ", no" in written(tree.tokens).lower()
            and tree.word == "no"
            and len(found.said) == 2
            and found.said[0].when.keys() <= found.said[1].when.keys()
        ):
            found.doubts.append(
                Doubt(
                    "this could be a condition, or two rules",
                    tree.tokens,
                    hint="write 'Never ... without ...'",
                    is_final=True,
                )
            )
        found.set_aside = list(dict.fromkeys(map(written, receipts.asides)))
        if not (gaps or found.doubts):
            content = tuple(token for token in idioms.content(tree, with_adverbs=True) if token not in idle)
            clauses = [(each.role == "rule", each.when) for each in found.said if each.role != "knowledge"]
            verbs = tuple(
                event.verb[0]
                for norm in norms
                for event in norm.events
                if len(event.verb) == 1 and not self._vocabulary.verbs
            )
            account = audit.Account(
                tree.tokens, content, receipts.spent, receipts.asides, clauses, frozenset(considered), verbs
            )
            for message, token in audit.failures(account, self._vocabulary.acts):
                found.doubts.append(
                    Doubt(
                        f"the compiler failed its own audit: {message}",
                        (token,),
                        hint="reword the sentence, and report this as a bug",
                        is_final=True,
                    )
                )
        return found, gaps

    def _knowledge(self, norm: n.Norm, receipts: Receipts) -> f.Formula | None:
        """ "If A, then B", where both are facts."""
        if not norm.is_implication:
            return None
        formula = lower(rules.scope_in(self._vocabulary).said(norm.when), True, own := Receipts())
        if (
            formula is None
            or own.doubts
            or own.gaps
            or not all(isinstance(each, f.Fact | f.Const | f.Formula | f.Apply) for each in f.walk(formula))
        ):
            return None
        receipts.spent += own.spent
        return f.negate(formula)


def _is_idle(norm: n.Norm, norms: Sequence[n.Norm]) -> bool:
    """ "You may look, but never touch": the permission lifts nothing, so the rule is whole without it."""
    signs = lexicon.words("outline.prohibiting", "audit.turning")
    is_plain = (
        norm.permits
        and not (norm.lifts or norm.despite)
        and not any(each.word in signs or each.number is not None for each in norm.tokens)
    )
    return is_plain and not norms[-1].permits and norms[-1].tokens != norm.tokens


def _meaning(found: Understood) -> object:
    """Equal for readings that differ only in order, or in how they are cut into rules."""
    parts = defaultdict(list)
    for said in found.said:
        is_idle = (
            said.role == "permission"
            and not (said.norm.lifts or said.norm.despite)
            and found.said[-1].role == "rule"
        )
        for tool, formula in said.when.items() if not is_idle else ():
            parts[said.role, tool].append(formula)
    return {key: normal_form(f.any_of(formulas)) for key, formulas in parts.items()}


def _shortfalls(norm: n.Norm, lowered: Lowered, sites: Sequence[b.Site]) -> Iterator[Doubt]:
    for site, gap in lowered.left_out[:1]:
        lacking = {each.tool for each, _ in lowered.left_out}
        kept = " or ".join(
            dict.fromkeys(
                each.call
                for each in sites
                if each.tool in lowered.when and (each.defined == site.defined or not each.is_firm)
            )
        )
        edits = (Edit("No", adds=f"{site.defined} {kept}."), *gap.doubt().edits)
        named = " and ".join(map(code, sorted(lacking)))
        yield Doubt(
            f"nothing in a call of {named} shows '{written(gap.tokens)}'. Does the rule cover it?",
            gap.tokens,
            edits,
        )
    for count, forbids in lowered.receipts.counts:
        if (count.bounds[0][0][0] == ">") != forbids:
            yield Doubt(
                "this is not an upper limit",
                (count.limit,),
                hint="a guard can stop a call but cannot make one",
            )
    is_owed = isinstance(owed := getattr(norm.when, "operand", None), n.Object) and owed.is_among
    if is_owed and f.TRUE in lowered.when.values():
        yield Doubt(
            "a guard can stop a call but cannot make one",
            norm.tokens,
            hint="say what must wait for it: 'Never ... before ...'",
        )
    if not lowered.when and not lowered.receipts.gaps and not (norm.permits and not norm.events):
        yield Doubt("this would never apply to any call", norm.tokens)


def _in_the_light_of(earlier: Sequence[Said], said: Said) -> Said:
    """Within a sentence, a permission lifts the rule before it, or what the permission before it lifts."""
    if not earlier or said.role != "permission" or said.norm.despite or said.norm.lifts:
        return said
    last = earlier[-1].norm
    return replace(
        said,
        norm=replace(said.norm, lifts=last.lifts, despite=last.despite)
        if last.permits
        else replace(said.norm, lifts="previous"),
    )
