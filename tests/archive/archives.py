"""Exporting and importing as a GM does, and opening the file in between."""

import io
import json
import re
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaign.models import Account, Campaign, Claim
from tests.cast import Person, Visitor, soup

ID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"


def exported(gm):
    response = gm.client.get(f"/campaigns/{gm.seat.campaign_id}/export")
    assert response.status_code == 200
    return response.content


def newcomer():
    """The browser of a GM who has no campaign yet."""
    client = Client()
    client.force_login(Account.objects.create_user(f"GM {Account.objects.count()}"))
    return client


def upload(client, content):
    return client.post("/campaigns/import", {"archive": SimpleUploadedFile("any.zip", content)})


def imported(content, client=None):
    """The GM of the new campaign."""
    client = client or newcomer()
    response = upload(client, content)
    assert response.status_code == 302, soup(response.content).select_one("[role=alert]").text
    seat = Campaign.objects.exclude(imported_at=None).latest("imported_at").seats.get(role="gm")
    return Person(seat, seat.issue_token(), client, "gm")


def refusal(content):
    before = Campaign.objects.count()
    response = upload(newcomer(), content)
    assert (response.status_code, Campaign.objects.count()) == (400, before)
    return soup(response.content).select_one("[role=alert]").text


def comes_back(gm, character):
    visitor = Visitor(gm.seat.campaign)
    visitor.taps(character)
    gm.does("answer_claim", claim=str(Claim.objects.latest("created_at").pk), answer="same_player")
    return visitor.person


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {path: archive.read(path) for path in archive.namelist()}


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", compression) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return output.getvalue()


def edited(content, name, edit):
    """`edit` changes the manifest, or the rows of the campaign's model of that name."""
    files = unzipped(content)
    [path] = [path for path in files if f".{path}".endswith(f".{name}.json")]
    document = json.loads(files[path])
    edit(document)
    return zipped(files | {path: json.dumps(document)})


def but_for_ids(texts):
    """Each id becomes its rank of first appearance: only a consistent renaming compares equal."""
    ranks = {}
    return {
        name: re.sub(ID, lambda found: f"#{ranks.setdefault(found[0], len(ranks))}", text)
        for name, text in texts.items()
    }


def contents(content):
    return but_for_ids({path: data.decode("latin-1") for path, data in unzipped(content).items()})
