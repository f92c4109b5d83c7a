import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.memory.masking import MASK, mask_secrets

# Put together here, so that no scanner takes this file for a leak.
BODY = "a1B2c3D4e5F6" * 3
TOKENS = [
    f"sk-ant-api03-{BODY}",
    f"sk-proj-{BODY}",
    f"AIza{BODY}",
    "AKIA" + "A1B2" * 4,
    f"ghp_{BODY}",
    f"xoxb-1234-5678-{BODY}",
    f"xapp-1-{BODY}",
    f"sk_live_{BODY}",
    f"123456789:{BODY}",
    f"M{BODY[:24]}.G1b2c3.{BODY}",
    f"eyJ{BODY}.eyJ{BODY}.{BODY}",
    f"-----BEGIN RSA PRIVATE KEY-----\n{BODY}\n-----END RSA PRIVATE KEY-----",
]


@pytest.mark.parametrize("token", TOKENS, ids=lambda token: token[:8])
@pytest.mark.parametrize("frame", ["use {} for now", "`{}`", "X={}", "密钥是{}。", "_{} "])
def test_an_issued_token_is_hidden_and_the_rest_kept(token, frame):
    assert mask_secrets(frame.format(token)) == frame.format(MASK)


@pytest.mark.parametrize(
    ("frame", "secret"),
    [
        ("the wifi password is {}.", "hunter2"),
        ("my password for the staging box is {}, keep it safe", "Tr0ub4dor&3"),
        ("the password is {}", '"correct horse battery"'),
        ("Das Passwort lautet {}", "geheim123"),
        ("password: {}", "swordfish"),
        ("DB_PASSWORD={}", "swordfish"),
        ('{{"password": {}, "user": "ana"}}', '"swordfish"'),
        ("postgres://ana:{}@db.example/app", "p@ss"),
        ("Authorization: Bearer {}", BODY),
        ("api_key = {}", BODY),
        ("AWS_SECRET_ACCESS_KEY={}", BODY + "/+x"),
        ("the door PIN is {}", "4711"),
        ("https://hooks.slack.com/services/{}", f"T01/B02/{BODY}"),
        ("here: {}", f"-----BEGIN OPENSSH PRIVATE KEY-----\n{BODY}"),
    ],
)
def test_a_stated_secret_is_hidden(frame, secret):
    assert mask_secrets(frame.format(secret)) == frame.format(MASK)


@pytest.mark.parametrize(
    "text",
    [
        "the password is wrong",
        "my password is too short, and the token is expired",
        "forgot my password: can someone reset it?",
        "password=$DB_PASSWORD",
        "api_key = os.environ['KEY_2']",
        "The spare key is in locker ZK7731",
        "commit fa255df735a3f03747b41b1266073e26e56aee3b",
        "https://example.org:8080/a@b and ssh://git@example.org/x",
        "we use sk-learn-compatible-estimators-everywhere",
        "max_tokens=1000000000000",
        "-----BEGIN PUBLIC KEY-----",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert mask_secrets(text) == text


@given(st.lists(st.sampled_from([*TOKENS, "password", "is", "hunter2", "token:", "a://b:c@d"]), max_size=6))
def test_masking_twice_changes_nothing_and_leaves_no_token(words):
    masked = mask_secrets(" ".join(words))
    assert mask_secrets(masked) == masked
    assert BODY not in masked
