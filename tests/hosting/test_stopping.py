import subprocess
import sys

from tests.daphne_server import ROOT, Server

STOPPED_DURING_A_HINT = """
import asyncio, sys
import django
django.setup()
from asgiref.sync import async_to_sync, sync_to_async
from config.server import daphne
from twisted.internet import reactor

async def slow_hint():
    reactor.stop()
    await asyncio.sleep(0.5)
    print("sent")

def on_ready():
    work = sync_to_async(lambda: async_to_sync(slow_hint)(), thread_sensitive=False)
    asyncio.ensure_future(work())

daphne.run(None, host="127.0.0.1", port=int(sys.argv[1]), on_ready=on_ready)
"""


def test_a_server_stopped_while_a_thread_waits_for_the_event_loop_still_ends(new_data_folder):
    server = Server(new_data_folder())
    command = [sys.executable, "-c", STOPPED_DURING_A_HINT, str(server.port)]
    ended = subprocess.run(command, env=server.env, cwd=ROOT, capture_output=True, timeout=60)
    assert (ended.returncode, ended.stdout.split()) == (0, [b"sent"]), ended.stderr
