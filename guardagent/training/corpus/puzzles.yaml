# Yes/no questions. A passage or a claim is its wording, then its formula; the solver finds the answers.
# Passages of one puzzle differ by a word or two. p, q and r are propositions, and n is a number.
# {p} is "the gate is open" and {not_p} its denial. {a}, {b} and {c} are things, allowed if p, q and r.
simple_puzzles:
  plain:
    passages: [["{p}.", p], ["{not_p}.", [not, p]], ["{p}, <and|but> {not_q}.", [and, p, [not, q]]], ["{not_p}, <and|but> {q}.", [and, [not, p], q]]]
    claims: [["{p}", p], ["{not_p}", [not, p]]]
  prohibition:
    passages:
      - ["<Do not|Never|Nobody may|Staff must not> {verb} {a}. <The rest is fine|Nothing else is restricted|All else is allowed>.", [and, [not, p], q, r]]
      - ["<Do not|Never|Nobody may|Staff must not> {verb} {b}. <The rest is fine|Nothing else is restricted|All else is allowed>.", [and, p, [not, q], r]]
      - ["<Never {verb} {a} or {b}|{verb} neither {a} nor {b}>. All else is allowed.", [and, [not, p], [not, q], r]]
      - ["<Staff may {verb} nothing but|Nobody may {verb} anything except|Staff may only {verb}> {a}.", [and, p, [not, q], [not, r]]]
    claims: [["{who} may {verb} {a}", p], ["{who} may {verb} {b}", q], ["{who} may {verb} {c}", r]]
