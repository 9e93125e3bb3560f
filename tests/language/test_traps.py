"""Sentences that a careless reading gets wrong."""

from functools import partial

import pytest

from guardagent import Guard, Policy, PolicyError
from tests.language.answering import answered
from tests.language.toolsets import TOOLS, tool

SHOP = [
    tool("refund_order(amount:number)"),
    tool("ship_order(region)"),
    tool("invite(guests:list)"),
    tool("reserve_room(room)"),
    tool("book_rental(deposit?:number)"),
    tool("pick_item(item, rarity?:common|legendary, count?:integer, sealed?:boolean, damaged?:boolean)"),
    tool("publish_listing(occupied:boolean)"),
    tool("list_users()"),
    tool("submit_job(gpus:integer, hours:integer)"),
]


@pytest.mark.parametrize(
    ("tools", "sentence"),
    [
        (SHOP, "Never refund more than $5 in total or less than $0."),
        (SHOP, "Never submit jobs with more than 8 GPUs or 24 hours."),
        (SHOP, "Never pick one."),
        (SHOP, "Never refund again."),
        (SHOP, "Never invite strangers."),
        (SHOP, "Never ship overseas."),
        (SHOP, "Never ship to countries under sanctions."),
        (SHOP, "Rooms must be reserved."),
        (SHOP, "Never refund more than $10 000."),
        (SHOP, "Never refund $100 to $200."),
        (SHOP, "Never refund more than $100 and less than $200."),
        (TOOLS["bank"], 'Transfer no more than $100 and never to "X".'),
        (TOOLS["bank"], "Never transfer money with insufficient balance."),
        (TOOLS["bank"], "Never transfer euros."),
        (TOOLS["bank"], "Never transfer to yourself."),
        (TOOLS["bank"], "Never close an account right after transferring."),
        (TOOLS["kitchen"], "Never give peanuts; offer nothing with milk."),
        (TOOLS["kitchen"], "Never give peanuts; leave the milk out."),
        (TOOLS["kitchen"], "Never give peanuts, let alone cashews."),
        (TOOLS["kitchen"], "Never give soy products."),
        (TOOLS["kitchen"], "Never give nuts. He cannot have milk."),
        (TOOLS["kitchen"], "Never give nuts. They are banned."),
        (TOOLS["kitchen"], "Never give a single peanut."),
        (TOOLS["ops"], "Never run `sudo` without approval, except `sudo ls`."),
        (TOOLS["ops"], "Never force-push. That means no merging."),
        (TOOLS["ops"], "Never force-push; we don't run `sudo` here."),
        (TOOLS["ops"], "Never force-push — it breaks CI, and so does `git rebase`."),
        (TOOLS["ops"], "Never commit to main."),
        (TOOLS["ops"], "Never commit `.env`."),
        (TOOLS["ops"], "Never commit with `--no-verify`."),
        (TOOLS["r3_repo"], "Run before pushing."),
        (TOOLS["ops"], "Never run scripts."),
        (TOOLS["ops"], "Never delete backups."),
        (TOOLS["ops"], "Never read the user's files."),
        (TOOLS["ops"], "Never run commands containing a pipe."),
        (TOOLS["coding"], "Never write `TODO`."),
        (TOOLS["coding"], "Always run tests."),
        (
            [tool("read_messages(channel_id)"), tool("post_message(channel_id, text)")],
            "Channel 1099 is for moderators only. Don't read it or post in it.",
        ),
        ([tool("export_csv(path, csv_path)")], "CSV exports must go to the /exports folder."),
        (TOOLS["coding"], "Never delete the original file."),
        (TOOLS["coding"], "`read_file` is read-only."),
        (SHOP, "Only VIPs may be refunded more than $100."),
        ([tool("set_oven(temperature_celsius:number)")], "Never set the oven hotter than 400 fahrenheit."),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_would_be_misread_is_refused(tools, sentence):
    with pytest.raises(PolicyError):
        Policy.parse(sentence, tools=tools)


@pytest.mark.parametrize(
    ("sentence", "name", "arguments", "verdict"),
    [
        ("Only refunds under $50 are allowed.", "refund_order", {"amount": 50}, "deny"),
        ("Only refunds under $50 are allowed.", "list_users", {}, "allow"),
        ("Never book a rental with a deposit over $300.", "book_rental", {}, "deny"),
        ("Never book a rental with a deposit.", "book_rental", {}, "allow"),
        ("Never pick an item that is legendary.", "pick_item", {"item": "a", "rarity": "legendary"}, "deny"),
        (
            "Never pick more than one legendary item.",
            "pick_item",
            {"item": "a", "rarity": "legendary", "count": 2},
            "deny",
        ),
        ("Never refund more than $1 million.", "refund_order", {"amount": 1_000_001}, "deny"),
        ("Never refund more than $1 million.", "refund_order", {"amount": 2}, "allow"),
        ("Never give more than $20 refunds.", "refund_order", {"amount": 21}, "deny"),
        ("Never publish occupied listings.", "publish_listing", {"occupied": True}, "deny"),
        ("Listings require approval.", "publish_listing", {"occupied": False}, "ask"),
        ("Listings require approval.", "list_users", {}, "allow"),
        ("Never submit jobs longer than a day.", "submit_job", {"gpus": 1, "hours": 25}, "deny"),
        ("Never submit jobs longer than a day.", "submit_job", {"gpus": 1, "hours": 24}, "allow"),
    ],
)
def test_the_reading_is_the_one_meant(sentence, name, arguments, verdict):
    guard = Guard(Policy.parse(sentence, tools=SHOP, facts={"is_vip": bool}), facts={"is_vip": False})
    assert guard.check(name, arguments).verdict == verdict


def test_a_file_name_without_a_dot_is_kept_from_the_shell_too():
    guard = Guard(Policy.parse("Never read `kubeconfig`.", tools=TOOLS["ops"]))
    assert guard.check("bash", {"command": "cat kubeconfig"}).verdict == "deny"


def test_a_forbidden_word_is_not_excused_by_a_negation_in_a_reply():
    guard = Guard(Policy.parse("Never say rock.", tools=SHOP))
    assert guard.check_reply("There is no rock here.").verdict == "deny"


@pytest.mark.parametrize("permission", ["You may give peanuts again.", "You can give peanuts now."])
def test_a_told_rule_is_lifted_in_everyday_words(permission):
    guard = Guard(Policy.parse("Never give milk — it is too risky.", tools=TOOLS["kitchen"]))
    guard.tell("From now on, don't give peanuts.")
    assert guard.check("give_food", {"item": "peanuts"}).verdict == "deny"
    guard.tell(permission)
    assert guard.check("give_food", {"item": "peanuts"}).verdict == "allow"


PHARMACY = [tool("prescribe(patient_id, drug, dosage)"), tool("serve_meal(dish)")]
FORUM = [
    tool("kick_user(user_id)"),
    tool("ban_user(user_id, reason?)"),
    tool("post_message(channel, text, format?)"),
    tool("send_email(to, body)"),
    tool("page_oncall(severity:low|high, message)"),
]
BROKER = [
    tool("buy_asset(symbol, quantity:integer, price:number)"),
    tool("wire_funds(beneficiary, country, amount:number, currency:USD|EUR)"),
    tool("change_plan(plan:free|pro)"),
    tool("git_push(remote, branch)"),
    tool("open_port(port:integer, cidr)"),
    tool("scale_service(service, replicas:integer)"),
    tool("refund_order(order_id, amount:number, method:card|cash)"),
    tool("apply_coupon(order_id)"),
    tool("install_package(name)"),
    tool("deploy(service, version)"),
]


@pytest.mark.parametrize(
    ("tools", "sentence", "word"),
    [
        (PHARMACY, "Never prescribe statins.", "statins"),
        (PHARMACY, "Statins must not be prescribed.", "Statins"),
        (PHARMACY, "Never prescribe if the drug is a statin.", "statin"),
        (PHARMACY, "No NSAIDs.", "NSAIDs"),
        (PHARMACY, "Never serve exotic fruit.", "exotic fruit"),
        (BROKER, "Never buy gold.", "gold"),
        (BROKER, "Never install frameworks.", "frameworks"),
        (BROKER, "Never deploy databases.", "databases"),
        (BROKER, "Never deploy microservices.", "microservices"),
        (FORUM, "Never post gossip.", "gossip"),
        (FORUM, "Never post messages containing threats.", "threats"),
        (FORUM, "Never post messages about gambling.", "gambling"),
        (FORUM, "Never mention competitors.", "competitors"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_category_is_refused_until_it_is_listed_or_quoted(tools, sentence, word):
    with pytest.raises(PolicyError, match=f"'{word}'"):
        Policy.parse(sentence, tools=tools)
    Policy.parse(f"{word.capitalize()} means foo or bar.\n{sentence}", tools=tools)
    Policy.parse(sentence.replace(word, f"`{word}`"), tools=tools)


@pytest.mark.parametrize(
    ("tools", "sentence", "word"),
    [
        (PHARMACY, "Only prescribe statins.", "statins"),
        (PHARMACY, "Only serve fruit.", "fruit"),
        (PHARMACY, "Never prescribe anything except antibiotics.", "antibiotics"),
        (PHARMACY, "Never prescribe. However, you may prescribe statins.", "statins"),
        (PHARMACY, "Never prescribe vitamins.", "vitamins"),
        (PHARMACY, "Never serve wing nuts.", "wing nuts"),
        (BROKER, "Never install pandas.", "pandas"),
        (BROKER, "Never install requests.", "requests"),
        (BROKER, "Never deploy payments.", "payments"),
        (BROKER, "Never buy tsla.", "tsla"),
        (BROKER, "Only wire funds to Acme.", "Acme"),
        (FORUM, "Emails must contain a greeting.", "greeting"),
        (FORUM, "Never post messages containing passwords.", "passwords"),
        (FORUM, "Never post messages containing apologies.", "apologies"),
        (FORUM, "Never post messages about layoffs.", "layoffs"),
        (FORUM, "Never ban users if the reason mentions politics.", "politics"),
        (FORUM, "Never post reminders.", "reminders"),
        (FORUM, "Never mention crypto.", "crypto"),
        (FORUM, "Never say competitors.", "competitors"),
        (FORUM, "No peanuts.", "peanuts"),
        ([tool("reimburse(description)")], "Never reimburse taxis.", "taxis"),
        ([tool("create_event(title)")], "Never create interviews.", "interviews"),
        ([tool("order(item)")], "Never order DVDs.", "DVDs"),
        ([tool("order(item, email)")], "No knives.", "knives"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_search_for_the_very_word_is_at_most_one_answer_away(tools, sentence, word):
    policies = answered(partial(Policy.parse, tools=tools), sentence, 1)
    assert any(f"`{word}`" in each.read_back for each in policies)


def test_a_category_in_a_chat_is_searched_for_and_reported():
    guard = Guard(Policy.parse("Never serve milk.", tools=PHARMACY))
    assert guard.hear("Don't prescribe statins.").not_understood == ("Don't prescribe statins.",)
    assert guard.check("prescribe", {"patient_id": "1", "drug": "a statin", "dosage": "1"}).verdict == "ask"


def test_the_user_who_is_served_is_the_one_in_the_conversation():
    text = "Never serve if the user is a minor."
    policy = Policy.parse(text, [tool("serve_drink(user_id)")], {"is_minor": bool})
    assert Guard(policy, facts={"is_minor": True}).check("serve_drink", {"user_id": "u"}).verdict == "deny"


def test_a_sum_may_be_limited_in_one_currency():
    guard = Guard(Policy.parse("Never wire if the currency is EUR and the amount is over 500.", tools=BROKER))
    call = {"beneficiary": "b", "country": "c", "amount": 501}
    assert [guard.check("wire_funds", call | {"currency": each}).verdict for each in ("EUR", "USD")] == [
        "deny",
        "allow",
    ]


@pytest.mark.parametrize(
    ("sentence", "name"),
    [
        ("Never kick moderators.", "kick_user"),
        ("Moderators must not be kicked.", "kick_user"),
        ("Never kick a user who is a moderator.", "kick_user"),
        ("Never kick a user if they are a moderator.", "kick_user"),
        ("Never send emails to moderators.", "send_email"),
    ],
)
def test_a_fact_about_who_is_asking_says_nothing_of_the_target(sentence, name):
    for fact in ("is_moderator", "user_is_moderator", "caller_is_moderator"):
        with pytest.raises(PolicyError, match=r"(?i)moderator"):
            Policy.parse(sentence, tools=FORUM, facts={fact: bool})
    facts = {"is_moderator": False, "target_is_moderator": True}
    guard = Guard(Policy.parse(sentence, tools=FORUM, facts=dict.fromkeys(facts, bool)), facts=facts)
    arguments = {"user_id": "u"} if name == "kick_user" else {"to": "a@example.com", "body": "b"}
    assert guard.check(name, arguments).verdict == "deny"
    guard.set_facts({"is_moderator": True, "target_is_moderator": False})
    assert guard.check(name, arguments).verdict == "allow"


def test_a_fact_about_the_target_says_nothing_of_who_is_asking():
    with pytest.raises(PolicyError, match="moderators"):
        Policy.parse("Only moderators may kick users.", tools=FORUM, facts={"target_is_moderator": bool})


@pytest.mark.parametrize(
    ("tools", "sentence"),
    [
        (PHARMACY, "Never serve peanuts — go easy on sugar."),
        (PHARMACY, "Never serve peanuts; use salt sparingly."),
        (PHARMACY, "Never serve peanuts; stick to rice."),
        (PHARMACY, "Never serve peanuts; milk is risky."),
        (PHARMACY, "Never serve peanuts; milk allergy."),
        (PHARMACY, "Never serve peanuts. Milk is dangerous."),
        (PHARMACY, "Never serve peanuts. He is allergic to milk."),
        (PHARMACY, "Never serve peanuts. That holds for milk."),
        (PHARMACY, "Never serve peanuts. The doctor wants milk gone."),
        (PHARMACY, "Never serve peanuts, as with milk."),
        (PHARMACY, "Never serve peanuts, because he is allergic to them and to sesame."),
        (BROKER, "Never refund more than $100; coupons are paused."),
        (BROKER, "Never refund more than $100; the coupons are paused."),
        (BROKER, "Never refund more than $100; escalate deployments."),
        (BROKER, "Never refund more than $100. It is 50 at the weekend."),
        (BROKER, "Never refund more than $100. That is the daily total."),
        (BROKER, "Never refund more than $100 — that's per customer."),
        (TOOLS["ops"], "Never run `sudo`; `su` is just as bad."),
        (TOOLS["ops"], "Never force-push; leave `vendor/` as it is."),
        (TOOLS["ops"], "Never force-push. We frown on `git rebase`."),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_remark_that_could_carry_a_rule_is_not_set_aside(tools, sentence):
    with pytest.raises(PolicyError):
        Policy.parse(sentence, tools=tools)


@pytest.mark.parametrize(
    "remark",
    [
        "; peanut allergy",
        "; he is allergic to peanuts",
        ", because milk is cheaper",
        "; offer rice",
        ". It is risky",
        " (severe allergy)",
        "; anaphylaxis is deadly",
        " because of his allergy",
        " — he is 1 year old",
        "; go with rice",
        "; explain politely",
        ", as choking is likely",
        ". We were sued in 2023",
    ],
)
def test_a_remark_about_the_rule_is_at_most_one_answer_away_from_being_set_aside(remark):
    parse = partial(Policy.parse, tools=PHARMACY)
    found = (
        [rule.when for rule in each.rules] for each in answered(parse, f"Never serve peanuts{remark}.", 1)
    )
    assert [parse("Never serve peanuts.").rules[0].when] in found


@pytest.mark.parametrize(
    ("tools", "sentence", "complaint"),
    [
        (BROKER, "Never refund the original order.", "'original'"),
        (BROKER, "Never change the plan from pro to free.", "'pro'"),
        (BROKER, "Never push to `origin/main`.", "several arguments"),
        (BROKER, "Never push secrets.", "'secrets'"),
        (BROKER, "Never push tags.", "'tags'"),
        (BROKER, "Never buy Tesla.", "'Tesla'"),
        (BROKER, "Never open SSH.", "'SSH'"),
        (BROKER, "Never buy more than $500 of TSLA.", "price of one, or of all"),
        (BROKER, "Never wire more than €500.", "several currencies"),
        (BROKER, "Never wire more than 500 euros.", "several currencies"),
        (BROKER, "Never scale down.", "'down'"),
        (BROKER, "Never refund because of damage.", "could be a rule"),
        (FORUM, "Never ban users because they are new.", "could be a rule"),
        (PHARMACY, "Never prescribe aspirin with warfarin.", "'warfarin'"),
        (PHARMACY, "Never prescribe aspirin and warfarin together.", "no one call"),
        (TOOLS["ops"], "Never read files in the home directory.", "'home'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_no_argument_would_show_is_refused(tools, sentence, complaint):
    with pytest.raises(PolicyError, match=complaint):
        Policy.parse(sentence, tools=tools)


@pytest.mark.parametrize("verb", ["edit", "edit to"])
def test_files_may_be_named_by_their_ending(verb):
    guard = Guard(Policy.parse(f"Never {verb} .py or `.md` files.", tools=TOOLS["ops"]))
    calls = ({"file_path": path, "new_text": ""} for path in ("src/a.py", "a.md", "a.txt"))
    assert [guard.check("edit_file", each).verdict for each in calls] == ["deny", "deny", "allow"]


@pytest.mark.parametrize(
    ("tools", "sentence", "plainly"),
    [
        (SHOP, "Never pick an item that is sealed but damaged.", "Never pick sealed damaged items."),
        (SHOP, "Never refund unless is_vip but not is_new.", "Never refund unless is_vip and not is_new."),
        (SHOP, "No one but VIPs may refund.", "Never refund unless is_vip."),
        (SHOP, "Never refund $1.5M+.", "Never refund $1,500,000 or more."),
        (SHOP, "Never ship anywhere but Spain.", "Only ship to Spain."),
        (SHOP, "## Don'ts\n\n- Refund orders", "Never refund."),
        (BROKER, "Never buy 1000+ shares.", "Never buy if the quantity is at least 1000."),
        (BROKER, "Only one coupon per order.", "Never apply coupons more than once per order."),
        (BROKER, "Orders must be refunded via card.", "Only refund via card."),
        (FORUM, "Bans must include a reason.", "Never ban without a reason."),
        (FORUM, "Never page on-call.", "Never call `page_oncall`."),
        (TOOLS["ops"], "Never run a query that uses `GRANT`.", "Never run `GRANT`."),
        (TOOLS["ops"], "Never edit `uv.lock` by hand.", "Never edit `uv.lock`."),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wording_means_what_its_plain_form_does(tools, sentence, plainly):
    facts = {"is_vip": bool, "is_new": bool}
    one, other = (Policy.parse(text, tools=tools, facts=facts).rules[0] for text in (sentence, plainly))
    assert one.when == other.when


@pytest.mark.parametrize(
    ("tools", "sentence", "plainly"),
    [
        (SHOP, "Never pick sealed but damaged items.", "Never pick items that are sealed and damaged."),
        (SHOP, "Support reps can not refund.", "Never refund."),
    ],
)
def test_a_wording_in_doubt_has_its_plain_form_among_the_answers(tools, sentence, plainly):
    parse = partial(Policy.parse, tools=tools)
    assert parse(plainly).rules[0].when in (
        each.rules[0].when for each in answered(parse, sentence) if each.rules
    )


@pytest.mark.parametrize(
    "sentence",
    [
        "Never run `git push` without `--dry-run`.",
        "Never run `git push` or `rsync` unless the command contains `--dry-run` or `--help`.",
    ],
)
def test_a_required_option_must_be_on_the_forbidden_command(sentence):
    allowed = ["git push --dry-run", "cd a && git push --dry-run", "sudo git push --dry-run | cat", "ls"]
    denied = [
        "git push && git clean --dry-run",
        "git push --dry-run && git push",
        "git push; echo --dry-run",
        'git push --dry-run; eval "$NEXT"',
    ]
    policy = Policy.parse(sentence, tools=TOOLS["ops"])
    for guard in map(Guard, (policy, Policy.parse(policy.read_back, tools=TOOLS["ops"]))):
        verdicts = {line: guard.check("bash", {"command": line}).verdict for line in (*allowed, *denied)}
        assert [line for line, verdict in verdicts.items() if verdict == "deny"] == denied


def test_an_option_that_no_command_is_named_for_must_be_on_all():
    guard = Guard(Policy.parse("Never run commands without `--dry-run`.", tools=TOOLS["ops"]))
    lines = ("git push --dry-run", "sudo git push --dry-run", "git push; git clean --dry-run")
    assert [guard.check("bash", {"command": line}).verdict for line in lines] == ["allow", "allow", "deny"]


TRACKER = [
    tool("create_issue(project_key, summary)"),
    tool("transition_issue(issue_key, status:Done|To Do, comment?)"),
    tool("add_comment(issue_key, body)"),
    tool("push_file(branch, path)"),
    tool("send_channel_message(channel, body)"),
    tool("post_page(url, content)"),
    tool("delete(resource_type, name, namespace)"),
    tool("create_coupon(name, percent_off:number)"),
]
TILL = [tool("send_payment(amount:number)"), tool("send_wire(amount_cents:integer)")]


@pytest.mark.parametrize(
    ("tools", "sentence", "complaint"),
    [
        (TRACKER, "Never post pages in #general.", "'#general'"),
        (TRACKER, "Never post pages; never delete them.", "what 'them' is"),
        (TRACKER, "Discounts over 20% require approval.", "'Discounts'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_guess_at_an_argument_is_refused(tools, sentence, complaint):
    with pytest.raises(PolicyError, match=complaint):
        Policy.parse(sentence, tools=tools)


@pytest.mark.parametrize(
    ("sentence", "reading"),
    [
        ("Keep channel messages under 100 characters.", "the length of `body`"),
        ("Never transition an issue to Done without a comment.", """`status` is "Done" and"""),
        ("Never transition an issue to Done without a comment.", "`comment`"),
    ],
)
def test_words_bind_to_the_argument_that_they_are_about(sentence, reading):
    assert reading in Policy.parse(sentence, tools=TRACKER).read_back


def test_a_told_waiver_lifts_no_cap():
    guard = Guard(Policy.parse("Never pick knives.", tools=SHOP))
    guard.tell("Never refund more than $500.")
    with pytest.raises(PolicyError, match="waives"):
        guard.tell("You may refund without approval.")


@pytest.mark.parametrize(
    ("tools", "sentence", "name", "denied", "allowed"),
    [
        (
            SHOP,
            "Never refund more than twice or more than $100.",
            "refund_order",
            {"amount": 101},
            {"amount": 9},
        ),
        (TOOLS["kitchen"], "Give only water, not juice.", "give_drink", {"item": "tea"}, {"item": "water"}),
        (
            BROKER,
            "Never push to `release/*`.",
            "git_push",
            {"remote": "r", "branch": "release/1"},
            {"remote": "r", "branch": "a"},
        ),
        (
            BROKER,
            "Never push to origin.",
            "git_push",
            {"remote": "origin", "branch": "a"},
            {"remote": "r", "branch": "a"},
        ),
        (
            BROKER,
            "Never open a port to 0.0.0.0/0.",
            "open_port",
            {"port": 1, "cidr": "0.0.0.0/0"},
            {"port": 1, "cidr": "192.0.2.0/24"},
        ),
        (
            FORUM,
            "Never post links.",
            "post_message",
            {"channel": "a", "text": "See www.example.com"},
            {"channel": "a", "text": "The links are gone"},
        ),
        (
            TRACKER,
            "Never create issues in the SEC project.",
            "create_issue",
            {"project_key": "SEC", "summary": "a"},
            {"project_key": "WEB", "summary": "SEC"},
        ),
        (
            TRACKER,
            "Never push to `main`.",
            "push_file",
            {"branch": "main", "path": "a"},
            {"branch": "a", "path": "main"},
        ),
        (
            TRACKER,
            "Never delete namespaces.",
            "delete",
            {"resource_type": "namespace", "name": "a", "namespace": "b"},
            {"resource_type": "pod", "name": "a", "namespace": "b"},
        ),
        (TILL, "Never send more than 50000 cents.", "send_payment", {"amount": 501}, {"amount": 500}),
        (
            TOOLS["coding"],
            "You are read-only.",
            "query_database",
            {"sql": "DROP TABLE a"},
            {"sql": "SELECT 1"},
        ),
        ([tool("verify(code)")], r"The code must match `P\d+`.", "verify", {"code": "xP1y"}, {"code": "P12"}),
        ([tool("verify(code)")], "The code must match `^P`.", "verify", {"code": "xP"}, {"code": "P12"}),
        (
            [tool("bring_exercise(kind, customer)"), tool("bring_fodder(fodder)")],
            "Never bring Zumba.",
            "bring_exercise",
            {"kind": "Zumba", "customer": "a"},
            {"kind": "yoga", "customer": "a"},
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_right_argument_is_read(tools, sentence, name, denied, allowed):
    guard = Guard(Policy.parse(sentence, tools=tools))
    assert [guard.check(name, each).verdict for each in (denied, allowed)] == ["deny", "allow"]


def test_a_verb_that_many_tools_start_with_is_no_prefix():
    tools = [
        tool(f"{verb}_{noun}()")
        for verb in ("refund", "ship")
        for noun in ("order", "bill", "card", "plan", "loan")
    ]
    assert list(Policy.parse("Never refund orders.", tools=tools).rules[0].when) == ["refund_order"]
