"""The message box: what is typed there is a message, or a command."""

from campaign.people.talk.commands import WhisperCommand, command_in, most_secret
from campaign.people.talk.messages import SayForm, say
from campaign.people.talk.rolls import roll
from campaign.people.talk.whispers import whisper
from campaign.table.actions import SEATED, action
from campaign.table.forms import AudienceField, DiceForm
from campaign.table.models import Seat
from campaign.table.play import Play


class ChatForm(SayForm, DiceForm):
    rolls = AudienceField()  # Who sees the sender's rolls, as set in the dice tray.


@action(ChatForm, by=SEATED)
def chat(play: Play, *, text: str, audience: str, rolls: str, to: Seat | None = None) -> None:
    command = command_in(text, play.seat)
    if command is None:
        say(play, text=text, audience=audience, to=to)
    elif isinstance(command, WhisperCommand):
        whisper(play, command.line)
    else:
        play.action = roll.__name__  # So that it is corrected as any other roll.
        audience = most_secret(audience, rolls)
        to = None if command.audience else to
        roll(play, expression=text, audience=audience, creature=None, difficulty=None, to=to)
