"""The fields by which an action names a map's file."""

import base64
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board.maps.drafts import Draft, draft_of
from campaign.board.maps.uploads import Upload, clear_away
from campaign.table.forms import ActionForm
from campaign.table.models import Seat
from campaign.table.refusals import RefusalError

UPLOAD_KEY = "[0-9a-f]{32}"


class SourceForm(ActionForm):
    """Its action gets `file`, a draft or None, from a finished `upload` or from base64."""

    upload = forms.RegexField(rf"\A{UPLOAD_KEY}\Z", label=_("Upload"), required=False)
    file = forms.Field(label=_("File"), required=False)

    draft: Draft | RefusalError | None = None

    def fit_to(self, seat: Seat) -> None:
        super().fit_to(seat)
        self.campaign_id = seat.campaign_id

    def prepare(self) -> None:
        try:
            if self.data.get("file"):
                clear_away()
                self.draft = draft_of(self.campaign_id, _from_base64(self.data["file"]), "")
        except RefusalError as refusal:
            self.draft = refusal  # Kept for later: a retry must get its first answer.

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        if isinstance(self.draft, RefusalError):
            raise self.draft
        key = arguments.pop("upload")
        return arguments | {"file": Upload(self.campaign_id, key).draft() if key else self.draft}


def _from_base64(text: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except ValueError as error:
        raise RefusalError(gettext("Send the file as base64."), field="file") from error
