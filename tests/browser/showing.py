"""A GM who shows the passages of a pasted text, by the requests that their page would send."""

from tests.cast import soup


def does(screen, action, **fields):
    token = next(it["value"] for it in screen.context.cookies() if "csrf" in it["name"])
    address = f"{screen.page.url.partition('#')[0]}act/{action}"
    answer = screen.context.request.post(address, form=fields, headers={"X-CSRFToken": token})
    assert answer.ok, answer.text()
    return answer.json()["entries"]


def passages_of(gm, text):
    """For each block of its first scene, the fields that name it."""
    part = next(it["part"] for it in does(gm, "import_adventure", text=text) if "part" in it)
    address = f"{gm.page.url.partition('#')[0]}part/adventure-scene?part={part}"
    blocks = soup(gm.context.request.get(address).text()).select(".block")
    return [{"part": it["data-part"], "block": it["id"].removeprefix("block-")} for it in blocks]
