"""Undoing an edit when later ones changed the same section."""

from campaign.story.adventures.merging import merged
from campaign.story.adventures.models import Part
from campaign.story.adventures.rewriting import passage_of, plan_rewrite
from campaign.table.models import Facts, GameRow, Moved
from campaign.table.past.repeating import merged_again


@merged_again.listen()
def edit_again(row: GameRow, moved: Moved) -> Facts:
    """A later edit is made on the text as it now reads. Where they meet, the later one stands."""
    if not (isinstance(row, Part) and "source" in moved and row.source != moved["source"][0]):
        return {}
    before, after = moved["source"]
    both = merged(before, row.source, after, notice="")
    text = after if both.conflicts else both.text.rstrip() + after[len(after.rstrip()) :]
    (new,) = plan_rewrite([row], [passage_of(row)._replace(source=text)]).parts
    later = moved["kept_ids"][1] if "kept_ids" in moved else {}
    return {"source": text, "kept_ids": {**row.kept_ids, **new.kept_ids, **later}}
