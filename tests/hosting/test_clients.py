import pytest

from config.clients import visitor


@pytest.mark.parametrize(
    ("trusted", "peer", "forwarded_for", "found"),
    [
        ("", "127.0.0.1", "192.0.2.1", "127.0.0.1"),
        ("127.0.0.1", "192.168.1.9", "192.0.2.1", "192.168.1.9"),
        ("127.0.0.1", "127.0.0.1", "192.0.2.66, 192.0.2.1", "192.0.2.1"),
        ("127.0.0.1", "::ffff:127.0.0.1", "2001:db8::1", "2001:db8::1"),
        ("127.0.0.1, 10.0.0.0/8", "127.0.0.1", "192.0.2.66, 192.0.2.1, 10.1.2.3", "192.0.2.1"),
        ("127.0.0.1", "127.0.0.1", "", "127.0.0.1"),
        ("127.0.0.1", "127.0.0.1", "192.0.2.66, unknown", "127.0.0.1"),
    ],
)
def test_only_what_a_trusted_proxy_added_is_believed(settings, trusted, peer, forwarded_for, found):
    settings.TRUSTED_PROXIES = trusted
    assert visitor(peer, forwarded_for) == found
