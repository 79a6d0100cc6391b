"""The editor's one address. It opens an entry, or reads a draft; it changes nothing."""

import json

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language_info, gettext_lazy
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.content import shelf
from campaign.content.random_tables.checking import absent_links
from campaign.content.random_tables.preview import missing_line
from campaign.library.checking import Mistake
from campaign.library.editor.drawing import Widgets
from campaign.library.editor.preview import preview_of
from campaign.library.editor.reading import Draft, other_language, read_rows, typed_rows, with_keys
from campaign.library.kinds import HEADINGS, heading_of
from campaign.library.table_options import rules_section
from campaign.library.writing import NOTHING, checked, version_of
from campaign.table.models import Facts, Seat
from campaign.table.pages import seated
from campaign.table.refusals import stale
from campaign.table.view import View
from campaign.table.wording import in_each_language, in_language
from rules.packs import KINDS, RandomTable

LONGEST_NAME = 60
COPY = gettext_lazy("%(name)s (copy)")


@require_POST
@seated
def draft(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The fields come as one JSON object, since an event may have more than a form may post."""
    typed = _typed(request)
    if not seat.is_gm or typed.get(":shelf") not in HEADINGS:
        raise Http404
    editor = Editor(View(seat), typed, request.LANGUAGE_CODE)
    if typed.get(":key") and ":was" not in typed and editor.stored is None:
        refusal = stale(_("This is not among what you have written."))
        return JsonResponse(refusal.answer, status=refusal.status)
    return JsonResponse(editor.answer())


def _typed(request: HttpRequest) -> dict[str, str]:
    try:
        typed = json.loads(request.body)
        json.dumps(typed, ensure_ascii=False).encode()  # Half a surrogate pair is no text.
    except (ValueError, RecursionError):
        return {}
    return {k: v for k, v in typed.items() if isinstance(v, str)} if isinstance(typed, dict) else {}


class Editor:
    """Fields that start with a colon are about the edit, and not part of the entry."""

    def __init__(self, view: View, typed: dict[str, str], language: str) -> None:
        self.view, self.typed, self.language = view, typed, language
        self.kind = HEADINGS[typed[":shelf"]].kind
        self.model = KINDS[self.kind]
        self.stored = shelf.entry_of(self.kind, typed.get(":key", ""))
        self.source = typed.get(":source") or typed.get(":key", "")  # A copy's is its original.
        self.widgets = Widgets(language, rules_section(view)["abilities"])
        self.is_opening, self.is_copy = ":was" not in typed, typed.get("do") == "copy"
        self.remarks: list[str] = []
        self.mistakes: list[Mistake] = []

    def answer(self) -> Facts:
        written = self._opened() if self.is_opening else self._read()
        if self.is_copy:
            written = _copy_of(written)
        keyed = with_keys(self.model, written, shelf.names_of(self.kind))
        entry, mistakes = checked(self.kind, keyed)
        if isinstance(entry, RandomTable):
            self.remarks += map(missing_line, absent_links(entry))
        return {
            "form": self._form(written) if self.is_opening or self.typed.get("do") else None,
            "preview": entry
            and not mistakes
            and preview_of(self.view, self.widgets, self.kind, entry),
            "mistakes": [
                {"path": ".".join(map(str, each.path)), "cause": each.cause}
                for each in self.mistakes or mistakes
            ],
            "remarks": self.remarks,
            "kind": self.kind,
            "data": json.dumps(keyed, ensure_ascii=False),
        }

    def _opened(self) -> Facts:
        blank = HEADINGS[self.typed[":shelf"]].blank
        empty = Draft({}, self.language).group(self.model)
        return shelf.as_written(self.stored) if self.stored else empty | blank

    def _read(self) -> Facts:
        language = "fr" if self.typed.get(":language") == "fr" else "en"
        draft = Draft(self.typed, language)
        written, self.mistakes = draft.group(self.model), draft.mistakes
        if self.kind == "tables":
            source = self.stored or shelf.entry_of("tables", self.source)
            former = shelf.as_written(source)["rows"] if source else []
            typed = written.get("rows", "")
            written["rows"], self.remarks, self.mistakes = read_rows(typed, former)
        return written

    def _form(self, written: Facts) -> str:
        key = "" if self.is_copy else self.typed.get(":key", "")
        was = self.typed.get(":was", version_of(self.stored)) if key else NOTHING
        if self.kind == "tables":
            rows = self.typed.get("rows") or typed_rows(written.get("rows", ()))
            written = written | {"rows": rows}
        heading = heading_of(self.kind, written)
        context = {
            "group": self.widgets.group(self.model, written),
            "heading": HEADINGS[heading],
            "about": {
                "shelf": heading,
                "key": key,
                "was": was,
                "language": self.language,
                "source": self.source,
            },
            "other": get_language_info(other_language(self.language)),
            "both": self.typed.get(":both") == "true" or isinstance(written.get("name"), dict),
            "is_own": key in shelf.own_rows(self.kind),
            "is_built_in": key in shelf.built_in(self.kind),
        }
        return render_to_string("library/editor.html", context)


def _copy_of(written: Facts) -> Facts:
    """It takes neither the key nor the role of its original."""
    name = written.get("name", "")
    names = in_each_language(COPY, name=name)
    copied = {language: text[:LONGEST_NAME] for language, text in names.items()}
    kept = {field: value for field, value in written.items() if field not in ("key", "role")}
    return kept | {"name": copied if isinstance(name, dict) else in_language(copied)}
