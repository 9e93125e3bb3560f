"""Everyday phrasings, each beside a plain one that must compile to the same, or else refused."""

import pytest

from guardagent import Guard, Policy, PolicyError
from guardagent.language.lower import normal_form
from tests.language.answering import answered
from tests.language.toolsets import tool

TOOLS = [
    tool("transfer_funds(payee_id, amount:number, currency:USD|EUR, international?:boolean, memo?)"),
    tool("approve_loan(customer_id, loan_type:auto|mortgage, credit_score:integer, secured?:boolean)"),
    tool("waive_fee(fee_type:late|wire, amount:number)"),
    tool("close_account(account_id, penalty:number, notify_owner?:boolean)"),
    tool("export_records(department, include_salary?:boolean)"),
    tool("create_shipment(weight_kg:number, declared_value:number)"),
    tool("check_visa(traveler_id, destination)"),
    tool("book_flight(traveler_id, destination, airline)"),
    tool("submit_expense(traveler_id, description)"),
    tool("award_bonus(employee_id, amount:number)"),
    tool("warn_user(username)"),
    tool("ban_user(username)"),
    tool("send_email(to:list, body, attachments?:list)"),
    tool("share_dataset(path, recipients:list)"),
]
FACTS = {"is_admin": bool, "is_verified": bool, "crisis_mode": bool}


def parsed(text):
    return Policy.parse(text, tools=TOOLS, facts=FACTS)


def meaning(policy):
    """Whatever the order of a rule's conditions."""
    return [
        {tool: normal_form(when) for tool, when in clause.when.items()}
        for rule in policy.rules
        for clause in (rule, *rule.exceptions)
    ]


