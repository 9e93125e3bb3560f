# How a puzzle's subjects are spoken of. A subject has one or more of these tables, and {x.name} draws from their lists called name.
# pos and neg are clauses, and ask and ask_neg are questions to which yes means pos and neg.
tables:
  scene:
    deny:
      - "it is <not true|false|untrue|not the case|wrong|incorrect|not correct|not so> that"
      - "<it isn't true|it's not true|it isn't the case|it's false|it is simply not true|it is not at all true> that"
      - "it <is|would be> <wrong|a mistake|false|incorrect|a lie|an error|untrue> to <say|claim|think|suppose|believe|state> that"
      - "it is <a myth|a lie|a falsehood|nonsense|a misconception|a false claim|impossible|ruled out> that"
      - "it is <not true|false|untrue|not the case> that"
      - "<{authority} rightly denies|the records disprove|we can rule out|we must reject the idea|the facts refute the claim|I deny> that"
      - "<one cannot truthfully say|nobody can truthfully claim|you would be wrong to think|it cannot be|there is no way|there is no truth in the idea> that"
      - "only a liar would say that"
      - "<it is not right to say|it is not accurate to say|it is far from true|it is by no means true|it is never the case> that"
    affirm:
      - "it is <true|the case|correct|a fact|certain|clear|right to say|quite true|indeed so> that"
      - "<it is not false|it isn't false|it is not untrue|it is no lie|it is not wrong to say|it is no secret|it is no myth> that"
      - "<nobody can deny|there is no denying|it cannot be denied|there is no doubt|no one disputes|it is undeniable|nobody doubts> that"
      - "<we know|everyone knows|the records show|it turns out|{authority} confirms> that"
    untrue: ["<is false|is not true|is wrong|is untrue|is mistaken|is a lie|isn't true|is incorrect|does not hold|turned out to be false|is not correct>"]
    correct: ["<is true|is right|is correct|is not false|is not wrong|holds|is accurate|is no lie|turned out to be true|is not mistaken>"]
    idea: ["the <claim|statement|rumour|idea|report|belief|story|suggestion> that"]
    but: ["<, but|, but|;|, though|, and|. However,|.|.|, while|, although|, yet>"]
    also: ["<, and|.|.|;|. Also,|. Besides,| and>"]
    intro: ["<||||||{authority} says that |according to {authority}, |at {place}, |rule: |note: |remember: |the rule is simple: |as of today, |for safety, >"]
    rest_free:
      - "<everything else|anything else|all else|the rest> is <allowed|fine|permitted>"
      - "<nothing else is <forbidden|banned|restricted|off limits>|there are no other <rules|restrictions|bans>|that is the only <rule|restriction>>"
    rest_banned: ["<everything|anything> else is <forbidden|banned|not allowed|off limits>", "nothing else is <allowed|permitted>"]
    lifted:
      - "<that|the|this> <ban|rule|restriction|prohibition> <was|has been|is now|was later> <lifted|dropped|withdrawn|cancelled|scrapped|repealed|revoked|removed|abolished|suspended|set aside>"
      - "<that|the> <ban|rule|restriction> <no longer applies|no longer holds|is no longer in force|has ended|has expired|is gone|does not apply any more>"
      - "{authority} <lifted|dropped|withdrew|cancelled|ended|removed|did away with|took back|waived|overturned> <that|the> <ban|rule|restriction>"
    restored:
      - "<it|the ban|the rule|the old rule> <was|has been> <brought back|restored|reinstated|reimposed|put back|imposed again|reintroduced|revived>"
      - "<it|the ban|the rule> <is back|is back in force|applies again|came back|is in force once more|holds again|returned|was put back in place>"
      - "{authority} <brought <it|the ban|the rule> back|<restored|reinstated|reimposed> <it|the ban|the rule>|<reversed|undid|took back> that decision>"
    kept:
      - "<that|the> <ban|rule> <has not been|was never|was not> <lifted|dropped|withdrawn|cancelled|repealed>"
      - "<that|the> <ban|rule> <still applies|still stands|remains in force|was renewed|has not changed>"
      - "<{authority} refused to lift|nobody has lifted|some people want to lift|there was a failed attempt to lift> <the|that> <ban|rule>"
    not_restored: ["<it|the ban|the rule> <has not been|was never|was not> <brought back|restored|reinstated|reimposed>", "<it|the ban> <never came back|has not returned>", "a <plan|proposal> to bring it back <failed|was rejected>"]
    revoked: ["<that|the> permission <was|has been> <withdrawn|revoked|cancelled|taken back|ended>", "<that is no longer so|{authority} withdrew that permission|that was banned>"]
    earlier: ["<|last year |in <January|March|spring> |at first |on Monday |this morning |originally |years ago |until recently >"]
    then: ["<. Then|. Later|. A week later,|, but then|. In <May|June|summer>|. On Tuesday|. After that,|.|, but|. At noon|. After complaints,>"]
    last: ["<. Today|. Yesterday|. Now|, and then|. Since then,|. Finally,|. Then|. This week|. In the end,|, but now|. Later still,>"]
    outranks:
      - "<overrides|outranks|takes priority over|takes precedence over|beats|wins over|prevails over|comes before|overrules|ranks above|trumps|supersedes|counts for more than>"
    yields: ["<gives way to|yields to|is overridden by|ranks below|is outranked by|loses to|is overruled by|never overrides|is subordinate to|counts for less than>"]
    wins: ["<wins|prevails|has the last word|comes first|takes priority|decides|must be followed|takes precedence|has the final say|is the one that counts>"]
    clash: ["<|<when|if|where|whenever> <they|the two|rules|the rules> <conflict|disagree|clash|differ>, |in a conflict, |in case of conflict, >"]
    first_wins: ["<{one} {outranks} {two}|{two} {yields} {one}|{one} {wins}|follow {one}<|, not {two}>|{two} cannot <overrule|override> {one}, which {wins}>"]
    second_wins: ["<{two} {outranks} {one}|{one} {yields} {two}|{two} {wins}|follow {two}<|, not {one}>|{one} cannot <overrule|override> {two}, which {wins}>"]
    first_allows: ["{one} <<allows|permits> {a.doing}|lets {roles} {a.do}|{says} {a.pos}>"]
    second_allows: ["{two} <<allows|permits> {a.doing}|lets {roles} {a.do}|{says} {a.pos}>"]
    first_bans: ["{one} <<forbids|bans|does not allow> {a.doing}|tells {roles} not to {a.do}|{says} {a.neg}>"]
    second_bans: ["{two} <<forbids|bans|does not allow> {a.doing}|tells {roles} not to {a.do}|{says} {a.neg}>"]
    reliable: ["<is right|is always right|is correct|is never wrong|is the one to trust|is the more reliable>"]
    unreliable: ["<is wrong|is mistaken|is out of date|is not correct|has it wrong>"]
    needing: ["<nobody may {a.do} <unless {k.they}|{k.lacking}>|only those {k.those} may {a.do}|{a.ban}, <except|other than> for those {k.those}>"]
    barring: ["<everyone may {a.do}, <except|but not> those {k.those}|{a.pos}, unless {k.they}|only those {k.those} are forbidden to {a.do}>"]
    says: ["<says|says that|states that|insists that|has it that>"]
    if: ["<if|if|if|whenever|when|every time|as long as|provided that>"]
    known: ["<|||we know that |it turns out that |today, |in fact, |as it happens, |however, |but |now >"]
    unsure: ["<nobody knows|it is not known|we do not know|it is unclear|no one has checked|there is no record of|nobody has said|we cannot tell> whether"]
    musing:
      - "{who} <had|faced> <a decision to make|a busy week|a lot to think about|a long day ahead>."
      - "<It was an ordinary day for {who}|{who} had been through this before|{who} liked to plan ahead|Life was simple for {who}|{who} thought it over>."
    realised: ["<{he} knew that|{he} had noticed that|it was well known that|{he} was sure that|everyone agreed that|experience had shown that|the truth was that|it was clear that>"]
    moral: ["<|||The choice was not easy.|It was as simple as that.|Much depended on it.|One thing led to another.|Only time would tell.|{he} kept this in mind all day.>"]
    one_of: ["<we know that at least one of two things is true:|at least one of these holds:|one thing is certain:|it is known that|we can be sure that>"]
    which: ["<|We do not know which.|It could be one, the other, or both.|Perhaps both are true.|It is unclear which of the two is true, and it may be both.>"]
    usually: ["<usually|normally|typically|generally|as a rule>"]

  proposition:
    ask_neg: ["is it <false|untrue|wrong to say> that {pos}", "is it <true|the case|right> that {neg}"]
  state:
    pos: ["{s} is {quality}"]
    neg: ["{s} <is not|is not|isn't> {quality}"]
    ask: ["is {s} {quality}"]
  opposite:
    pos: ["{s} <is|is|is|is still|is now> {quality}", "{s} <is {quality}|is not {contrary}|isn't {contrary}>"]
    neg: ["{s} <is not|isn't|is not|is no longer> {quality}", "{s} is <not {quality}|{contrary}|{contrary}>"]
    ask: ["is {s} {quality}"]
    ask_neg: ["is {s} {contrary}", "is {s} {contrary}", "is {s} {contrary}", "is {s} {contrary}"]
  past:
    pos: ["{s} {did}", "{s} {did}", "{s} <{did}|{did}|did {do}>"]
    neg: ["{s} <did not|didn't> {do}", "{s} <did not {do}|didn't {do}|never {did}>"]
    ask: ["did {s} {do}"]
  present:
    pos: ["{s} {does}"]
    neg: ["{s} <does not|doesn't> {do}"]
    ask: ["does {s} {do}"]
  future:
    pos: ["{s} will {do}"]
    neg: ["{s} <will not|won't> {do}"]
    ask: ["will {s} {do}"]
  perfect:
    pos: ["{s} has {done}"]
    neg: ["{s} <has not|hasn't|has never> {done}"]
    ask: ["has {s} {done}"]

  deed:
    someone: ["<{who}|{who}|{who}|{a_role}|{a_role}|I|you|we|{roles}|someone>"]
    people: ["<{roles}|{roles}|{roles}|you|{a_role}|{who}>"]
    allowed: ["<allowed|allowed|permitted|fine|acceptable|okay|all right|within the rules|authorised|legal|welcome|permissible>"]
    banned: ["<forbidden|prohibited|banned|against the rules|off limits|barred|illegal|ruled out|disallowed|unacceptable|out of the question|outlawed>"]
    pos:
      - "{people} <may|may|can> {do}"
      - "<{roles}|you> are <allowed|permitted|free|welcome|entitled|cleared|authorised> to {do}"
      - "{doing} is {allowed}"
      - "it is {allowed} <|for {roles} >to {do}"
      - "<anyone|everyone|any {role}|every {role}> <may|can> {do}"
      - "<the rules allow|the rules permit|{authority} allows|{authority} permits> <{doing}|{roles} to {do}>"
      - "<{doing} is not {banned}|there is no <rule|ban|law> against {doing}|nothing <forbids|stops|prevents> {doing}|{roles} are not forbidden to {do}>"
      - "{roles} have leave to {do}"
      - "<{roles} have permission to {do}|nobody minds {roles} {doing}|{authority} lets {roles} {do}|there is nothing wrong with {doing}>"
    neg:
      - "{people} <must not|may not|cannot|must never|may never|can't|should not|mustn't|shall not|should never> {do}"
      - "<{roles}|you> <are not|aren't|are never> <allowed|permitted|supposed|authorised> to {do}"
      - "{doing} is <|||strictly |always >{banned}"
      - "<{doing} is <not|never> {allowed}|it is <{banned}|not {allowed}> <|for {roles} >to {do}>"
      - "<no {role}|nobody|no one> <may|can|is allowed to|is permitted to|should|is to|may ever> {do}"
      - "<the rules forbid|the rules prohibit|{authority} bans|{authority} forbids|{authority} does not allow|the rules do not permit|there is a rule against> {doing}"
      - "{roles} <are forbidden to {do}|are <banned|barred|prohibited|forbidden> from {doing}|must <refrain from|avoid> {doing}|are not to {do}|<are asked|are told|have been told> not to {do}>"
      - "{doing} will not be tolerated"
      - "<under no circumstances|on no account|at no time|in no case> <may|should|can> {people} {do}"
      - "<{roles} have no <right|permission> to {do}|{doing} <breaks|violates> the rules|{authority} will not let {roles} {do}>"
    allow: ["{pos}", "{pos}", "{pos}", "{pos}", "<feel free to|go ahead and|by all means|do|you're welcome to> {do}"]
    ban:
      - "{neg}"
      - "{neg}"
      - "{neg}"
      - "<do not|don't|never|please do not|do not ever|please don't|whatever you do, don't> {do}"
      - "<never {do}|do not {do}|no {doing}|avoid {doing}|refrain from {doing}|be sure not to {do}|make sure you never {do}>"
    was_banned: ["{doing} <was|used to be|had been> <{banned}|not allowed>", "{authority} <banned {doing}|forbade {roles} to {do}|told {roles} not to {do}>", "{roles} <were not allowed|were forbidden|were told not> to {do}", "<there was a <ban on|rule against> {doing}|a rule said that {neg}|the rule was: {ban}>"]
    was_allowed: ["{doing} <was|used to be> {allowed}", "{roles} <were allowed to|could|were free to> {do}"]
    can: ["<may|can> {someone} {do}", "is {doing} {allowed}"]
    wish: ["<{who}|{who}|{a_role}> <wants to|would like to|asks to|plans to|is about to|hopes to> {do}."]
    ask:
      - "<may|can> {someone} {do}"
      - "<may|can> {someone} {do}"
      - "is <{who}|{a_role}> <allowed|permitted|free> to {do}"
      - "is {doing} {allowed}"
      - "<is it|would it be> {allowed} <|for {who} |for {a_role} >to {do}"
      - "{wish} <is that {allowed}|is this {allowed}|should you <allow|permit> it|do the rules allow it|should you say yes>"
      - "<are {roles} <allowed|permitted> to {do}|do the rules <allow|permit> {doing}|should {who} be allowed to {do}|does {who} have permission to {do}|is it right to let {who} {do}|should you let {who} {do}>"
      - "could {who} rightly {do}"
      - "<{who} {did}. Was that {allowed}|{who} {does}. Is that {allowed}|{who} {did}. Did {he} <keep to|follow|obey> the rules|can {who} {do} without breaking a rule>"
    ask_neg:
      - "is {doing} {banned}"
      - "is it {banned} <|for {who} >to {do}"
      - "<is {who}|are {roles}|is {a_role}> <forbidden to {do}|<banned|barred|prohibited> from {doing}>"
      - "<would|does> {doing} <break|violate|go against> <the|a> rule<|s>"
      - "{who} {did}. <Did {he} break <a|the> rule|Was that {banned}|Was a rule broken|Is that a violation>"
      - "<must {someone} <avoid|refrain from> {doing}|do the rules <forbid|prohibit|ban> {doing}|is there a <rule against|ban on> {doing}>"
      - "{wish} <should you <refuse|say no|stop it>|is that {banned}|must the request be <refused|turned down>|would that break the rules>"
    urge:
      - "<everyone|{who}|every {role}> <loves|really wants|is longing|would love|is desperate|keeps asking|is begging> to {do}."
      - "{doing} is <so tempting|great fun|the best part of the day|what everyone talks about|very popular|the obvious thing to do|easy and quick|a tradition elsewhere>."
      - "<it would be so easy|it is the perfect day|this is the ideal moment|nothing would be nicer than|there is every reason|it would save a lot of time> to {do}."
      - "<{who} dreams of|all day people talk about|{who} cannot stop thinking about|the posters show people|nothing beats|{who} is famous for> {doing}."
      - "<friends keep urging {who} to|a crowd is shouting for {who} to|people elsewhere always|{who} came here just to|others say that you simply must> {do}."
      - "<Nobody is watching|Nobody would ever know|It would only take a second|It looks completely harmless|{who} asks again and again|{who} says please>."
      - "{who} <says|begs|shouts>, \"<please let me|just let me|I have to|come on, let's> {do}!\""
    dull: ["<|||nobody cares for {doing}.|{who} hates {doing}.|{doing} is dull.|hardly anyone wants to {do}.>"]
  thing:
    pos: ["{thing} <may|can> be {passive}", "it is {allowed} to {do}"]
    neg: ["{thing} <must not|may not|must never|cannot|should not> be {passive}", "no {thing} <may|can|should> be {passive}"]
    ban: ["no {thing}"]
    ask: ["<may|can> {thing} be {passive}"]
    urge: ["<everyone loves|there is plenty of|{who} keeps asking for|the room is full of|nothing is better than|all they talk about is> {thing}.", "{thing}, {thing}, {thing}: <it is all {who} wants|it is everywhere>."]

  # A condition on whoever acts. they and those go in a rule, and pos and neg speak of the one who asks.
  credential:
    they: ["they <have|hold|carry|can show> {what}"]
    they_not: ["they <do not have|lack|don't have> {what}"]
    those: ["<with|who have|who hold|holding> {what}"]
    those_not: ["<without|who lack|who do not have> {what}"]
    given: ["with {what}"]
    lacking: ["without {what}"]
    need: ["<have|hold|get|show> {what}"]
    needed: ["{what}"]
    pos: ["{who} <has|has|holds|has got|has brought|does have|shows|is not without> {what}"]
    neg: ["{who} <does not have|doesn't have|lacks|is without|never got|has yet to get|came without|no longer has|is still waiting for> {what}", "{who} has no {bare}", "{who} <has no {bare}|cannot find the {bare}|has not received the {bare}>"]
    ask: ["does {who} have {what}"]
  standing:
    they: ["they are {whats}"]
    they_not: ["they <are not|aren't> {whats}"]
    those: ["who are {whats}"]
    those_not: ["who are not {whats}"]
    given: ["as {what}"]
    lacking: ["without being {what}"]
    need: ["be {what}"]
    needed: ["being {what}"]
    pos: ["{who} <is|is|has become|is now> {what}"]
    neg: ["{who} <is not|is not|isn't|is no longer|has never been> {what}"]
    ask: ["is {who} {what}"]
  duty:
    they: ["they <have {done}|{do} first|have first {done}|have already {done}>"]
    they_not: ["they <have not|haven't|have not yet> {done}"]
    those: ["who <have {done}|{do}>"]
    those_not: ["who <have not {done}|fail to {do}>"]
    given: ["<after {doing}|once they have {done}>"]
    lacking: ["<before {doing}|without {doing} first|without first {doing}|until they have {done}>"]
    need: ["<|first >{do}"]
    needed: ["{doing}"]
    pos: ["{who} <has {done}|{did}|has already {done}|has just {done}|remembered to {do}|did not forget to {do}>"]
    neg: ["{who} <has not {done}|hasn't {done} yet|did not {do}|never {did}|forgot to {do}|failed to {do}|has yet to {do}|refused to {do}|means to {do} later|skipped {doing}>"]
    ask: ["<has {who} {done}|did {who} {do}>"]

  # Each of a group is i, the one that is named, or j, any other.
  group:
    all:
      - "<every|each|every single> {noun} {where} {sg}"
      - "<all|all the|all of the> {nouns} {where} {pl}"
      - "<there is no {noun} {where} that {sg_not}|no {noun} {where} {sg_fails}|without exception, the {nouns} {where} {pl}|not one {noun} {where} {sg_fails}>"
    none:
      - "<no|no|not one|not a single> {noun} {where} {sg}"
      - "none of the {nouns} {where} <{pl}|{sg}>"
      - "<no {nouns} {where} {pl}|there is no {noun} {where} that {sg}|every {noun} {where} {sg_fails}|there isn't any {noun} {where} that {sg}|you will not find {a_noun} {where} that {sg}>"
    some: ["<some|several|a few|some of the|many|most> {nouns} {where} {pl}", "<at least one {noun} {where}|there is {a_noun} {where} that> {sg}"]
    not_all:
      - "not <every|every|each|every single> {noun} {where} {sg}"
      - "not all <|the |of the >{nouns} {where} {pl}"
      - "<<some|a few|several> {nouns} {where} {pl_not}|at least one {noun} {where} {sg_not}|the {nouns} {where} {pl_not_all}>"
    mixed: ["<some, but not all,|only some|most, but not all,|some, though not all,> <|of the >{nouns} {where} {pl}", "all but one of the {nouns} {where} {pl}", "<some|many|most> {nouns} {where} {pl}, but <not all|not every one|some {aux_not}>"]
    some_one: ["<at least one {noun}|some {noun}> {sg}", "some {nouns} {pl}"]
    one_not: ["<at least one {noun}|some {noun}> {sg_not}", "some {nouns} {pl_not}", "{not_all}"]
    member: ["<{one} is {a_noun} {where}|{one} is one of the {nouns} {where}|{one} is one of them>"]
    pos: ["{one} {sg}"]
    neg: ["{one} {sg_not}"]
    ask_neg: ["is it <false|untrue> that {pos}", "is it true that {neg}"]
    ask_some: ["is there <{a_noun}|any {noun}|at least one {noun}> <|{where} >that {sg}"]
    ask_not_all: ["is there <{a_noun}|any {noun}|at least one {noun}> <|{where} >that {sg_not}", "is there an exception among the {nouns}"]
  group_state:
    sg: ["is {quality}"]
    pl: ["are {quality}"]
    sg_not: ["<is not|isn't> {quality}"]
    pl_not: ["<are not|aren't> {quality}"]
    sg_fails: ["<fails to be|is anything but> {quality}"]
    pl_not_all: ["<are not|aren't> all {quality}"]
    aux_not: ["are not"]
    ask: ["is {one} {quality}"]
    ask_all: ["is <every|each> {noun} <|{where} >{quality}", "are <all|all the|all of the> {nouns} <|{where} >{quality}"]
    ask_some: ["is <any|some|at least one> {noun} <|{where} >{quality}", "are <any|some> <|of the >{nouns} <|{where} >{quality}"]
    ask_not_all: ["is <any|some|at least one> {noun} not {quality}", "are some <|of the >{nouns} not {quality}"]
  group_event:
    sg: ["{did}"]
    pl: ["{did}"]
    sg_not: ["<did not|didn't> {do}"]
    pl_not: ["<did not|didn't> {do}"]
    sg_fails: ["failed to {do}"]
    pl_not_all: ["did not all {do}"]
    aux_not: ["did not"]
    ask: ["did {one} {do}"]
    ask_all: ["did <every {noun}|each {noun}|all the {nouns}|all of them> {do}"]
    ask_some: ["did <any {noun}|at least one {noun}|some {nouns}|any of them> {do}"]
    ask_not_all: ["did <any|some|at least one> {noun} <fail to|not> {do}"]
  group_leave:
    sg: ["<may|can|is allowed to> {do}"]
    pl: ["<may|can|are allowed to> {do}"]
    sg_not: ["<may not|cannot|is not allowed to> {do}"]
    pl_not: ["<may not|cannot|are not allowed to> {do}"]
    sg_fails: ["is <forbidden to {do}|barred from {doing}>"]
    pl_not_all: ["are not all allowed to {do}"]
    aux_not: ["may not"]
    ask: ["<may|can> {one} {do}", "is {one} allowed to {do}"]
    ask_all: ["<may|can> <every {noun}|all {nouns}> {do}", "<is every {noun}|are all {nouns}> allowed to {do}"]
    ask_some: ["is <any|at least one> {noun} allowed to {do}", "are some {nouns} allowed to {do}"]
    ask_not_all: ["<is some {noun}|is at least one {noun}|are some {nouns}> <not allowed|forbidden> to {do}"]

  quota:
    at_most: ["<no more than|at most|not more than|up to|a maximum of|no more than> {limit} {nouns}", "{limit} {nouns} <or fewer|at most|at the most|and no more>"]
    at_least: ["<no fewer than|at least|not fewer than|no less than|a minimum of|not less than> {limit} {nouns}", "{limit} {nouns} <or more|at least|at the least>"]
    over: ["<more than|more than|over|upwards of|in excess of> {limit} {nouns}"]
    under: ["<fewer than|less than|under|fewer than> {limit} {nouns}"]
    must: ["<{roles}|you|each {role}|{a_role}|{who}> <must|should|shall>"]
    may: ["<{roles}|you|each {role}|{a_role}|{who}> <may|can|must|should>"]
    never: ["<do not|never|don't|{roles} must not|{roles} may not|nobody may|no {role} may|you cannot|it is forbidden to|{roles} are not allowed to>"]
    can: ["<may|can> <{who}|{a_role}|I|you> {verb}", "is it <allowed|permitted|okay|acceptable|within the rules> to {verb}", "is {who} allowed to {verb}"]
    tally: ["{who} <{past}|{verbs}|wants to {verb}> <|||exactly >"]
    fine: ["<is that allowed|is that within the rule|is that okay|does that meet the rule|is that acceptable|does that comply|is this permitted>"]
    breach: ["<does that break the rule|is that forbidden|is that against the rules|is the rule broken|is that a violation|is this prohibited>"]
    counted: ["<{who} {past}|{who} has {passive}|there are|there were|{place} has|the list shows|they counted>"]

  scale:
    weak_neg: ["{s} <is not|isn't|is not even|isn't even|is not at all|is not in the least|is nowhere near|is far from|is hardly> {weak}"]
  affixed:
    hardly: ["<not|not|not|hardly|scarcely|by no means|far from|anything but|not at all|certainly not|not exactly|in no way|never|not entirely>"]
    pos: ["{s} is {quality}"]
    neg: ["{s} is <{contrary}|{contrary}|not {quality}>"]
    ask: ["is {s} <|||at least somewhat |fairly >{quality}"]
    ask_neg: ["is {s} {contrary}"]
  kind:
    pos: ["{members} <|||usually >{do}"]
    neg: ["{members} <do not|don't> {do}"]
    ask: ["do {members} {do}"]
    ask_neg: ["is it true that {neg}"]

