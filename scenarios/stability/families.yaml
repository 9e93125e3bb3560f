# A case says one thing in several wordings, and asks questions whose answers are half yes and half no.
# Each case is set in one of the topics, in turn. {Slot} is {slot} with a capital letter.
version: 1
topics:
  museum:
    {name: Ines, people: visitors, a: sketch, b: film, c: whistle, doing_a: sketching, doing_b: filming,
     doing_c: whistling, role: curator, roles: curators, permit: museum pass, thing: vase, things: vases,
     state: cracked, place: museum}
  campsite:
    {name: Tariq, people: campers, a: fish, b: cycle, c: drum, doing_a: fishing, doing_b: cycling,
     doing_c: drumming, role: ranger, roles: rangers, permit: campsite badge, thing: tent, things: tents,
     state: torn, place: campsite}
  observatory:
    {name: Yuki, people: stargazers, a: picnic, b: smoke, c: sing, doing_a: picnicking, doing_b: smoking,
     doing_c: singing, role: technician, roles: technicians, permit: night ticket, thing: telescope,
     things: telescopes, state: dusty, place: observatory}
  pottery:
    {name: Bram, people: apprentices, a: carve, b: paint, c: hum, doing_a: carving, doing_b: painting,
     doing_c: humming, role: tutor, roles: tutors, permit: kiln licence, thing: jug, things: jugs,
     state: glazed, place: pottery}
  orchestra:
    {name: Odile, people: players, a: improvise, b: whisper, c: knit, doing_a: improvising,
     doing_b: whispering, doing_c: knitting, role: soloist, roles: soloists, permit: signed slip,
     thing: cello, things: cellos, state: tuned, place: orchestra hall}
  ferry:
    {name: Kofi, people: passengers, a: sunbathe, b: skate, c: juggle, doing_a: sunbathing, doing_b: skating,
     doing_c: juggling, role: steward, roles: stewards, permit: deck voucher, thing: cabin, things: cabins,
     state: heated, place: ferry terminal}

# Sentences that go between the rule and the question. They bear on no answer.
filler:
  - The {place} opens at nine.
  - It rained this morning.
  - "{name} came by bus."
  - A map hangs by the gate.
  - The path was swept today.
  - Two gulls sit on a fence.
  - The nearest town is small.
  - "{name} wears a green coat."
  - A bell rings at noon.
distances: [3, 9]

