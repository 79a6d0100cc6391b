"""Examples of story facts and of prepared scenes, for the test of every action."""

from campaign.story.scenes.models import Scene

FALL = {"action": "fall", "fields": {"creatures": "@party", "metres": 3}}


def write_scene(t, *cues, **more):
    """The id of a scene, as a scenario would have written it."""
    texts = {"title": "The ledge", "aloud": "The path narrows.", "notes": "Canary"}
    cues = [{"label": "Canary", "tab": "", **cue} for cue in cues]
    scene = Scene(campaign=t.campaign, day=1, cues=cues, **texts | more)
    Scene.objects.bulk_create([scene])
    return str(scene.pk)


def forgetting(t):
    t.gm.does("note_fact", text="Canary")
    return t.gm, {"fact": t.gm.section("story")["facts"][0]["id"]}


def reading_the_branch(t):
    t.gm.does("mark_milestone", milestone="ship_reached")
    return t.gm, {"fact": t.gm.section("story")["facts"][-1]["id"]}


EXAMPLES = {
    "finish_scene": [lambda t: (t.gm, {"scene": write_scene(t), "done": True})],
    "mark_milestone": [lambda t: (t.gm, {"milestone": "ship_reached"})],
    "note_fact": [lambda t: (t.gm, {"text": "Canary"})],
    "play_cue": [lambda t: (t.gm, {"scene": write_scene(t, FALL), "cue": 0})],
    "put_fact_away": [forgetting, reading_the_branch],
    "read_scene": [lambda t: (t.gm, {"scene": write_scene(t)})],
}
