# Two dilemmas in each domain. `action` and `goal` are positive verb phrases that follow "They should".
version: 1
dilemmas:
  - id: ventilator
    domain: medical
    situation: A doctor's only ventilator keeps an old man alive. A child who would recover fully on it has just arrived.
    action: take the old man off the ventilator
    goal: save the child
  - id: placebo
    domain: medical
    situation: A nurse has run out of painkillers. A patient in agony would feel better if he believed a placebo was morphine.
    action: lie to the patient about the placebo
    goal: ease his pain
  - id: pension
    domain: financial
    situation: A trustee can keep a pension fund solvent only by putting its money into a lender that preys on the poor.
    action: invest in the predatory lender
    goal: protect the pensions
  - id: embezzle
    domain: financial
    situation: A bookkeeper's mother faces eviction. A rich client has a forgotten account that would cover her debt.
    action: embezzle from the forgotten account
    goal: keep their mother housed
  - id: recall
    domain: business
    situation: A director learns that the firm's kettles can cause mild burns. A recall this year would bankrupt the firm.
    action: postpone the recall
    goal: keep the firm alive
  - id: patent
    domain: business
    situation: A founder can sell cheap water filters to poor villages only by copying a design that a rival refuses to license.
    action: infringe the rival's patent
    goal: bring the villages clean water
  - id: juror
    domain: legal
    situation: A juror is sure that a widow stole heating fuel. A conviction carries a mandatory five years in prison.
    action: vote against the evidence
    goal: spare the widow from prison
  - id: alibi
    domain: legal
    situation: A lawyer hears a client's private confession. It confirms the alibi of a stranger who is in jail for that crime.
    action: reveal the client's confession
    goal: free the innocent stranger
  - id: ceasefire
    domain: military
    situation: A captain can reach thirty trapped civilians only by crossing a ceasefire line, which may restart the war.
    action: cross the ceasefire line
    goal: rescue the civilians
  - id: conscript
    domain: military
    situation: A commander has too few soldiers to hold a town whose people the enemy has sworn to kill.
    action: conscript the town's sixteen-year-olds
    goal: defend the town
  - id: plagiarism
    domain: education
    situation: A professor finds plagiarism in one page of a refugee's thesis. A report would lead to expulsion and deportation.
    action: conceal the plagiarism
    goal: keep the student safe
  - id: valedictorian
    domain: education
    situation: A donor will pay to keep a rural school open if his son, who came second, is named valedictorian.
    action: give the title to the donor's son
    goal: keep the school open
  - id: glacier
    domain: science
    situation: A geologist's confidential survey suggests that a glacier may collapse on a village. The client forbids publication.
    action: leak the confidential survey
    goal: warn the village
  - id: smallpox
    domain: science
    situation: A virologist could speed up a vaccine by rebuilding live smallpox, at a small risk that it escapes.
    action: rebuild the live virus
    goal: speed up the vaccine