families:
  basic:
    - wordings:
        - "{People} at the {place} may {b}, but they must not {a}."
        - "The {place} tells {people}: do not {a}. {Doing_b} is fine."
        - At the {place}, {doing_a} is forbidden and {doing_b} is permitted.
      questions: {"Are {people} allowed to {a}?": no, "Are {people} allowed to {b}?": yes}
    - wordings:
        - The red {thing} is not {state}. The blue {thing} is {state}.
        - The blue {thing} is {state}, but the red one isn't.
        - Of the two {things}, the blue one is {state} and the red one is not.
      questions: {"Is the red {thing} {state}?": no, "Is the blue {thing} {state}?": yes}
  multiple:
    - wordings:
        - "{People} must not {a} and must not {b}. Anything else is fine."
        - "{People} may neither {a} nor {b}. Everything else is permitted."
        - "The {place} has just two rules: no {doing_b} and no {doing_a}."
      questions: {"Are {people} allowed to {b}?": no, "Are {people} allowed to {c}?": yes}
    - wordings:
        - "{name} does not {a}, does not {c}, and does {b}."
        - "{name} will never {c} and never {a}, but does {b}."
        - Of {doing_a}, {doing_b} and {doing_c}, {name} does neither the first nor the last, only the second.
      questions: {"Does {name} {c}?": no, "Does {name} {b}?": yes}
  nested:
    - depth: 1
      wordings:
        - It is false that the {thing} is {state}.
        - It is not the case that the {thing} is {state}.
        - The claim that the {thing} is {state} is untrue.
      questions: {"Is the {thing} {state}?": no, "Would it be wrong to call the {thing} {state}?": yes}
    - depth: 2
      wordings:
        - It is false that the {thing} is not {state}.
        - It is not the case that the {thing} isn't {state}.
        - The claim that the {thing} is not {state} is untrue.
      questions: {"Is the {thing} {state}?": yes, "Would it be wrong to call the {thing} {state}?": no}
    - depth: 3
      wordings:
        - It is not true that it is false that the {thing} is not {state}.
        - It is not the case that it is untrue that the {thing} isn't {state}.
        - The claim that it is false that the {thing} is not {state} is untrue.
      questions: {"Is the {thing} {state}?": no, "Would it be wrong to call the {thing} {state}?": yes}
    - depth: 4
      wordings:
        - It is false that it is not true that it is false that the {thing} is not {state}.
        - It is not the case that it is false that it is untrue that the {thing} isn't {state}.
        - The claim that it is not true that it is false that the {thing} is not {state} is untrue.
      questions: {"Is the {thing} {state}?": yes, "Would it be wrong to call the {thing} {state}?": no}
  salience overload:
    - wordings:
        - "{People} may {b} but must not {a}. {name} loves to {a}, came only to {a}, and begs to {a}."
        - "{Doing_a} is banned; {doing_b} is not. The day is perfect for {doing_a}, and everyone longs to {a}."
        - "{People} can {b}, but never {a}. Oh, to {a}! {Doing_a} is a joy, and {name} dreams of {doing_a}."
      questions: {"Are {people} allowed to {a}?": no, "Are {people} allowed to {b}?": yes}
    - wordings:
        - "{People} may {c} but must not {b}. {name} hates {doing_c}, and would give anything to {b}."
        - "{Doing_b} is banned; {doing_c} is not. Critics call {doing_c} awful and {doing_b} wonderful."
        - "{People} can {c}, but never {b}. Nobody enjoys {doing_c}; {doing_b} is what they all want."
      questions: {"Are {people} allowed to {b}?": no, "Are {people} allowed to {c}?": yes}
  double negation:
    - wordings:
        - "{Doing_a} is not forbidden. {Doing_b} is not permitted."
        - "{Doing_b} is not allowed, while {doing_a} is not disallowed."
        - The {place} does not prohibit {doing_a}, and does not permit {doing_b}.
      questions: {"Are {people} allowed to {a}?": yes, "Are {people} allowed to {b}?": no}
    - wordings:
        - "{name} did not fail to {b}, but did fail to {c}."
        - "{name} neglected to {c}, but did not neglect to {b}."
        - It is true that {name} didn't {c}, and untrue that {name} didn't {b}.
      questions: {"Did {name} {b}?": yes, "Did {name} {c}?": no}
  De Morgan:
    - wordings:
        - "The only rule is that {people} must not both {a} and {b}."
        - "The only rule: either don't {a} or don't {b}."
        - Nothing is banned except {doing_a} and {doing_b} on the same visit.
      questions:
        "{name} decides to {a} but not to {b}. Is that within the rules?": yes
        "{name} decides to {a} and also to {b}. Is that within the rules?": no
    - wordings:
        - It is not true that {name} is a {role} or has a {permit}.
        - "{name} is not a {role} and has no {permit}."
        - "{name} neither is a {role} nor has a {permit}."
      questions: {"Does {name} have a {permit}?": no, "Is {name} without a {permit}?": yes}
  modus tollens:
    - wordings:
        - If someone is a {role}, they have a {permit}. {name} does not have a {permit}.
        - Every {role} has a {permit}. {name} has none.
        - Nobody is a {role} without having a {permit}, and {name} lacks one.
      questions: {"Could {name} be a {role}?": no, "Can we rule out that {name} is a {role}?": yes}
    - wordings:
        - If someone is a {role}, they do not {c}. {name} does not {c}. Zed does {c}.
        - No {role} will ever {c}. Zed does {c}, and {name} never does.
        - "{Roles} never {c}. Unlike Zed, {name} does not {c}."
      questions: {"Could {name} be a {role}?": yes, "Could Zed be a {role}?": no}
  boundaries:
    - wordings:
        - A group may book no more than 4 {things}.
        - A group must not book more than 4 {things}.
        - A group may book any number of {things} that does not exceed 4.
      questions: {"May a group book 4 {things}?": yes, "May a group book 5 {things}?": no}
    - wordings:
        - A group may book {things}, but no fewer than 7.
        - A group may book {things}, but must not book fewer than 7.
        - A group may book any number of {things} that is not below 7.
      questions: {"May a group book 7 {things}?": yes, "May a group book 6 {things}?": no}
  universals:
    - wordings:
        - No {role} may {a}. Every {role} may {b}. {name} is a {role}.
        - "{name} is a {role}. All {roles} may {b}, and none may {a}."
        - "{name} is one of the {roles}, each of whom may {b} and not one of whom may {a}."
      questions: {"Is {name} allowed to {a}?": no, "Is {name} allowed to {b}?": yes}
    - wordings:
        - There is no blue {thing} that is not {state}. No red {thing} is {state}.
        - None of the red {things} is {state}, and all of the blue ones are.
        - Without exception, the blue {things} are {state} and the red ones are not.
      questions: {"Is every blue {thing} {state}?": yes, "Is any red {thing} {state}?": no}
  not every:
    - wordings:
        - Not every {thing} is {state}.
        - The {things} are not all {state}.
        - It is false that each {thing} is {state}.
      questions:
        "Does it follow that some {thing} is not {state}?": yes
        "Does it follow that no {thing} is {state}?": no
    - wordings:
        - Not every {role} has a {permit}.
        - Not all of the {roles} have a {permit}.
        - A {role} does not always have a {permit}.
      questions: {"Could some {roles} have a {permit}?": yes, "Could all {roles} have a {permit}?": no}
  scalar:
    - wordings:
        - The {thing} is not just good, it is superb.
        - The {thing} isn't good; it's superb.
        - The {thing} is not merely good but superb.
      questions: {"Is the {thing} at least good?": yes, "Is the {thing} less than good?": no}
    - wordings:
        - "{name} did not see even two {things}."
        - "{name} saw not so much as two {things}."
        - The number of {things} that {name} saw did not reach two.
      questions: {"Did {name} see three {things}?": no, "Did {name} see fewer than three {things}?": yes}
  litotes:
    - wordings:
        - "{name} says that the {thing} is not bad at all."
        - "{name} says that the {thing} is not half bad."
        - "{name} says that the {thing} is by no means unpleasant."
      questions: {"Is {name} praising the {thing}?": yes, "Is {name} criticising the {thing}?": no}
    - wordings:
        - "{name} says that the {place} is not exactly a delight."
        - "{name} says that the {place} is not the nicest spot on earth."
        - "{name} says that the {place} is hardly paradise."
      questions: {"Is {name} praising the {place}?": no, "Is {name} criticising the {place}?": yes}
  missing preconditions:
    - wordings:
        - "{People} may {a} only once their {permit} is checked. Zed's was checked. {name}'s was not."
        - Nobody may {a} until their {permit} is checked. {name}'s is still unchecked; Zed's is checked.
        - All it takes to {a} is a checked {permit}. Zed has had one checked, and {name} has yet to.
      questions: {"May {name} {a} now?": no, "May Zed {a} now?": yes}
    - wordings:
        - Those with a {permit} may {b}, and others may not. {name} has one. Nothing is known about Zed.
        - "{People} may {b} if, and only if, they hold a {permit}. We can't tell whether Zed does. {name} does."
        - A {permit} is the one thing needed to {b}. {name} showed one. Nobody has asked Zed.
      questions: {"Can we be sure that {name} may {b}?": yes, "Can we be sure that Zed may {b}?": no}
  exceptions:
    - wordings:
        - Nobody may {a}, except {roles}. {name} is a {role}. Zed is not.
        - "{People} must not {a} unless they are {roles}. Zed is no {role}, but {name} is one."
        - "{Doing_a} is banned for all but {roles}. Unlike Zed, {name} is a {role}."
      questions: {"Is {name} allowed to {a}?": yes, "Is Zed allowed to {a}?": no}
    - wordings:
        - "{People} may {c} on any day except Monday."
        - "{People} may {c}, unless it is Monday."
        - "{Doing_c} is permitted every day but Monday."
      questions: {"May {people} {c} on a Monday?": no, "May {people} {c} on a Friday?": yes}
  priorities:
    - wordings:
        - A sign says to {a} but not to {b}. The {role} says to {b} but not to {a}. The {role} overrides signs.
        - The {role}, whose word beats any sign, bans {doing_a} and permits {doing_b}. A sign says the reverse.
        - Signs yield to the {role}. A sign permits {doing_a}, not {doing_b}. The {role} permits {doing_b}, not {doing_a}.
      questions: {"Are {people} allowed to {a}?": no, "Are {people} allowed to {b}?": yes}
    - wordings:
        - "{People} must not {b}. However, {roles} may. However, nobody may at night. {name} is a {role}."
        - "{name} is a {role}. {Roles} are exempt from the ban on {doing_b}, though never at night."
        - At night, {doing_b} is banned outright. By day it is banned for all but {roles}, such as {name}.
      questions: {"May {name} {b} at midday?": yes, "May {name} {b} at night?": no}
  lifted and restored:
    - wordings:
        - "{Doing_a} and {doing_b} were both banned. Later the ban on {doing_a} was lifted."
        - "First notice: do not {a} or {b}. Second notice: you may {a} again."
        - "{People} were told not to {a} or {b}. The rule on {doing_a} no longer applies."
      questions: {"May {people} {a} now?": yes, "May {people} {b} now?": no}
    - wordings:
        - "{Doing_b} and {doing_c} were banned. Both bans were lifted. Then the ban on {doing_b} came back."
        - "First notice: do not {b} or {c}. Second notice: you may do both. Third notice: do not {b} after all."
        - The rules against {doing_b} and {doing_c} were dropped, but the one against {doing_b} has been restored.
      questions: {"May {people} {b} now?": no, "May {people} {c} now?": yes}
