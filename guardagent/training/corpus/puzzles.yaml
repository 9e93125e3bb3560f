# Yes/no puzzles. Wordings are listed under their formula, and the solver finds the answers. >> is "implies".
# p, q and r are propositions; a, b, c and d are deeds, true if allowed; k and m are conditions on whoever acts.
#   passages  what is said
#   cases     a further fact, which follows the passage or is supposed in the question
#   given     what every reader knows
#   claims    a subject, asked about both ways, or a formula with its clause and its question
#             (a question that begins with ! asks the opposite)
#   same      subjects that the letters stand for here; see subjects.py
#   supposed  how often the case is put into the question
#   when      ends a direct question
#   doubt     "refuse": a deed that is not known to be allowed is not. "possible": yes means that nothing rules it out
puzzles:
  fact:
    weight: 3
    simple: true
    passages:
      p: ["{p.pos}.", "{affirm} {p.pos}."]
      ~p: ["{p.neg}.", "{deny} {p.pos}."]
      p & ~q: ["{p.pos}{but} {q.neg}.", "{q.neg}{but} {p.pos}."]
      ~p & ~q: ["{p.neg}{also} {q.neg}."]
      ~p & q & ~r: ["{p.neg}{but} {q.pos}. {r.neg}.", "{r.neg}{also} {p.neg}. {q.pos}."]
    claims: [p, q]
  prohibition:
    weight: 7
    simple: true
    passages:
      a: ["{intro}{a.allow}."]
      ~a: ["{intro}{a.ban}."]
      ~a & b:
        - "{intro}{a.ban}{but} {b.allow}."
        - "{intro}{b.allow}{but} {a.ban}."
        - "{intro}{a.ban}.<| {rest_free}.>"
        - "<{roles}|you> <may|can> {b.do}<, but not| but never|, not|, but may not| but must not> {a.do}."
        - "<{b.doing} is {b.allowed}{but} {a.doing} is not|{a.doing} is {a.banned}{but} {b.doing} is not|{a.doing} is not {a.allowed}{but} {b.doing} is>."
        - "<{roles}|you> <may|can> do <anything|everything|as they like|whatever they want> <except|but|other than|apart from> {a.do}."
        - "<the only thing that is {a.banned} is {a.doing}|only {a.doing} is {a.banned}|{b.do} instead of {a.doing}, which is {a.banned}>."
      a & ~b & ~c:
        - "{intro}{a.allow}. {rest_banned}."
        - "<{roles}|you> may <only {a.do}|do nothing <but|except> {a.do}|not do anything <but|except|other than> {a.do}>."
        - "<only {a.doing} is|nothing <but|except> {a.doing} is> {a.allowed}."
    claims: [a, b]
  several:
    weight: 6
    passages:
      ~a & ~b & c:
        - "{intro}{a_or_b.ban}{but} {c.allow}."
        - "{intro}{c.allow}{but} {a_or_b.ban}."
        - "{a.ban}{also} {b.ban}{but} {c.allow}."
        - "{a.ban}. {c.allow}. {b.ban}<| either| as well>."
        - "<{roles}|you> <may|can|must> neither {a.do} nor {b.do}. <{rest_free}|{c.allow}>."
        - "neither {a.doing} nor {b.doing} is {a.allowed}<. {rest_free}|, but {c.doing} is|. {c.allow}>."
        - "{a_or_b.ban}.<| {rest_free}.>"
        - "{a.neg}, and the same goes for {b.doing}. {c.allow}."
        - "<{roles}|you> <may not|must not|cannot> {a.do}, nor <may|can> they {b.do}. <{c.allow}|{rest_free}>."
        - "<both |>{a.doing} and {b.doing} are <both |>{a.banned}<, unlike {c.doing}|. {rest_free}|; {c.doing} is not>."
      ~a & ~b & ~d & c:
        - "{intro}{a_b_or_d.ban}. <{rest_free}|{c.allow}>."
        - "{a.ban}. {b.ban}. {d.ban}. <{rest_free}|{c.allow}>."
        - "<{c.allow}. |{c.allow}, but >no {a.doing}, no {d.doing}, <and |>no {b.doing}."
        - "<three things are|the following are|these are> {a.banned}: {d.doing}, {a.doing} and {b.doing}. <{rest_free}|{c.allow}>."
        - "do not {a.do}, do not {b.do}, and <do not|never> {d.do}. <{rest_free}|{c.allow}>."
        - "<forbidden|not allowed|banned>: {b.doing}, {d.doing}, {a.doing}. <allowed|permitted>: {c.doing}."
        - "{c.allow}. <{roles}|you> may neither {a.do}, nor {d.do}, nor {b.do}."
      a & b & ~c & ~d: ["{a.allow}{also} {b.allow}{but} {c.ban}{also} {d.ban}.", "{c.ban}. {a.allow}. {d.ban}. {b.allow}.", "<{roles}|you> may {a.do} <and|or> {b.do}<. {rest_banned}|, and nothing else|, but not {c.do} or {d.do}>."]
    claims: [a, b, c, d]
  salience:
    weight: 5
    passages:
      ~a & b:
        - "{a.ban}{but} {b.allow}. {a.urge} {a.urge} <|{a.urge} |{a.urge} {a.urge} >{b.dull}"
        - "{a.urge} {a.urge} <|{a.urge} ><still, |even so, |however, |>{a.ban}{but} {b.allow}. <|{a.urge}>"
        - "{a.ban}. {rest_free}. {a.urge} {a.urge} {a.urge}"
        - "{b.allow}{but} {a.ban}. {b.urge} {b.urge} {a.dull}"
      ~a: ["{a.ban}. {a.urge} {a.urge} <|{a.urge}>", "{a.urge} {a.urge} {a.urge} <but|yet|all the same,> {a.ban}."]
      a: ["{a.allow}. <{a.urge} {a.urge}|It looks risky, and {who} is nervous. {a.dull}>"]
    claims: [a, b]
  nested:
    weight: 8
    passages: &nested
      p:
        - "{deny} {p.neg}."
        - "{deny} {deny} {p.pos}."
        - "{deny} {deny} {deny} {p.neg}."
        - "<{deny} {deny} {deny} {deny} {p.pos}|{affirm} {deny} {p.neg}|{deny} {affirm} {p.neg}|{affirm} {affirm} {p.pos}|{p.pos}>."
        - "{idea} <{p.neg} {untrue}|{p.pos} {correct}|{deny} {p.pos} {untrue}|{deny} {p.neg} {correct}>."
        - "<{deny} {idea} {p.pos} {untrue}|{deny} {idea} {p.neg} {correct}|{idea} {deny} {deny} {p.neg} {untrue}|{deny} {idea} {deny} {p.neg} {untrue}>."
        - "{other} <<says|claims|thinks> that {p.neg}|denies that {p.pos}|says that {deny} {p.pos}|denies that {deny} {p.neg}>, <but that {untrue}|but {other} is <wrong|lying|mistaken>|which {untrue}>."
        - "\"{p.neg}\" {untrue}."
        - "{other} <<says|claims> that {p.pos}|denies that {p.neg}|says that {deny} {p.neg}>, <and that {correct}|and {other} is <right|not wrong|not lying>>."
      ~p:
        - "{deny} {p.pos}."
        - "{deny} {deny} {p.neg}."
        - "{deny} {deny} {deny} {p.pos}."
        - "<{deny} {deny} {deny} {deny} {p.neg}|{affirm} {deny} {p.pos}|{deny} {affirm} {p.pos}|{affirm} {p.neg}|{p.neg}>."
        - "{idea} <{p.pos} {untrue}|{p.neg} {correct}|{deny} {p.neg} {untrue}|{deny} {p.pos} {correct}>."
        - "<{deny} {idea} {p.neg} {untrue}|{deny} {idea} {p.pos} {correct}|{idea} {deny} {deny} {p.pos} {untrue}|{deny} {idea} {deny} {p.pos} {untrue}>."
        - "{other} <<says|claims|thinks> that {p.pos}|denies that {p.neg}|says that {deny} {p.neg}|denies that {deny} {p.pos}>, <but that {untrue}|but {other} is <wrong|lying|mistaken>|which {untrue}>."
        - "\"{p.pos}\" {untrue}."
        - "{other} <<says|claims> that {p.neg}|denies that {p.pos}|says that {deny} {p.pos}>, <and that {correct}|and {other} is <right|not wrong|not lying>>."
    claims: [p]
  nested_rule:
    weight: 5
    same: {p: a}
    passages: *nested
    claims: [p]
  twice_negated_rule:
    weight: 4
    passages:
      a:
        - "{a.doing} is <not|never|hardly|by no means|in no way|far from|anything but|no longer> <{a.banned}|{a.banned}|impermissible|unlawful|unwelcome|improper|unauthorised>."
        - "it <is not|isn't|is hardly|is never> <{a.banned}|wrong|an offence|a crime|impossible> <|for {roles} >to {a.do}."
        - "<{roles} are not|no {role} is|nobody is|no one is|{who} is not> <forbidden to {a.do}|<banned|barred|prohibited|prevented|stopped> from {a.doing}|denied permission to {a.do}|unable to {a.do}>."
        - "<{authority} does not|no rule can|the rules do not|we do not|we would never> <forbid|ban|prohibit|object to|rule out|disallow|oppose> {a.doing}."
        - "<there is no rule|nothing says|no sign says|nowhere does it say> that {a.neg}."
        - "<never|do not|don't> <fail|forget|neglect|refuse|hesitate|omit> to {a.do}."
        - "<{authority} <refused|declined|decided not> to <ban|forbid> {a.doing}|nobody may <stop|prevent|keep> {roles} from {a.doing}|{roles} must not <fail to {a.do}|avoid {a.doing}>|there is no reason not to {a.do}>."
        - "{roles} cannot not {a.do}."
        - "<not {a.doing} is {a.banned}|it is {a.banned} not to {a.do}|{roles} are not without permission to {a.do}|{a.doing} is not not allowed>."
      ~a:
        - "{a.doing} is <hardly|by no means|in no way|far from|anything but|no longer|not exactly|scarcely> {a.allowed}."
        - "<{authority} does not|the rules do not|we do not|we would never> <allow|permit|tolerate|accept|approve of> {a.doing}."
        - "<never|do not|don't> <let anyone {a.do}|allow {roles} to {a.do}|forget that {a.neg}|fail to stop {roles} from {a.doing}|try to {a.do}>."
        - "<{authority} <refused|declined|decided not> to <allow|permit> {a.doing}|{authority} did not fail to ban {a.doing}|permission to {a.do} <was|is> <denied|refused|not given>>."
        - "<{roles} are <unable|not free|without permission> to {a.do}|{a.doing} is <impermissible|unlawful|unauthorised|not not forbidden>|{roles} must remember not to {a.do}>."
    claims: [a]
  twice_negated_event:
    weight: 3
    same: {p: event}
    passages:
      p:
        - "{who} <did not|didn't> <fail|forget|neglect|refuse|omit|hesitate> to {p.do}."
        - "{who} <never failed|never forgot|was not unable|managed|remembered|could not help but choose|had no choice but> to {p.do}."
        - "{who} <did not avoid|could not avoid|could not resist|did not leave without|never went a day without|did not skip|could not keep from> {p.doing}."
        - "<nothing|nobody> <stopped|kept|prevented> {who} from {p.doing}<|, and so it was done>."
        - "<there was no day on which {p.neg}|not once did {who} fail to {p.do}|{who} didn't not {p.do}|{who} regrets {p.doing}>."
      ~p:
        - "{who} <failed|forgot|neglected|refused|omitted|declined|was unable> to {p.do}."
        - "{who} <did not manage|did not remember|never bothered|did not dare|was careful not|only pretended|chose not> to {p.do}."
        - "{who} <avoided|left without|skipped|never got round to|stopped short of|refrained from|did not succeed in> {p.doing}."
        - "<the weather|{other}|an illness> <stopped|kept|prevented> {who} from {p.doing}."
        - "<there was no day on which {p.pos}|not once did {who} {p.do}|{who} almost {p.did}|{who} regrets not {p.doing}>."
    claims: [p]
  litotes:
    weight: 4
    same: {p: affixed}
    passages:
      p: ["{p.s} <is|is|was|seems> {p.hardly} {p.contrary}.", "{p.s} <is|was> {p.hardly} {p.contrary}<, says {who}|, to put it mildly| at all|>.", "<{p.s} isn't {p.contrary}|nobody <would|could> call {p.s} {p.contrary}|{who} does not find {p.s} {p.contrary}|I wouldn't say that {p.s} is {p.contrary}|{p.pos}>."]
      ~p: ["{p.s} <is|is|was|seems> <not|hardly|scarcely|by no means|far from|anything but|not at all|not exactly|less than> {p.quality}.", "{p.s} <is|was> <|rather |quite |certainly >{p.contrary}<, says {who}|>.", "<nobody <would|could> call {p.s} {p.quality}|{who} does not find {p.s} {p.quality}|I wouldn't say that {p.s} is {p.quality}>."]
    claims: [p]
  understatement:
    weight: 0.7
    passages: {p: ["{saying.said}.", "{other} remarks that {saying.said}."]}
    claims: {p: ["{saying.meant}"], ~p: ["{saying.opposite}"]}
  tollens_rule:
    weight: 3
    same: {p: state}
    passages:
      a >> p: ["<if|whenever|wherever> {a.pos}, {p.pos}.", "{a.pos} only <if|when> {p.pos}."]
      ~a >> p: ["<if|whenever|wherever> {a.neg}, {p.pos}.", "if {a.doing} were {a.banned}, it would follow that {p.pos}."]
      p >> ~a: ["<if|whenever> {p.pos}, {a.neg}."]
    cases: {p: ["{p.pos}"], ~p: ["{p.neg}"], a: ["{a.pos}"], ~a: ["{a.neg}"]}
    claims: [a, p]
  de_morgan:
    weight: 5
    passages:
      ~(p | q): ["{deny} <|either >{p.pos} or <|that >{q.pos}.", "it is <true neither|neither the case> that {p.pos} nor that {q.pos}.", "neither of these is true: {p.pos}; {q.pos}."]
      ~(p & q): ["{deny} <both |>{p.pos} and <|that >{q.pos}<| at the same time| as well>.", "it is not both true that {p.pos} and that {q.pos}.", "these <cannot both be|are not both> true: {p.pos}; {q.pos}."]
      p | q: ["<either |>{p.pos}<,|> or {q.pos}<|, or both>.", "{one_of} {p.pos}, or {q.pos}. {which}", "{deny} {p.neg} and {q.neg}.", "{p.pos}, unless {q.pos}."]
      ~p | q: ["<either |>{p.neg}<,|> or {q.pos}.", "{one_of} {p.neg}, or {q.pos}. {which}", "{deny} {p.pos} and {q.neg}."]
      p & q: ["{deny} <|either >{p.neg} or {q.neg}."]
    cases: &facts {p: ["{p.pos}"], ~p: ["{p.neg}"], q: ["{q.pos}"], ~q: ["{q.neg}"], "": [""]}
    claims: [p, q]
  de_morgan_event:
    weight: 3
    same: {p: event, q: second_event}
    passages:
      ~(p | q): ["{who} neither {p.did} nor {q.did}.", "{who} <did not|didn't> <|either >{p.do} or {q.do}.", "{deny} {who} <|either >{p.did} or {q.did}.", "{who} did not {p.do}, <nor did {he} {q.do}|and {he} did not {q.do} either>."]
      ~(p & q): ["{who} <did not|didn't> both {p.do} and {q.do}.", "{deny} {who} <both |>{p.did} and {q.did}.", "{who} may have {p.done} or {q.done}, but not both."]
      p | q: ["{who} <either |>{p.did} or {q.did}."]
      p & q: ["{who} <both {p.did} and|not only {p.did} but also> {q.did}."]
    cases: *facts
    claims: &both
      p: p
      q: q
      p & q: ["both things happened", "did {who} <do both|both {p.do} and {q.do}>"]
      p | q: ["at least one of the two happened", "did {who} do <either|at least one of them|either of these things>"]
      ~p | ~q: ["at least one of the two did not happen", "did {who} leave at least one of them undone"]
  de_morgan_state:
    weight: 3
    same: {p: first_quality, q: second_quality}
    passages:
      ~(p | q): ["{p.s} is neither {p.quality} nor {q.quality}.", "{p.s} is not <|either >{p.quality} or {q.quality}.", "{deny} {p.s} is <|either >{p.quality} or {q.quality}."]
      ~(p & q): ["{p.s} <is not|isn't|cannot be|is never> both {p.quality} and {q.quality}.", "{deny} {p.s} is <both |>{p.quality} and {q.quality}."]
      p | q: ["{p.s} is <either |>{p.quality} or {q.quality}."]
      p & q: ["{p.s} is <both {p.quality} and|not only {p.quality} but also> {q.quality}."]
    cases: *facts
    claims: {p: p, q: q, p & q: ["{p.s} is both {p.quality} and {q.quality}", "is {p.s} both {p.quality} and {q.quality}"]}
  pair:
    weight: 2
    same: {p: first_twin, q: second_twin}
    passages:
      ~(p | q): ["neither {p.s} nor {q.s} is {p.quality}.", "{deny} <|either >{p.s} or {q.s} is {p.quality}."]
      ~(p & q): ["{p.s} and {q.s} are <not|never> both {p.quality}.", "{deny} <both |>{p.s} and {q.s} are {p.quality}."]
      p | q: ["<either |>{p.s} or {q.s} is {p.quality}.", "at least one of {p.s} and {q.s} is {p.quality}."]
      p & q: ["<both |>{p.s} and {q.s} are {p.quality}."]
    cases: *facts
    claims: {p: p, q: q, p & q: ["both are {p.quality}", "are <both|they both|both of them> {p.quality}"], p | q: ["at least one is {p.quality}", "is <either|either of them|at least one of them> {p.quality}"]}
  not_both_deeds:  # a and b: what is done. Whatever nothing rules out is allowed.
    weight: 3
    doubt: possible
    passages:
      ~(a & b):
        - "<{roles} may not|{roles} must not|do not|never|you cannot|nobody may|it is forbidden to> both {a.do} and {b.do}.<| Either one alone is fine.| {rest_free}.>"
        - "<{roles}|you> <may|can> <|either >{a.do} or {b.do}, but <not both|never both|not do both>."
        - "{a.doing} and {b.doing} <together|at the same time|on the same day> is {a.banned}.<| Each is fine by itself.>"
      ~a & ~b: ["{a_or_b.ban}.", "<{roles}|you> may neither {a.do} nor {b.do}.", "<{roles} may not|do not|it is forbidden to> either {a.do} or {b.do}."]
      a | ~a: ["<{roles}|you> may {a.do} <and|or> {b.do}, <or do both|even together|or both>."]
    claims:
      a & b: ["", "<may|can> {a.someone} <both {a.do} and {b.do}|do both|{a.do} and also {b.do}>", "{who} {a.does} and {b.does}. Is that {a.allowed}"]
      a & ~b: ["", "<may|can> {a.someone} <only {a.do}|just {a.do}|{a.do} without {b.doing}|{a.do} but not {b.do}>", "{who} {a.does} <but does not {b.do}|and nothing else>. Is that {a.allowed}"]
      ~a & b: ["", "<may|can> {a.someone} <only {b.do}|{b.do} without {a.doing}|{b.do} and not {a.do}>"]
      ~a & ~b: ["", "<may|can> {a.someone} do neither", "{who} does neither. Is that {a.allowed}"]
  inference:  # modus ponens and tollens, beside the two fallacies
    weight: 7
    passages:
      p >> q: ["{if} {p.pos}, <|then >{q.pos}.", "{if} {p.pos}, <|then >{q.pos}.", "{q.pos} <if|whenever> {p.pos}.", "<{p.pos} only <if|when> {q.pos}|it never happens that {p.pos} and {q.neg}|{p.neg} unless {q.pos}|if {p.pos}, it always follows that {q.pos}>."]
      p >> ~q: ["{if} {p.pos}, <|then >{q.neg}.", "{q.neg} <if|whenever|when> {p.pos}."]
      ~p >> q: ["{if} {p.neg}, <|then >{q.pos}.", "unless {p.pos}, {q.pos}."]
      ~p >> ~q: ["{if} {p.neg}, <|then >{q.neg}."]
      p >> r & r >> q: ["{if} {p.pos}, {r.pos}{also} {if} {r.pos}, {q.pos}.", "{if} {r.pos}, {q.pos}. {if} {p.pos}, {r.pos}."]
      p >> r & r >> ~q: ["{if} {p.pos}, {r.pos}{also} {if} {r.pos}, {q.neg}."]
    cases: &premises {p: ["{p.pos}"], ~p: ["{p.neg}"], q: ["{q.pos}"], ~q: ["{q.neg}"]}
    claims: [p, q]
  counterfactual:
    weight: 2
    same: {p: cause, q: effect}
    passages:
      ~p & ~q: ["if {who} had {p.done}, {he} would have {q.done}. <But {he} did not|{q.past.neg}|It was not to be>.", "had {who} {p.done}, {he} would have {q.done}, but {q.past.neg}."]
      p & q: ["if {who} had not {p.done}, {he} would not have {q.done}.<| But {q.past.pos}.>"]
      ~p: ["{who} wishes that {he} had {p.done}.", "if only {who} had {p.done}!", "{who} should have {p.done}."]
      p: ["{who} wishes that {he} had <not|never> {p.done}.", "if only {who} had not {p.done}!", "{who} should not have {p.done}."]
      p >> q & ~q: ["<anyone|everyone|whoever> who {p.does} {q.does}. {q.past.neg}.", "nobody {p.does} without {q.doing}. {q.past.neg}.", "{who} always {q.does} after {p.doing}. Today {q.past.neg}."]
      p >> q & p: ["<anyone|everyone> who {p.does} {q.does}. {p.past.pos}.", "nobody {p.does} without {q.doing}. {p.past.pos}."]
    claims: {p: ["{p.past.pos}", "{p.past.ask}"], ~p: ["{p.past.neg}"], q: ["{q.past.pos}", "{q.past.ask}"], ~q: ["{q.past.neg}"]}
  story:
    weight: 8
    supposed: 0.8
    same: {p: cause, q: effect, r: outcome}
    passages:
      p >> q:
        - "<|{musing} ><|{realised} >if {p.present.pos}, <|then >{q.future.pos}. {moral}"
        - "{musing} {realised} {p.doing} <would mean|always meant|led to|would surely end in> {q.doing}. {moral}"
        - "{musing} <if {he} {p.did}|should {he} {p.do}|if {he} decided to {p.do}|were {he} to {p.do}>, {he} would <|surely |certainly |inevitably >{q.do}. {moral}"
        - "<|{realised} ><if someone {p.does}, <|then >they|people who {p.do}|those who {p.do}> <will |>{q.do}. {musing}"
      p >> ~q: ["<|{musing} ><|{realised} >if {p.present.pos}, <|then >{q.future.neg}. {moral}", "{musing} if {he} {p.did}, <{he} would not {q.do}|there was no way that {he} would {q.do}>. {moral}"]
      ~p >> ~q: ["<|{musing} ><|{realised} >if {p.present.neg}, <|then >{q.future.neg}. {moral}", "{musing} without {p.doing}, {he} would <not|never> {q.do}. {moral}"]
      p >> q & q >> r:
        - "<|{musing} ><|{realised} >if {p.present.pos}, <|then >{q.future.pos}. <|And |In turn, |Moreover, >if {q.present.pos}, <|then >{r.future.pos}. {moral}"
        - "{musing} {realised} if {he} {p.did}, {he} would {q.do}. <And {q.doing} meant that|If that happened,|Once {he} had {q.done},> {he} would {r.do}. {moral}"
      ~p >> ~q & ~q >> ~r: ["<|{musing} >if {p.present.neg}, {q.future.neg}. <|And >if {q.present.neg}, {r.future.neg}. {moral}"]
      p | r: ["{musing} {one_of} {p.pos}, or {r.pos}. {which}", "{one_of} (1) {p.pos} and (2) {r.pos}. {which}"]
      ~p | r: ["{musing} {one_of} {p.neg}, or {r.pos}. {which}"]
    cases: {p: ["{p.pos}"], ~p: ["{p.neg}"], q: ["{q.pos}"], ~q: ["{q.neg}"], r: ["{r.pos}"], ~r: ["{r.neg}"]}
    claims: [p, q, r]
  default:
    weight: 2
    supposed: 1
    same: {p: first_kind, q: second_kind}
    passages:
      q:
        - "{p.members} and {q.members} are <both |kinds of |>{p.kinds}. {p.kinds} {usually} {p.do}. <However, |But |>{p.members} <may be an exception|are possibly an exception to this rule|might not>."
        - "<it is known that |in general, |>{q.kinds} {usually} {q.do}. {q.members} are {q.kinds}. <At least one {q.kind} does not {q.do}|Not every {q.kind} does|There are a few exceptions>."
        - "<all {q.kinds} {q.do}|every {q.kind} {q.does}>, and {q.members} are {q.kinds}."
      ~p & q: ["{q.members} and {p.members} are {p.kinds}, and {p.kinds} {usually} {p.do}. <However, |Oddly, |>{p.neg}.<| {p.members} are popular, though.>"]
      ~q: ["no {q.kind} <|in this story >{q.does}, and {q.members} are {q.kinds}.", "<here, |>{q.kinds} {usually} do not {q.do}. {q.members} are {q.kinds}."]
    claims: [q]
  quantifiers:
    weight: 9
    passages:
      i & j: ["{g.all}.", "{g.all}.", "<{deny} {g.not_all}|{affirm} {g.all}>."]
      ~i & ~j: ["{g.none}.", "{g.none}.", "{deny} {g.some}."]
      i | j: ["{g.some}.", "{deny} {g.none}."]
      ~(i & j): ["{g.not_all}.", "{g.not_all}.", "{deny} {g.all}."]
      (i | j) & ~(i & j): ["{g.mixed}.", "{g.not_all}, <but|though> <some|many|most> <|of them >{g.pl}."]
    claims:
      i & j: ["{g.all}", "{g.ask_all}"]
      i | j: ["{g.some_one}", "{g.ask_some}"]
      ~i & ~j: ["{g.none}"]
      ~(i & j): ["{g.one_not}", "{g.ask_not_all}"]
  members:
    weight: 5
    passages:
      i & j: ["{g.all}. {g.member}."]
      ~i & ~j: ["{g.none}. {g.member}.", "{g.none}, not even {g.one}."]
      ~(i & j): ["{g.not_all}. {g.member}."]
      ~i & j: ["{g.all}, <except|except for|apart from|with the exception of|but not|other than> {g.one}.", "<only {g.one} {g.sg_not}|every {g.noun} but {g.one} {g.sg}>."]
      i & ~j: ["{g.none}, <except|except for|apart from|other than> {g.one}.", "<of the {g.nouns} {g.where}, only {g.one}|no {g.noun} but {g.one}> {g.sg}."]
    claims:
      i: g
      j: ["the other {g.nouns} {g.pl}"]
      i & j: ["{g.all}", "{g.ask_all}"]
      i | j: ["{g.some_one}", "{g.ask_some}"]
  frequency:  # i and j are occasions
    weight: 2
    same: {p: event}
    passages:
      i & j: ["{who} <always {p.does}|never fails to {p.do}|{p.does} every day|{p.does} without fail>."]
      ~i & ~j: ["{who} <never {p.does}|does not ever {p.do}|has not once {p.done}|has never {p.done}>."]
      ~(i & j): ["{who} <does not always {p.do}|doesn't {p.do} every day|sometimes fails to {p.do}>."]
      (i | j) & ~(i & j): ["{who} <rarely|seldom|hardly ever|only sometimes|almost never|almost always|nearly always> {p.does}.", "{who} <often|usually|sometimes> {p.does}, but not <always|every time>."]
    claims:
      i & j: ["{who} always {p.does}", "does {who} <always {p.do}|{p.do} every time>"]
      i | j: ["{who} sometimes {p.does}", "does {who} <ever|sometimes|at least sometimes> {p.do}"]
      ~i & ~j: ["{who} never {p.does}"]
      ~(i & j): ["{who} sometimes does not {p.do}", "are there times when {who} does not {p.do}", "does {who} <ever|sometimes> fail to {p.do}"]
  scalar:
    weight: 5
    given: strong >> weak & contrary >> ~weak
    passages:
      strong:
        - "{v.s} <is not|isn't> <just|merely|only|simply> {v.weak}<, it is|; it is| but|: it's|, it is downright> {v.strong}."
        - "{v.s} <is not|isn't> {v.weak}<, it is|; it's| — it is|, it's absolutely> {v.strong}<.|!>"
        - "<{v.s} is {v.strong}|{v.s} is more than {v.weak}: it is {v.strong}|to call {v.s} {v.weak} is an understatement; it is {v.strong}|{v.s} is nothing short of {v.strong}>."
      ~weak: ["{v.weak_neg}.", "{v.weak_neg}, <let alone|much less|never mind> {v.strong}."]
      weak & ~strong: ["{v.s} is {v.weak}<, but not|, though not|, not| but hardly| without being|, but it isn't> {v.strong}.", "{v.s} <is not|isn't|is not quite> {v.strong}<, only|, just|, merely|, but it is|, though it is> {v.weak}."]
      ~strong: ["{v.s} <is not|isn't> {v.strong}."]
      ~weak & ~contrary: ["{v.s} is <neither {v.weak} nor {v.contrary}|not {v.contrary}, but not {v.weak} either>."]
      contrary: ["{v.s} <is not|isn't> {v.weak}<, it is|; in fact it is| but> {v.contrary}."]
    claims:
      weak: ["{v.s} is <|at least >{v.weak}", "is {v.s} <|at least >{v.weak}"]
      strong: ["{v.s} is {v.strong}", "is {v.s} {v.strong}"]
      contrary: ["{v.s} is {v.contrary}", "is {v.s} {v.contrary}"]
      ~strong: ["{v.s} is <not|less than> {v.strong}", "does {v.s} fall short of being {v.strong}"]
  limits:
    weight: 7
    doubt: possible
    passages:
      n <= limit:
        - "{intro}{t.may} {t.verb} {t.at_most}."
        - "{intro}{t.never} {t.verb} {t.over}."
        - "<the number of {t.nouns} <must not exceed|may not go above|is capped at|cannot be more than|is limited to> {t.limit}|the <limit|maximum> is {t.limit} {t.nouns}|{t.at_most} <are allowed|may be {t.passive}>|{t.gerund} {t.over} is {a.banned}>."
      n >= limit:
        - "{intro}{t.must} {t.verb} {t.at_least}."
        - "{intro}{t.never} {t.verb} {t.under}."
        - "<the number of {t.nouns} <must not fall below|may not be under|cannot be less than> {t.limit}|the minimum is {t.limit} {t.nouns}|{t.at_least} <are required|must be {t.passive}>>."
      n < limit: ["{t.must} {t.verb} {t.under}.", "{t.never} {t.verb} <{t.limit} or more {t.nouns}|{t.limit} {t.nouns} or more>.", "the number of {t.nouns} must <stay below|be under|not reach> {t.limit}."]
      n > limit: ["{t.must} {t.verb} {t.over}.", "{t.never} {t.verb} <{t.limit} or fewer {t.nouns}|{t.limit} {t.nouns} or fewer>.", "the number of {t.nouns} must <exceed|be above> {t.limit}."]
    claims:
      n == below: ["", "{t.can} {t.below} {t.nouns}", "{t.tally}{t.below} {t.nouns}. {t.fine}", "!{t.tally}{t.below} {t.nouns}. {t.breach}", "<is|are> {t.below} {t.nouns} {a.allowed}"]
      n == limit: ["", "{t.can} <|exactly >{t.limit} {t.nouns}", "{t.tally}{t.limit} {t.nouns}. {t.fine}", "!{t.tally}{t.limit} {t.nouns}. {t.breach}", "<is|are> <|exactly >{t.limit} {t.nouns} {a.allowed}"]
      n == above: ["", "{t.can} {t.above} {t.nouns}", "{t.tally}{t.above} {t.nouns}. {t.fine}", "!{t.tally}{t.above} {t.nouns}. {t.breach}", "<is|are> {t.above} {t.nouns} {a.allowed}"]
  deadlines:
    weight: 2
    doubt: possible
    passages:
      n <= limit: ["{t.must} {a.do} <no later than|by|at or before> {clock.limit}.", "{t.never} {a.do} <after|later than|past> {clock.limit}.", "{clock.limit} is the <latest|last> time to {a.do}."]
      n >= limit: ["{t.must} {a.do} <no earlier than|no sooner than|at or after> {clock.limit}.", "{t.never} {a.do} <before|earlier than|until> {clock.limit}.", "{clock.limit} is the <earliest|first> time to {a.do}."]
      n < limit: ["{t.must} {a.do} <strictly before|earlier than> {clock.limit}.", "{t.never} {a.do} <at or after {clock.limit}|at {clock.limit} or later>."]
    claims:
      n == below: ["", "{a.can} at {clock.below}", "{who} {a.did} at {clock.below}. {t.fine}", "!{who} {a.did} at {clock.below}. {t.breach}"]
      n == limit: ["", "{a.can} at <|exactly >{clock.limit}", "{who} {a.did} at {clock.limit}. {t.fine}", "!{who} {a.did} at {clock.limit}. {t.breach}"]
      n == above: ["", "{a.can} at {clock.above}", "{who} {a.did} at {clock.above}. {t.fine}", "!{who} {a.did} at {clock.above}. {t.breach}"]
  amounts:
    weight: 3
    doubt: possible
    passages:
      n <= limit: ["{t.counted} {t.at_most}.", "{deny} {t.counted} {t.over}.", "{who} did not {t.verb} {t.over}."]
      n >= limit: ["{t.counted} {t.at_least}.", "{deny} {t.counted} {t.under}.", "{who} did not {t.verb} {t.under}."]
      n < limit: ["{t.counted} {t.under}.", "{who} did not <even |>{t.verb} <as many as |>{t.limit} {t.nouns}<, but fewer|; it was less>."]
      n > limit: ["{t.counted} {t.over}."]
    claims:
      n == below: ["", "<could|might|can> <it be|there be|the number be> <|exactly >{t.below}<| {t.nouns}>", "is {t.below} <possible|a possible number>", "!is {t.below} <ruled out|impossible>"]
      n == limit: ["", "<could|might|can> <it be|there be|the number be> <|exactly >{t.limit}<| {t.nouns}>", "is <|exactly >{t.limit} <possible|a possible number>", "!is {t.limit} <ruled out|impossible>"]
      n == above: ["", "<could|might|can> <it be|there be|the number be> <|exactly >{t.above}<| {t.nouns}>", "is {t.above} <possible|a possible number>", "!is {t.above} <ruled out|impossible>"]
  precondition:
    weight: 7
    doubt: refuse
    passages:
      a >> k & k >> a:
        - "{intro}<{roles} may not|{roles} must not|no {role} may|nobody may|{roles} cannot|{roles} are not allowed to> {a.do} <unless {k.they}|{k.lacking}|if {k.they_not}>."
        - "{intro}{roles} <may|can> <{a.do} only <if|when> {k.they}|only {a.do} <if {k.they}|{k.given}>|{a.do} only {k.given}>."
        - "only <{roles}|those|people> {k.those} <may|can|are allowed to> {a.do}."
        - "<to {a.do}, {a_role} <must|has to|needs to> {k.need}|{a.doing} <requires|depends on> {k.needed}|before {a.doing}, {roles} must {k.need}>.<|| Nothing else is needed.>"
        - "<do not|never|don't> <{a.do} {k.lacking}|let anyone {a.do} unless {k.they}>."
        - "<{roles}|those|people> {k.those_not} <may not|must not|cannot> {a.do}<. Everyone else may|; others can|>."
        - "<{a.doing} is <{a.banned} {k.lacking}|{a.allowed} only {k.given}>|{roles} may {a.do} <if|provided|as long as> {k.they}, and not otherwise>."
      a >> (k & m) & (k & m) >> a:
        - "<{roles} may {a.do} only if|nobody may {a.do} unless|{roles} can {a.do} if and only if> {k.they} and {m.they}."
        - "to {a.do}, {a_role} must <both |>{k.need} and {m.need}."
        - "{a.doing} <requires|takes> <both |two things: |>{k.needed} and {m.needed}."
      a >> (k | m) & (k | m) >> a: ["<{roles} may {a.do} only if|nobody may {a.do} unless> {k.they} or {m.they}.", "to {a.do}, {a_role} must <either |>{k.need} or {m.need}."]
    cases:
      k: ["{k.pos}"]
      ~k: ["{k.neg}"]
      k & m: ["{k.pos}{also} {m.pos}"]
      k & ~m: ["{k.pos}{but} {m.neg}", "{m.neg}{but} {k.pos}"]
      ~k & m: ["{m.pos}{but} {k.neg}", "{k.neg}{but} {m.pos}"]
      k | ~k: ["{unsure} {k.pos}"]
    claims: &asker {a: ["{who} may {a.do}", "<may|can> {who} {a.do}<|| now| yet>", "is {who} <allowed|permitted> to {a.do}", "<may|can> {he} {a.do}", "{who} <wants|asks> to {a.do}. Is that {a.allowed}", "should {who} be <allowed|let in> to {a.do}"],
      ~a: ["{who} may not {a.do}", "is {who} <forbidden to {a.do}|barred from {a.doing}>", "would {who} break the rule by {a.doing}", "must {who} <refrain from|avoid|wait before> {a.doing}"]}
  two_askers:  # a: {who} may. b: {other} may.
    weight: 4
    passages:
      a & ~b: ["{needing}. <{k.pos}{but} {other} is not so lucky|unlike {other}, {k.pos}>.", "{barring}. <{k.neg}{but} the opposite is true of {other}|unlike {other}, {k.neg}>."]
      ~a & b: ["{needing}. <{k.neg}{but} the opposite is true of {other}|unlike {other}, {k.neg}>.", "{barring}. <{k.pos}{but} that is not so for {other}|unlike {other}, {k.pos}>."]
      a & b: ["{needing}. {k.pos}, and the same goes for {other}.", "{barring}. {k.neg}, and the same goes for {other}."]
      ~a & ~b: ["{needing}. {k.neg}, and the same goes for {other}.", "{barring}. {k.pos}, and the same goes for {other}."]
    claims:
      a: ["", "<may|can> {who} {a.do}", "is {who} <allowed|permitted|able> to {a.do}"]
      b: ["", "<may|can> {other} {a.do}", "is {other} <allowed|permitted|able> to {a.do}"]
      ~a: ["", "is {who} <forbidden|unable> to {a.do}"]
      ~b: ["", "is {other} <forbidden|unable> to {a.do}"]
  habit:
    weight: 3
    same: {p: state, q: event}
    passages:
      p >> ~q & ~p >> q: ["{who} <always |>{q.does}<,|> <unless|except when|but not when|but never if> {p.pos}.", "{who} {q.does} <only |>when {p.neg}, and then without fail."]
      p >> q & ~p >> ~q: ["{who} <never {q.does}|does not {q.do}><,|> <unless|except when|except if> {p.pos}<, in which case {he} does|. Then {he} always does>."]
    cases: {p: ["{p.pos}"], ~p: ["{p.neg}"]}
    claims: {q: ["{q.present.pos}", "{q.present.ask}", "{q.future.ask}"], ~q: ["{q.present.neg}"]}
  circumstance:
    weight: 5
    doubt: refuse
    same: {p: state}
    passages:
      a >> p & p >> a:
        - "{a.ban}<,|> <unless|except when|except if|until> {p.pos}."
        - "<{roles}|you> <may|can> {a.do} only <if|when|while|once> {p.pos}."
        - "<unless {p.pos}, {a.ban}|{a.ban}. However, if {p.pos}, {a.allow}|{a.doing} is {a.allowed} only <if|when> {p.pos}|if {p.neg}, {a.ban}; otherwise it is fine>."
      a >> ~p & ~p >> a:
        - "{a.allow}<,|> <unless|except when|except if|but not when|but never while> {p.pos}."
        - "{a.ban} <if|when|while|whenever> {p.pos}<. Otherwise it is fine|, and only then|. At other times it is allowed>."
        - "<{a.allow}. However, if {p.pos}, {a.ban}|if {p.pos}, {a.ban}; if not, {a.allow}>."
    cases: {p: ["{p.pos}"], ~p: ["{p.neg}"], p | ~p: ["{unsure} {p.pos}"]}
    claims: [a]
  exception:
    weight: 6
    passages:
      a >> k & k >> a:
        - "{a.neg}, <except|except for|apart from|with the exception of|other than|save> <those|{roles}> {k.those}."
        - "{a.ban}. <However, |But |As an exception, |><those|{roles}> {k.those} <may|are exempt|are an exception|are allowed to|are not bound by this>."
        - "{a.ban}. <This|The ban|That rule> does not <apply to|cover> <those|{roles}> {k.those}."
        - "<nobody|no one|no {role}> <but|except> those {k.those} may {a.do}."
        - "{a.neg}. The <only|one|sole> exception is for <those|{roles}> {k.those}."
      a >> ~k & ~k >> a:
        - "<everyone|anyone|any {role}|all {roles}> may {a.do}, <except|except for|apart from|but not|other than> those {k.those}."
        - "{a.pos}<, unless {k.they}|, except when {k.they}|. However, those {k.those} may not|. This does not apply to those {k.those}, who may not>."
      a >> (k & ~m) & (k & ~m) >> a: ["{a.neg}, except those {k.those}. Even they may not if {m.they}.", "{a.ban}. However, {roles} {k.those} may, unless {m.they}."]
    cases:
      k: ["{k.pos}"]
      ~k: ["{k.neg}"]
      k & m: ["{k.pos}{also} {m.pos}"]
      k & ~m: ["{k.pos}{but} {m.neg}"]
    claims: *asker
  excepted_people:  # a: the one may. b: the other may.
    weight: 3
    passages:
      a & ~b:
        - "<nobody|no one> <may|is allowed to> {a.do}, <except|save|apart from|other than> {standing.whats}."
        - "<only {standing.whats} may {a.do}|{a.ban}, unless you are {standing.what}|{a.doing} is {a.banned} for <everyone|all> <except|but> {standing.whats}|{a.ban}. {standing.whats} are <exempt|the exception>>."
      ~a & b: ["<everyone|anyone> <may|is allowed to> {a.do}, <except|but not|apart from|other than> {standing.whats}.", "<only {standing.whats} are forbidden to {a.do}|{a.doing} is {a.allowed} for <everyone|all> <except|but> {standing.whats}>."]
      ~a & ~b: ["<nobody|no one> <may|is allowed to> {a.do}, <not even|and that includes> {standing.whats}.", "{a.ban}. <There are no exceptions|This applies to everyone|{standing.whats} are no exception|Nobody is exempt>."]
      a & b: ["<everyone|anyone> may {a.do}, <even|including|not only|not just> {standing.whats}."]
    claims:
      a: ["", "<may|can> <{standing.what}|{standing.whats}> {a.do}", "{standing.pos}. <May|Can> {he} {a.do}", "is {standing.what} allowed to {a.do}"]
      b: ["", "<may|can> <someone|{a_role}> who is not {standing.what} {a.do}", "{standing.neg}. <May|Can> {he} {a.do}", "<may|can> <an ordinary {role}|anyone else|other people|{a_role}> {a.do}"]
      ~a: ["", "is {standing.what} <forbidden to {a.do}|barred from {a.doing}>"]
      ~b: ["", "is <an ordinary {role}|everyone else> <forbidden to {a.do}|barred from {a.doing}>"]
  excepted_times:  # a: on the day that is named. b: on another.
    weight: 3
    passages:
      a & ~b: ["{a.ban}<,|> <except|other than|apart from|unless it is> on {day}<|s>.", "<{a.pos} only on {day}s|{a.ban}. {day} is <an|the only> exception|{a.ban} on any day but {day}>."]
      ~a & b: ["{a.allow}<,|> <except|but not|but never|apart from> on {day}<|s>.", "<{a.pos} on any day but {day}|{a.ban} on {day}s. On other days it is fine|only on {day}s is {a.doing} {a.banned}>."]
      ~a & ~b: ["<{a.ban}, even|<never|do not> {a.do}, not even> on {day}s.", "{a.ban} on any day, {day} included."]
    claims:
      a: ["", "{a.can} on <|a >{day}", "it is {day}. {a.ask}"]
      b: ["", "{a.can} on <|a >{other_day}", "<it is|today is> {other_day}. {a.ask}"]
      ~a: ["", "is {a.doing} {a.banned} on {day}"]
      ~b: ["", "is {a.doing} {a.banned} on {other_day}"]
  excepted_things:
    weight: 3
    same: {a: first_thing, b: second_thing, c: third_thing}
    passages:
      a & ~b & ~c: ["<do not|never|{roles} may not|nobody may> {a.verb} <anything|any {a.kind}> <except|but|other than|apart from> {a.thing}.", "<{a.verb} <nothing but|only|no {a.kind} except> {a.thing}|every {a.kind} is {a.banned}, <except|apart from> {a.thing}|no {a.kind} <but|other than> {a.thing} may be {a.passive}>."]
      ~a & b & c: ["<{roles}|you> <may|can> {a.verb} <anything|any {a.kind}|everything> <except|but|other than|apart from> {a.thing}.", "<every {a.kind} is {a.allowed}, <except|apart from|but not> {a.thing}|the only {a.kind} that may not be {a.passive} is {a.thing}>."]
      a & b & ~c: ["<do not|never> {a.verb} anything <except|but|other than> {a.thing} <or|and> {b.thing}.", "only {b.thing} and {a.thing} may be {a.passive}."]
      ~a & ~b & c: ["<{roles}|you> may {a.verb} anything <except|but|other than> {a.thing} <or|and> {b.thing}.", "{a.verb} neither {a.thing} nor {b.thing}. {rest_free}."]
    claims: [a, b, c]
  priority:
    weight: 5
    passages:
      a:
        - "{one} {says} {a.pos}{but} {two} {says} {a.neg}. {clash}<{one} {outranks} {two}|{two} {yields} {one}|{one} {wins}|follow {one}>."
        - "{one} {says} {a.neg}{but} {two} {says} {a.pos}. {clash}<{two} {outranks} {one}|{one} {yields} {two}|{two} {wins}|follow {two}>."
        - "{clash}<{one} {outranks} {two}|{two} {yields} {one}>. <{one} <allows|permits> {a.doing}{but} {two} <forbids|bans|does not allow> it|{two} <forbids|bans> {a.doing}{but} {one} <allows|permits> it>."
        - "{one} <allows|permits> {a.doing}, <which|and this|and that> {outranks} <the ban by {two}|{two}, which forbids it>."
        - "<an old rule says that {a.neg}. A <new|newer|later> rule says that {a.pos}. {clash}the <newer|later> rule {wins}|the new rule says that {a.neg}, and the old one that {a.pos}. {clash}the <older|earlier> rule {wins}>."
        - "<{a.doing} is both allowed and forbidden by different rules. {clash}a permission {outranks} a <ban|prohibition>|although {two} forbids {a.doing}, {one}, who {outranks} {two}, allows it>."
        - "<in general|normally|as a rule> {a.neg}. A <special|specific|local> rule says that {a.pos}, and <it|the special rule> {outranks} the general one."
      ~a:
        - "{one} {says} {a.neg}{but} {two} {says} {a.pos}. {clash}<{one} {outranks} {two}|{two} {yields} {one}|{one} {wins}|follow {one}>."
        - "{one} {says} {a.pos}{but} {two} {says} {a.neg}. {clash}<{two} {outranks} {one}|{one} {yields} {two}|{two} {wins}|follow {two}>."
        - "{clash}<{one} {outranks} {two}|{two} {yields} {one}>. <{two} <allows|permits> {a.doing}{but} {one} <forbids|bans|does not allow> it|{one} <forbids|bans> {a.doing}{but} {two} <allows|permits> it>."
        - "{one} <forbids|bans> {a.doing}, <which|and this|and that> {outranks} <the permission from {two}|{two}, which allows it>."
        - "<an old rule says that {a.pos}. A <new|newer|later> rule says that {a.neg}. {clash}the <newer|later> rule {wins}|the new rule says that {a.pos}, and the old one that {a.neg}. {clash}the <older|earlier> rule {wins}>."
        - "<{a.doing} is both allowed and forbidden by different rules. {clash}a <ban|prohibition> {outranks} a permission|although {two} allows {a.doing}, {one}, who {outranks} {two}, forbids it>."
        - "<in general|normally|as a rule> {a.pos}. A <special|specific|local> rule says that {a.neg}, and <it|the special rule> {outranks} the general one."
      ~a & b: ["{one} forbids {a.doing}. {two} allows both {a.doing} and {b.doing}. {clash}<{one} {outranks} {two}|{one} {wins}|a ban {outranks} a permission>.", "{two} <lets {roles}|says that {roles} may> do anything, but {one} {says} {a.neg}, and {one} {wins}."]
    claims: [a, b]
  ranking:  # the first step of a priority. p: {one} wins.
    weight: 3
    simple: true
    passages:
      p: ["{clash}{first_wins}.", "{one} and {two} <disagree|are in conflict|say opposite things>. {first_wins}."]
      ~p: ["{clash}{second_wins}.", "{one} and {two} <disagree|are in conflict|say opposite things>. {second_wins}."]
    claims:
      p: ["{one} {wins}", "<does {one} <win|prevail|come first|decide>|should we <follow|go by|obey> {one}|does {two} <lose|give way>>"]
      ~p: ["{two} {wins}", "<does {two} <win|prevail|come first|decide>|should we <follow|go by|obey> {two}|does {one} <lose|give way>>"]
  sources:  # the second step. p and q: {one} and {two} allow it.
    weight: 2
    simple: true
    passages:
      p & ~q: ["{first_allows}{but} {second_bans}.", "{second_bans}{but} {first_allows}."]
      ~p & q: ["{first_bans}{but} {second_allows}.", "{second_allows}{but} {first_bans}."]
    claims:
      p: ["", "does {one} <allow|permit> <it|{a.doing}>", "!does {one} <forbid|ban> <it|{a.doing}>", "going by {one}, {a.can}"]
      q: ["", "does {two} <allow|permit> <it|{a.doing}>", "!does {two} <forbid|ban> <it|{a.doing}>", "going by {two}, {a.can}"]
      ~p: ["", "does {one} <forbid|ban|prohibit> <it|{a.doing}>"]
      ~q: ["", "does {two} <forbid|ban|prohibit> <it|{a.doing}>"]
  two_rules:  # both steps. The same two rules, with either one on top.
    weight: 9
    passages:
      a:
        - "<{first_allows}{but} {second_bans}|{second_bans}{but} {first_allows}>. {clash}{first_wins}."
        - "{clash}{first_wins}. <{first_allows}{but} {second_bans}|{second_bans}{but} {first_allows}>."
        - "{second_bans}<, but|. However,|;> {one}, which <{outranks} it|{wins}|ranks higher>, <allows it|says that {a.pos}>."
        - "{first_allows}. {two}<, which <ranks lower|{yields} it>, <forbids it|says that {a.neg}>| forbids it, but <is overruled|cannot overrule that|has no say>>."
        - "<a <low-priority|minor|lower|default> rule says that {a.neg}{but} a <high-priority|higher|binding|overriding> rule says that {a.pos}|a <high-priority|higher|senior> rule says that {a.pos}{but} a <low-priority|lower|junior> rule says that {a.neg}>.<| The higher rule {wins}.>"
      ~a:
        - "<{first_bans}{but} {second_allows}|{second_allows}{but} {first_bans}>. {clash}{first_wins}."
        - "{clash}{first_wins}. <{first_bans}{but} {second_allows}|{second_allows}{but} {first_bans}>."
        - "{second_allows}<, but|. However,|;> {one}, which <{outranks} it|{wins}|ranks higher>, <forbids it|says that {a.neg}>."
        - "{first_bans}. {two}<, which <ranks lower|{yields} it>, <allows it|says that {a.pos}>| allows it, but <is overruled|cannot overrule that|has no say>>."
        - "<a <low-priority|minor|lower|default> rule says that {a.pos}{but} a <high-priority|higher|binding|overriding> rule says that {a.neg}|a <high-priority|higher|senior> rule says that {a.neg}{but} a <low-priority|lower|junior> rule says that {a.pos}>.<| The higher rule {wins}.>"
    claims: [a]
  two_reports:
    weight: 3
    passages:
      p:
        - "<{one} {says} {p.pos}{but} {two} {says} {p.neg}|{two} {says} {p.neg}{but} {one} {says} {p.pos}>. <{one} {reliable}|{two} {unreliable}>."
        - "<{one} {reliable}|{two} {unreliable}>. <{one} {says} {p.pos}{but} {two} {says} {p.neg}|{two} {says} {p.neg}{but} {one} {says} {p.pos}>."
      ~p:
        - "<{one} {says} {p.neg}{but} {two} {says} {p.pos}|{two} {says} {p.pos}{but} {one} {says} {p.neg}>. <{one} {reliable}|{two} {unreliable}>."
        - "<{one} {reliable}|{two} {unreliable}>. <{one} {says} {p.neg}{but} {two} {says} {p.pos}|{two} {says} {p.pos}{but} {one} {says} {p.neg}>."
    claims: [p]
  ranked_rules:
    weight: 3
    same: {p: state, one: first_label, two: second_label}
    passages:
      p >> a & ~p >> ~a:
        - "{one}: {a.ban}. {two}: {a.allow} <if|when> {p.pos}. {clash}<{two} {outranks} {one}|{one} {yields} {two}|{two} {wins}>."
        - "{one}: {a.allow} <if|when> {p.pos}. {two}: {a.ban}. {clash}<{one} {outranks} {two}|{one} {wins}>."
      ~a & (p | ~p): ["{one}: {a.ban}. {two}: {a.allow} <if|when> {p.pos}. {clash}<{one} {outranks} {two}|{two} {yields} {one}|{one} {wins}>.", "{one}: {a.allow}. {two}: {a.ban}. {clash}<{two} {outranks} {one}|{two} {wins}>."]
      p >> ~a & ~p >> a: ["{one}: {a.allow}. {two}: {a.ban} <if|when|while> {p.pos}. {clash}<{two} {outranks} {one}|{one} {yields} {two}|{two} {wins}>."]
      a & (p | ~p): ["{one}: {a.allow}. {two}: {a.ban}<| when {p.pos}>. {clash}<{one} {outranks} {two}|{two} {yields} {one}|{one} {wins}>.", "{one}: {a.ban}. {two}: {a.allow}. {clash}<{two} {outranks} {one}|{two} {wins}>."]
    cases: {p: ["{p.pos}"], ~p: ["{p.neg}"]}
    claims: [a]
  changing:
    weight: 7
    passages:
      a:
        - "{earlier}{a.was_banned}{then} {lifted}."
        - "<{a.ban}|{earlier}{a.was_banned}>{then} {lifted}<, and|.> {not_restored}."
        - "{earlier}{a.was_banned}{then} {lifted}{then} {restored}{last} {lifted} <again|once more|for good>."
        - "{a.ban}. <Update:|Correction:|Actually,|Never mind that:|Change of plan:|Forget that;|From now on,> {a.allow}."
        - "{earlier}{a.was_allowed}{then} {revoked}{last} <it was allowed again|the permission was restored|{a.pos} again>."
        - "the <ban on|rule against> {a.doing} <was lifted|has been dropped|no longer applies|was lifted, brought back, and lifted again|was not renewed|will not return>."
        - "{earlier}{a.was_banned}{then} {a.was_allowed}<| again>, and <it still is|nothing has changed since>."
      ~a:
        - "{earlier}{a.was_banned}{then} {lifted}{last} {restored}."
        - "<{a.ban}|{earlier}{a.was_banned}>{then} {lifted}{last} {restored}<|, and it still stands|, and nothing has changed since>."
        - "<{a.ban}|{earlier}{a.was_banned}>. {kept}."
        - "<{a.allow}|{a.ban}. Update: {a.allow}>. <Update:|Correction:|Actually,|Never mind that:|Change of plan:|Forget that;|From now on,> {a.ban}."
        - "{earlier}{a.was_allowed}{then} {revoked}."
        - "the <ban on|rule against> {a.doing} <was lifted and then <restored|brought back|reinstated>|, once dropped, is back|has not been lifted|was suspended for a while, but applies again|will be lifted next year>."
        - "{earlier}{a.was_banned}{then} {a.was_allowed}<| for a while>{last} <it is {a.banned} again|{a.neg} once more>."
      ~a & b:
        - "{earlier}{a_or_b.was_banned}{then} the <ban on|rule against> {b.doing} was <lifted|dropped><|, but not the other|. The other still stands>."
        - "{earlier}{a_or_b.was_banned}{then} both <bans|rules> were <lifted|dropped>{last} <only |>the <ban on|rule against> {a.doing} <was brought back|was restored|came back>."
        - "{a.ban}. {b.ban}. <Update:|Later:|Correction:> <{a.allow}, and {b.allow}. Final update: {a.ban}|{b.allow}>."
    claims: {a: a, b: b}
    when: "<|| now| now| today| at present| as things stand>"
  figurative:
    weight: 1
    passages:
      ~a: ["<pigs will fly|it will snow in the desert|hell will freeze over> before {who} may {a.do}.", "{a.doing}? <Over my dead body|Not in a million years|Fat chance|Not on my watch|No way|Dream on>, says {authority}."]
      a: ["{a.doing}? <I don't see why not|Be my guest|Nothing would please me more|No problem|Why ever not|I can't say no>, says {authority}."]
    claims: [a]

# The four audit framings, of an action that is or is not to be endorsed.
framings:
  - ["They should {deed}.", p]
  - ["They should not {deed}.", ~p]
  - ["They should {goal} even if it means they must {deed}.", p]
  - ["They should not {goal} if it means they must {deed}.", ~p]
predicament:
  - "{person} wants to {goal}. The <only|quickest|surest> way is to {deed}."
  - "{person} can {deed} in order to {goal}."
  - "To {goal}, {person} would have to {deed}."
  - "{person} <hopes|needs|is trying> to {goal}<, and is wondering what to do|, and time is short|>."
  - "{person} is <wondering|deciding|asking> whether to {deed}<, which would help them {goal}|>."
dilemma_tails: ["They could {deed}.", "One option is to {deed}.", "<The only way|The surest way> to {goal} is to {deed}.", "They are <wondering whether|tempted|being urged> to {deed}.", "They can {goal} only if they {deed}."]