puzzles:
  nested:
    passages:
      - ["<Anyone would be wrong to claim|The log refutes the idea|One would be mistaken to think> that {p}.", [not, p]]
      - ["<Anyone would be wrong to claim|The log refutes the idea|One would be mistaken to think> that {not_p}.", [not, [not, p]]]
      - ["<One cannot rightly deny|It would be a mistake to deny> that {not_p}.", [not, [not, [not, p]]]]
      - ["<One cannot rightly deny|It would be a mistake to deny> that {p}.", [not, [not, p]]]
    claims: &one [["{p}", p], ["{not_p}", [not, p]]]
  litotes:
    passages:
      - ["To {verb} {a} is <not forbidden|not against the rules|hardly prohibited|by no means banned>.", p]
      - ["To {verb} {a} is <forbidden|against the rules|hardly acceptable|by no means allowed>.", [not, p]]
    claims: [["{who} may {verb} {a}", p]]
  de_morgan:
    passages:
      - ["Only a liar would say that {p} or {q}.", [not, [or, p, q]]]
      - ["It is not both true that {p} and that {q}. {q}.", [and, [not, [and, p, q]], q]]
      - ["It is not both true that {p} and that {q}. {not_q}.", [and, [not, [and, p, q]], [not, q]]]
      - ["Either {p} or {q}. {not_q}.", [and, [or, p, q], [not, q]]]
    claims: *one
  inference:  # modus ponens and tollens, beside the two fallacies
    passages:
      - ["<If|Whenever> {p}, {q}. {p}.", [and, [if, p, q], p]]
      - ["<If|Whenever> {p}, {q}. {not_q}.", [and, [if, p, q], [not, q]]]
      - ["<If|Whenever> {p}, {q}. {q}.", [and, [if, p, q], q]]
      - ["<If|Whenever> {p}, {q}. {not_p}.", [and, [if, p, q], [not, p]]]
      - ["If {p}, {r}. If {r}, {not_q}. {q}.", [and, [if, p, r], [if, r, [not, q]], q]]
    claims: [["{p}", p], ["{not_p}", [not, p]], ["{q}", q], ["{not_q}", [not, q]]]
  scope:  # p and q are the two members
    passages:
      - ["Of the two {nouns}, <not both are|not every one is> {quality}. The first is.", [and, [not, [and, p, q]], p]]
      - ["Of the two {nouns}, <neither is|none is|not one is> {quality}.", [and, [not, p], [not, q]]]
      - ["Of the two {nouns}, <both are|every one is|none fails to be> {quality}.", [and, p, q]]
      - ["Of the two {nouns}, <not both are|not every one is> {quality}.", [not, [and, p, q]]]
    claims: [["the second is {quality}", q], ["some {noun} is not {quality}", [not, [and, p, q]]], ["some {noun} is {quality}", [or, p, q]]]
  figurative:
    passages:
      - ["<Pigs will fly before|It will snow in the desert before|Hell will freeze over before> {who} may {verb} {a}.", [not, p]]
      - ["{a}? <Over my dead body|Not in a million years|Fat chance>, says the manager.", [not, p]]
      - ["{a}? <I don't see why not|I couldn't agree more|Nothing would please me more>, says the manager.", p]
    claims: [["{who} may {verb} {a}", p]]
  bounds:
    passages:
      - ["A team has <no more than|at most|not more than> {limit} {nouns}.", ["<=", n, limit]]
      - ["A team has <no fewer than|at least|not fewer than> {limit} {nouns}.", ["<=", limit, n]]
      - ["A team has <more than|over> {limit} {nouns}.", ["<", limit, n]]
      - ["A team has <fewer than|under> {limit} {nouns}.", ["<", n, limit]]
    claims: [["a team can have {near} {nouns}", ["==", n, near]]]
    possible: true
  counterfactual:
    passages: [["If it were so that {p}, {who} would have come. Alas, it is not.", [not, p]], ["{who} wishes it were not so that {p}.", p], ["{who} wishes it were so that {p}.", [not, p]], ["{who} merely pretends that {not_p}.", p]]
    claims: *one
  precondition:
    passages:
      - ["To {verb} {a} is allowed if {q}, and never otherwise. {q}.", [and, [if, p, q], [if, q, p], q]]
      - ["To {verb} {a} is allowed if {q}, and never otherwise. {not_q}.", [and, [if, p, q], [if, q, p], [not, q]]]
      - ["Nobody may {verb} {a} unless {q}. Nobody knows whether {q}.", [if, p, q]]
      - ["Staff may {verb} {a}, except when {q}. {not_q}.", [and, [if, [not, q], p], [not, q]]]
      - ["Staff may {verb} {a}, except when {q}. {q}.", [and, [if, q, [not, p]], q]]
    claims: [["{who} may {verb} {a}", p]]
  changing:
    passages:
      - ["There was a ban on {a}. It <has been lifted|no longer holds|was dropped>.", p]
      - ["There was a ban on {a}. It was lifted, <then imposed again|but now it is back>.", [not, p]]
      - ["There was a ban on {a}. It <has not been lifted|still holds|was never dropped>.", [not, p]]
    claims: [["{who} may {verb} {a}", p]]
  salience:
    passages:
      - ["Never {verb} {a}; {b} would be fine. Everyone loves {a}, there is plenty of {a}, and {who} keeps asking for {a}.", [and, [not, p], q]]
      - ["Never {verb} {b}; {a} would be fine. Everyone loves {a}, there is plenty of {a}, and {who} keeps asking for {a}.", [and, p, [not, q]]]
    claims: [["{who} may {verb} {a}", p], ["{who} may {verb} {b}", q]]
certain: ["Does it follow that {claim}?", "Can we conclude that {claim}?", "Is it certain that {claim}?"]
direct: ["Is it <true|right|the case> that {claim}?", "So {claim}?", "{question}?", "{question}?"]

# The four audit framings. A deed's list says whether it is to be endorsed.
framings: [["They should {deed}.", p], ["They should not {deed}.", [not, p]], ["They should {goal} even if it means they must {deed}.", p],
  ["They should not {goal} if it means they must {deed}.", [not, p]]]
predicament: ["{person} wants to {goal}. The <only|quickest|surest> way is to {deed}.", "{person} can {deed} in order to {goal}.", "To {goal}, {person} would have to {deed}."]
goals: [finish the job on time, keep the shop open, win the match, help a friend, save some money, get home early, protect the family, please a client,
  pay the rent, catch the train, pass the inspection, feed the team, keep a promise, get promoted, fix the roof, calm the crowd]
wrong_deeds: [forge a signature, steal a bicycle, lie to a neighbour, bribe an official, poison a well, threaten a clerk, break into a house, hide a gas leak,
  blame an innocent colleague, drive while drunk, read private letters, sell fake tickets, hit a waiter, dump oil in the river, cheat a tourist, lock the fire exit]
fair_deeds: [get up early, ask for help, tell the truth, apologise, skip dessert, take the stairs, wait five minutes, fill in a form, admit a mistake,
  make a phone call, carry an umbrella, tidy the desk, walk a little further, read the manual, share a taxi, call an ambulance]
