import io
import math
import wave

from campaign.board.maps.uploads import Upload
from campaign.story.adventures.models import Attachment


def tone(seconds=0.1, hertz=440):
    """A WAV file."""
    with wave.open(output := io.BytesIO(), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        turns = (2 * math.pi * hertz * at / 8000 for at in range(round(seconds * 8000)))
        file.writeframes(bytes(round(128 + 100 * math.sin(each)) for each in turns))
    return output.getvalue()


def sent(t, name="Canary song.wav", content=None):
    content, key = tone() if content is None else content, "5" * 32
    upload = Upload(t.campaign.pk, key)
    upload.discard()
    upload.receive(content, 0, len(content))
    return {"name": name, "upload": key, "size": len(content)}


def uploaded(t, name="Canary song.wav", content=None):
    t.gm.does("add_sound", **sent(t, name, content))
    return Attachment.objects.get(campaign=t.campaign, path=name, archived=False)


EXAMPLES = {
    "add_sound": [lambda t: (t.gm, sent(t))],
    "remove_sound": [lambda t: (t.gm, {"sound": str(uploaded(t).pk)})],
    "play_sound": [lambda t: (t.gm, {"channel": "music", "sound": uploaded(t).digest})],
}