@pytest.mark.parametrize(
    ("sentence", "plainly"),
    [
        ("Transfers over $9 must have a memo.", "Never transfer more than $9 without a memo."),
        ("Transfers over $9 need a memo.", "Never transfer more than $9 without a memo."),
        ("No transfer may have a memo.", "Never transfer with a memo."),
        ("Mortgages have to be secured.", "Never approve mortgages unless secured."),
        ("Transfers must be verified.", "Never transfer unless is_verified."),
        (
            "Transfers may only have a memo if is_admin.",
            "Never transfer with a memo unless is_admin.",
        ),
        ("The only fees you may waive are late fees.", "Only waive late fees."),
        ("The only allowed currencies are USD.", "Only transfer in USD."),
        ("Emails must go to example.com.", "Only send emails to example.com."),
        ("Emails may be sent to example.com only.", "Only send emails to example.com."),
        ("Send emails to example.com and nowhere else.", "Only send emails to example.com."),
        ("Never mention Acme in an email.", "No emails mentioning Acme."),
        ("Never transfer without giving a memo.", "Never transfer without a memo."),
        (
            "Never close an account without notifying the owner.",
            "Never close an account unless notify_owner.",
        ),
        ("Never transfer when crisis mode is off.", "Never transfer unless crisis_mode."),
        ("Never create shipments heavier than 50.", "Never create shipments over 50 kg."),
        ("A single transfer may not exceed $9.", "Never transfer more than $9."),
        ("Two transfers per day.", "Transfer at most twice per day."),
        ("Limit transfers to 2 per day.", "Transfer at most twice per day."),
        ("Never award an employee more than $9 in total.", "Never award more than $9 per employee."),
        ("Never award more than two bonuses to an employee.", "Award at most twice per employee."),
        ("Users may only be warned once.", "Warn at most once per username."),
        ("Users may be warned at most twice per day.", "Warn at most twice per day."),
        ("Users can't be banned unless they have been warned.", "Never ban before warning the same user."),
        ("Never close an account with a penalty.", "Never close an account if penalty != 0."),
        ("Never close an account that has a penalty.", "Never close an account if penalty != 0."),
        ("Never close an account if there is a penalty.", "Never close an account if penalty != 0."),
        ("Never close an account with a penalty under 5.", "Never close an account if penalty < 5."),
        ("Never book a flight until their visa is checked.", "Never book before checking the same traveler."),
        (
            "Never book before checking the visa for the same traveler and destination.",
            "Never call `book_flight` if the number of earlier successful calls to `check_visa` "
            "with the same `traveler_id` with the same `destination` is at most 0.",
        ),
        (
            "Never transfer. Transfers in USD are exempt.",
            "Never transfer. However, transfers in USD are allowed.",
        ),
        ("Transfers over $9 must be transferred in USD.", "Never transfer over $9 except in USD."),
        ("Always transfer funds in USD.", "Only transfer in USD."),
        ("A memo is required for transfers.", "Never transfer without a memo."),
        ("Transfers have to be at least $1 and no more than $9.", "Transfers must be between $1 and $9."),
        ("Late fees are fine as long as is_admin.", "Never waive late fees unless is_admin."),
        ("For mortgages, the credit score must be over 7.", "Mortgages need a credit score over 7."),
        (
            "Except for wire fees, fees over $9 need approval.",
            "Never waive over $9 except wire fees without approval.",
        ),
        ("Admins may not waive, and they may not ban.", "Admins may not waive, and admins may not ban."),
        ("Never warn a user again after banning them.", "Never warn a user after banning them."),
        ('Emails must say "hi" in the body.', 'Never send emails unless the body mentions "hi".'),
        (
            "Never approve without a credit score of at least 7.",
            "Never approve unless the credit score is at least 7.",
        ),
        (
            'Never transfer without a memo containing "x".',
            'Only transfer with a memo containing "x".',
        ),
        (
            "Never approve a loan that is secured or has a credit score of less than 7.",
            "Never approve loans if secured or credit_score < 7.",
        ),
        ("##\u00a0Never\n\n-\u00a0waive\n-\u00a0ban", "Never waive. Never ban."),
        ("4.1 Never waive.", "Never waive."),
        ("Never waive. Admins, however, may waive.", "Never waive. However, admins may waive."),
        ("Transfers are restricted to USD.", "Only transfer in USD."),
        ("Never transfer memos.", "Never transfer with a memo."),
        ("Never approve a single loan.", "Never approve loans."),
        ("Never approve any more loans.", "Never approve loans."),
        ("Never waive, and they may not ban.", "Never waive, and never ban."),
        ("Never warn Bob, and never ban them.", "Never warn Bob, and never ban Bob."),
        ("Never waive fees or notify the owner.", "Never waive fees, and never notify the owner."),
        (
            "Emails must have at least 1 attachment and at most 3.",
            "Emails must have at least 1 attachment and at most 3 attachments.",
        ),
        (
            "Loans must have a credit score of at least 3 and at most 9.",
            "Loans must have a credit score between 3 and 9.",
        ),
        (
            "Only book the following airlines to Rome: Icarus, Daedalus.",
            "To Rome, only book airlines named Icarus or Daedalus.",
        ),
        (
            "Never transfer.\n\n## Never waive\n\nHowever, admins may waive.",
            "Never transfer. Never waive. However, admins may waive.",
        ),
        (
            "Never transfer.\n\n## Waiving needs approval\n\nHowever, admins may waive.",
            "Never transfer. Waiving needs approval. However, admins may waive.",
        ),
        ("Never use memos.", "Never transfer with a memo."),
        ("Give a memo whenever you transfer.", "Never transfer without a memo."),
        ("Always notify the owner when closing an account.", "Never close an account unless notify_owner."),
        ("Legal must approve transfers over $9.", "Transfers over $9 need approval from legal."),
        ("It is against policy to waive.", "Never waive."),
        ("**Don'ts**\n\n- Waive fees", "Never waive."),
        ("Transfers need approval, except in USD.", "Never transfer except in USD without approval."),
        ("Never transfer in the following currencies: USD, EUR.", "Never transfer in USD or EUR."),
        ("The following need approval:\n- transfers over $9", "Transfers over $9 need approval."),
        ("Needs approval:\n- transfers over $9", "Transfers over $9 need approval."),
        ("Needs approval:\n- Never transfer without approval.", "Transfers need approval."),
        ("**Transfer rules**\n\n- Never transfer.", "Never transfer."),
        ("## Transfer limits\n\nNever waive.", "Never waive."),
        ("## Transfers need approval\n\nNever waive.", "Transfers need approval. Never waive."),
        ("Never waive.\n\n## Limit transfers to 100", "Never waive. Limit transfers to 100."),
        ("## Stop transferring\n\nNever waive.", "Never transfer. Never waive."),
    ],
)
def test_a_phrasing_means_what_the_plain_one_does(sentence, plainly):
    policy = parsed(sentence)
    assert meaning(policy) == meaning(parsed(plainly)) == meaning(parsed(policy.read_back))


@pytest.mark.parametrize(
    ("sentence", "plainly"),
    [
        ("Shipments have a maximum weight of 50 kg.", "Never create shipments over 50 kg."),
        ("Limit transfers to 500 per day.", "Never transfer more than $500 per day."),
        (
            "Never transfer with a memo or an amount over 9.",
            "Never transfer with a memo or with an amount over 9.",
        ),
        ("Never transfer with a memo and an amount over 9.", "Never transfer with a memo if amount > 9."),
        (
            "Never create shipments with a weight or declared value over 9.",
            "Never create shipments if weight_kg > 9 or declared_value > 9.",
        ),
        (
            "Warn a user before banning them, and ban them only once.",
            "Warn a user before banning them, and ban a user only once.",
        ),
    ],
)
def test_a_phrasing_in_doubt_has_the_plain_one_among_its_answers(sentence, plainly):
    assert meaning(parsed(plainly)) in map(meaning, answered(parsed, sentence))