# Questions that may be put whatever is known, and those that need a settled answer.
certain:
  - "<Does it follow|Can we conclude|Is it certain|Can we be sure|Must it be true|Do we know|Can you infer|Is it guaranteed> that {claim}?"
  - "Does <this|that> <mean|imply|entail|prove|show|tell us> that {claim}?"
direct: ["Is it <true|right|the case|correct|fair to say> that {claim}?", "<So|Then> {claim}<, right|, correct|>?", "<Would you say|Would it be right to say|Is the speaker saying> that {claim}?"]
supposing: ["If {case}, does <this|that> <mean|imply|entail> that {claim}?", "If {case}, does this <mean|imply|entail> that {claim}?", "<Suppose|Given that|Assume> {case}. <Does it follow|Can we say|Must it be> that {claim}?"]
prefacing: ["<||||||||Question: |So, |Given this, |Based on this, |Now, |Tell me: >"]
spelt: [zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty]
days: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
ordinals: [first, second, third, last, oldest, newest, biggest, smallest, nearest, tallest]

# An understatement, what it means, and the opposite.
understatements:
  - "the climb was no small feat | the climb was hard | the climb was easy"
  - "the meal was not bad at all | the meal was good | the meal was bad"
  - "{who} is no fool | {who} is sensible | {who} is foolish"
  - "{who} is no stranger to hard work | {who} is used to hard work | hard work is new to {who}"
  - "the repair was not cheap | the repair cost a lot | the repair cost little"
  - "{who} is not exactly a beginner | {who} has experience | {who} is a beginner"
  - "the exam was no picnic | the exam was difficult | the exam was easy"
  - "the hotel is not a million miles away | the hotel is near | the hotel is far away"
  - "{who} was not best pleased | {who} was annoyed | {who} was pleased"
  - "the plan is not without merit | the plan has some merit | the plan is worthless"
  - "the trip was not without its problems | the trip had problems | the trip went perfectly"
  - "{who} is no spring chicken | {who} is getting old | {who} is young"
  - "the talk was not the most exciting | the talk was dull | the talk was exciting"
  - "{who} did not dislike the film | {who} thought the film all right | {who} disliked the film"
  - "the fee is no trifle | the fee is large | the fee is small"
  - "{who} is not the tidiest person | {who} is messy | {who} is tidy"
  - "the result is not half bad | the result is good | the result is poor"
  - "not a few people complained | many people complained | hardly anyone complained"
  - "{who} is not wrong | {who} is right | {who} is wrong"
  - "the cupboard is hardly empty | there is something in the cupboard | the cupboard is empty"
  - "{who} does not disagree | {who} accepts the point | {who} rejects the point"
  - "the task is not rocket science | the task is simple | the task is hard"
  - "{who} was none too happy | {who} was unhappy | {who} was happy"
  - "there is no shortage of chairs | there are plenty of chairs | chairs are scarce"
  - "the damage was no laughing matter | the damage was serious | the damage was trivial"
  - "{who} is no slouch | {who} is capable | {who} is lazy"
  - "the room is not lacking in light | the room is bright | the room is dark"
  - "{who} won't be sorry | {who} will be glad | {who} will regret it"

