from campaign.table.past.models import Bookmark


def marked(t, name="Canary moment"):
    t.gm.does("add_bookmark", name=name)
    return str(Bookmark.objects.get(campaign=t.campaign, name=name).pk)


def going_back(t):
    bookmark = marked(t)
    t.gm.does("adjust_hp", creature=t.id("Ilan"), amount=3, way="lose")
    t.gm.does("adjust_hp", creature=t.id("Prowler 3"), amount=3, way="lose")
    return t.gm, {"bookmark": bookmark}


EXAMPLES = {
    "add_bookmark": [lambda t: (t.gm, {"name": "Canary moment"})],
    "remove_bookmark": [lambda t: (t.gm, {"bookmark": marked(t)})],
    "return_to_bookmark": [going_back],
}
OUTSIDE_UNDO = {"add_bookmark", "remove_bookmark"}
READ_ARCHIVED_ROWS = {"return_to_bookmark"}