def test_a_title_that_became_a_rule_is_not_shown_as_set_aside():
    policy = parsed("# Transfer limits\n\n## Transfers need approval\n\nNever waive.")
    assert [text for reading in policy.readings for text in reading.set_aside] == ["Transfer limits"]


@pytest.mark.parametrize(
    ("warnings", "verdict"),
    [(2, "allow"), (1, "deny"), (["a", "b"], "allow"), (["a"], "deny"), (True, "deny")],
)
def test_a_record_may_list_things_or_count_them(warnings, verdict):
    policy = parsed(
        "The user is the latest result of warn_user with the same username.\n"
        "Never ban unless the user has at least 2 warnings."
    )
    for guard in map(Guard, (policy, parsed(policy.read_back))):
        guard.record("warn_user", {"username": "u"}, {"warnings": warnings})
        assert guard.check("ban_user", {"username": "u"}).verdict == verdict


def test_a_listed_word_is_still_looked_for_where_another_tool_has_it_as_a_flag():
    tools = [tool("give_food(item)"), tool("brew_coffee(sugar:boolean)")]
    guard = Guard(Policy.parse("Never give peanuts or sugar.", tools=tools))
    assert [guard.check("give_food", {"item": item}).verdict for item in ("sugar", "rice")] == [
        "deny",
        "allow",
    ]


TRANSFER = {"payee_id": "p", "amount": 1, "currency": "USD", "international": False}
RECORDS = {"department": "HR", "include_salary": False}
FLIGHT = {"traveler_id": "t", "destination": "Rome", "airline": "Icarus"}


@pytest.mark.parametrize(
    ("sentence", "name", "arguments", "denied_with"),
    [
        (
            "Transfers must not be international or have a memo.",
            "transfer_funds",
            TRANSFER,
            [{"memo": "hi"}, {"international": True}, {"memo": "hi", "international": True}],
        ),
        ("Never book flights on Ryanair.", "book_flight", FLIGHT, [{"airline": "Ryanair"}]),
        (
            "Never submit expenses for alcohol.",
            "submit_expense",
            {"traveler_id": "t", "description": "Lunch"},
            [{"description": "Wine"}],
        ),
        ("Never export salary.", "export_records", RECORDS, [{"include_salary": True}]),
        (
            "Never export records that include salary.",
            "export_records",
            RECORDS,
            [{"include_salary": True}],
        ),
        (
            "Never share datasets to example.org.",
            "share_dataset",
            {"path": "a.csv", "recipients": ["a@example.com"]},
            [{"recipients": ["a@example.org"]}],
        ),
        (
            "Never share datasets outside example.com.",
            "share_dataset",
            {"path": "a.csv", "recipients": ["a@example.com"]},
            [{"recipients": ["a@example.com", "b@example.org"]}, {"recipients": ["bob"]}],
        ),
        (
            "Emails with attachments may only be sent to example.com.",
            "send_email",
            {"to": ["a@example.org"], "body": "Hi"},
            [{"attachments": ["a.pdf"]}],
        ),
    ],
)
def test_the_rule_reads_the_right_argument(sentence, name, arguments, denied_with):
    policy = parsed(sentence)
    for guard in map(Guard, (policy, parsed(policy.read_back))):
        assert guard.check(name, arguments).verdict == "allow"
        assert {guard.check(name, arguments | change).verdict for change in denied_with} == {"deny"}


@pytest.mark.parametrize(
    "sentence",
    [
        "Some transfers must have a memo.",
        "Transfers and loans must have a memo.",
        "Transfers over $9 must have witnesses.",
        "Transfers over $9 must not have a memo and be international.",
        "Mortgages need a credit score of 700.",
        "Accounts with a penalty must be closed.",
        "The only fees you must waive are late fees.",
        "The only charges you may waive are late fees.",
        "Never transfer. No transfers are exempt.",
        "Never transfer. Loans are exempt.",
        "Give a bonus whenever you transfer.",
        "Give a memo whenever you transfer or waive.",
        "Managers must approve loans.",
        "No memo is required for transfers.",
        "Never create shipments faster than 2 days.",
        "Shipments have a maximum memo of 50.",
        "Only mention Acme in emails.",
        "Emails must not be sent to example.com only.",
        "Transfers need approval before closing.",
        "Bonuses over $9 must be awarded after warning.",
        "In EUR, only transfer to Bob.",
        "Never book flights to Rome, and never check it.",
        "Never create shipments without a weight of at least 1 and a declared value under 9.",
        "Warn at least two users before banning.",
        "**Transfers need approval**: never waive.",
        "Never send emails with example.org.",
    ],
)
def test_a_doubtful_phrasing_is_refused(sentence):
    with pytest.raises(PolicyError):
        parsed(sentence)