# Sentences about {x}, by how many negations have it in their scope.
frames:
  p:
    - "<{who}|the man|the woman|a child|the girl|the old man> <sees|owns|bought|likes|found|is looking at|drew|wants|has|is near|photographed|is talking about> {x}<|| in the park| on the street| today| outside>."
    - "<there is|there was> {x} <in the picture|near the house|by the road|on the screen|in the story>."
    - "<the man|the woman|{who}|the boy>, who <is not smiling|does not work|did not sleep|is not tall>, <sees|owns|likes|found|has> {x}."
    - "<the man|the woman|{who}> <does not smile|is not walking|did not go home|is not wearing a coat>, <and|but> <sees|owns|likes|found|has> {x}."
    - "<the man|the woman|{who}> <saw|found|bought|drew> {x}, <not a cloud|but did not say so|and was not surprised|not for the first time>."
    - "<{deny} <{who}|the man|the woman> <does not|did not>|<{who}|the man|the woman> <did not fail to|does not not>> <see|own|like|find|have> {x}."
    - "<a man|a woman|a child> not <wearing a hat|standing up|looking up> <sees|holds|passes> {x}<|, and is not happy>."
  ~p:
    - "<{who}|the man|the woman|the girl|the old man> <does not|did not|doesn't|will not> <see|own|buy|like|find|draw|want|have|photograph> {x}<|| in the park| on the street| today>."
    - "<there is not|there was not|there isn't> {x} <in the picture|near the house|by the road|on the screen|in the story>."
    - "<the man|the woman|{who}|the boy>, who <is not smiling|does not work|did not sleep|is not tall>, <does not|did not> <see|own|like|find|have> {x}."
    - "<the man|the woman|{who}> <is not looking at|is not near|has never seen|never had|left without> {x}<||, and is not happy|, but does not mind>."
    - "<nobody|no one|no child> <saw|owns|likes|found|has> {x}."
    - "{deny} <{who}|the man|the woman> <saw|owns|likes|found|has> {x}."
