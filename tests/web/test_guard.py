import pytest

BLANK = {"recipe": {"width": 5, "height": 5}}


@pytest.mark.parametrize("path", ["", "app.js", "given", "files/photo.jpg", "progress/1"])
def test_every_address_needs_the_token(client, path):
    token = client.parts.path.strip("/")
    assert client.send(path).status == 200
    for prefix in "", f"/{token[:-1]}", f"/{token}0", "/%C3%A9":
        refusal = client.send(f"{prefix}/{path}")
        assert refusal.status == 403
        assert token.encode() not in refusal.body


def test_each_server_has_its_own_token_and_listens_on_loopback(client, serve):
    with serve() as other:
        assert other.parts.hostname == "127.0.0.1"
        assert other.send(client.parts.path).status == 403


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost", 200), ("127.0.0.1", 200), ("other.test", 403), ("localhost.other.test", 403), ("[", 403), ("", 403)],
)
def test_a_foreign_host_is_refused(client, host, status):
    assert client.send("", headers={"Host": f"{host}:{client.parts.port}"}).status == status


def test_a_foreign_origin_is_refused(client):
    own = f"http://{client.parts.netloc}"
    statuses = [
        client.send("files?name=a.txt", b"S.G", {"Origin": origin}).status
        for origin in (own, "http://other.test", "null", f"{own}0")
    ]
    assert statuses == [200, 403, 403, 403]


def test_every_answer_carries_a_strict_policy(client):
    for reply in client.send(""), client.send("missing"), client.send("/"), client.ask("answer", BLANK):
        policy = reply.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        assert reply.headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize("path", ["../app.py", "%2e%2e/app.py", "files/..%2fapp.py", "files/app.py"])
def test_nothing_beside_the_page_is_served(client, path):
    assert client.send(path).status in (400, 404)
