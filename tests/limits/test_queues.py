"""The queues in front of Django, around an application that answers when it is told to."""

import asyncio

import pytest

from config.server import queues
from config.server.queues import credential_of

CAMPAIGN = "01e4682b-0000-4000-8000-000000000000"


def scope_of(path="/api/v1/table", **headers):
    listed = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    return {"type": "http", "path": path, "client": ["127.0.0.1", 1], "headers": listed}


class Door:
    def __init__(self):
        self.queued = queues.queued_by_client(self.application)
        self.open, self.inside, self.answers, self.tasks = asyncio.Event(), [], [], []

    async def application(self, scope, receive, send):
        token = credential_of(scope)
        self.inside.append(token)
        await self.open.wait()
        await send({"type": "http.response.start", "status": 200 if "good" in token else 401})

    async def knock(self, *tokens):
        async def keep(message):
            self.answers.append(message)

        for token in tokens:
            scope = scope_of(authorization=f"Bearer {token}")
            self.tasks.append(asyncio.create_task(self.queued(scope, None, keep)))
        await asyncio.sleep(0)

    async def let_all_through(self):
        self.open.set()
        await asyncio.gather(*self.tasks, return_exceptions=True)
        self.open.clear()
        self.inside.clear()


def run(scene):
    async def played():
        door = Door()
        await door.knock("good-a", "good-b", "bad")
        await door.let_all_through()
        door.answers.clear()
        await scene(door)

    asyncio.run(played())


@pytest.mark.parametrize(
    "flood", [["good-a"] * 50, [f"bad-{n}" for n in range(25)] + ["bad"] * 25], ids=["seat", "fake"]
)
def test_a_flood_queues_behind_itself_and_loses_nothing(flood):
    async def scene(door):
        await door.knock(*flood, "good-b")
        assert door.inside == [*flood[: queues.AT_ONCE], "good-b"]
        await door.let_all_through()
        assert len(door.answers) == 51

    run(scene)


def test_a_full_queue_refuses_and_those_who_leave_free_their_places(monkeypatch):
    monkeypatch.setattr(queues, "MAX_WAITING", 1)

    async def scene(door):
        await door.knock(*["good-a"] * (queues.AT_ONCE + 2))
        start, body = door.answers
        assert (start["status"], dict(start["headers"])[b"Retry-After"]) == (429, b"1")
        assert b"Too many requests" in body["body"]
        for task in door.tasks:
            task.cancel()
        await door.let_all_through()
        await door.knock(*["good-a"] * queues.AT_ONCE)
        assert len(door.inside) == queues.AT_ONCE

    run(scene)


@pytest.mark.parametrize(
    ("path", "credential"),
    [
        ("/api/v1/table", "token"),
        (f"/gm/{CAMPAIGN}/poll", "session"),
        (f"/play/{CAMPAIGN}/live", "seat"),
        ("/tv/CODE/en/", "code"),
        ("/play/nonsense/", ""),
        ("/", ""),
    ],
)
def test_only_the_credential_that_a_route_checks_counts(path, credential):
    cookie = f"sessionid=session; seat-{CAMPAIGN.replace('-', '')}=seat"
    assert (
        credential_of(scope_of(path, authorization="bearer  token ", cookie=cookie)) == credential
    )
