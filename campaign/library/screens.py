"""The GM's Library tab."""

from django.utils.translation import gettext_lazy

from campaign.table.panels import gm_tab

gm_tab("library", gettext_lazy("Library"), order=60, columns=("packs",))
