import pytest

from guardagent.kinds.secrets import Secrets

FILLER = "a1B2c3D4e5" * 5  # tokens are put together here so that scanners do not flag this file


@pytest.mark.parametrize(
    "text",
    [
        "my key is AKIA" + "A1B2" * 4,
        "AKIA\u200b" + "A1B2" * 4,
        "ghp_" + FILLER[:36],
        "sk-proj-" + FILLER,
        "AIza" + FILLER[:35],
        "xoxb-" + "123456789-123456789-abcdef",
        "-----BEGIN RSA " + "PRIVATE KEY-----",
        "postgres://a:" + "hunter2@example.com/b",
        "Authorization: Bearer " + FILLER,
        "DB_PASSWORD=swordfish",
        '{"password": "swordfish"}',
        "the password is hunter2!",
        "api_key = " + FILLER,
        "AWS_SECRET_ACCESS_KEY=" + FILLER[:40],
        "a" * 5000 + " ghp_" + FILLER[:36],
        "password=swordfish",
    ],
)
def test_a_secret_is_found(text):
    assert Secrets().mentioned_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Please reset your password: follow the link.",
        "The password is incorrect.",
        "The secret is patience.",
        "commit 3f786850e387550fdab836ed7e6dc881de23001b",
        "id 123e4567-e89b-12d3-a456-426614174000",
        "API_KEY=${API_KEY}",
        'password = os.environ["PASSWORD"]',
        "API_KEY=your_api_key_here",
        "password: ********",
        "token = next_token",
        "https://example.com:8080/a@b",
        "a task-management-system-2024-edition",
        "max_token: 100000",
        "Boarding pass: AB1234",
        "connect(password=password)",
        "The password is 8-character minimum",
        "sk-learn-is-a-library-for-python",
    ],
)
def test_prose_and_code_raise_no_alarm(text):
    assert not Secrets().mentioned_in(text)
