"""A class of players on one server, over Streamlit's own websocket on loopback.

Each player replays real doodles at their own pace, and holds back updates as ui/pad.js does.
Unlike the page, a player waits for the answer in flight before sending a finished stroke.
"""

import argparse
import asyncio
import json
import re
import time
from contextlib import asynccontextmanager
from html import unescape
from itertools import islice

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

import recognizer
from benchmarks.players import timed_drawings
from benchmarks.table import row
from recognizer.locations import ROOT, TASK_VARIABLE
from tests.driving import running_app

FRAME = 1 / 30
LEAST_GAP, MOST_GAP, BACK_OFF = 0.12, 0.8, 12


class Visitor:
    def __init__(self, socket):
        self.socket, self.request, self.shown = socket, BackMsg(), {}
        self.number = self.errors = 0
        self.quickest, self.queueing = np.inf, 0.0

    async def run(self):
        """Ask for a run, and read until it has finished."""
        self.request.rerun_script.SetInParent()
        await self.socket.send(self.request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self.socket.recv())
            element = message.delta.new_element
            self.errors += element.HasField("exception")
            if element.HasField("bidi_component"):
                self.shown[element.bidi_component.id.rsplit("-", 1)[-1]] = message.delta
            if (
                message.HasField("script_finished")
                and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                return

    async def send(self, strokes):
        self.number += 1
        pad, state = self.shown["draw"], self.request.rerun_script
        update = {"number": self.number, "sheet": "doodles", "strokes": json.dumps(strokes)}
        state.fragment_id = pad.fragment_id
        del state.widget_states.widgets[:]
        state.widget_states.widgets.add(
            id=pad.new_element.bidi_component.id, json_value=json.dumps({"update": update})
        )
        sent_at = time.monotonic()
        await self.run()
        round_trip = time.monotonic() - sent_at
        self.quickest = min(self.quickest, round_trip)
        self.queueing += (round_trip - self.quickest - self.queueing) / 4

    @property
    def gap(self):
        return min(LEAST_GAP + BACK_OFF * self.queueing, MOST_GAP)

    @property
    def answer(self):
        html = json.loads(self.shown["draw"].new_element.bidi_component.json)["feeds"]["vote"]
        return unescape(re.search(r'role="status".*?</div></div>', html)[0])


@asynccontextmanager
async def visit(address):
    stream = address.replace("http", "ws") + "/_stcore/stream"
    async with connect(stream, subprotocols=["streamlit"], max_size=None, proxy=None) as socket:
        yield Visitor(socket)


def ink_at(drawing, ms):
    strokes = (stroke[:2, stroke[2] <= ms].astype(int).tolist() for stroke in drawing)
    return [stroke for stroke in strokes if stroke[0]]


async def draw(visitor, drawing, tally):
    """Replay one drawing, and note how long each pen-up waited for its answer."""
    start, pen_ups = time.monotonic(), [stroke[2, -1] / 1000 for stroke in drawing]
    sent_at, sent, answered = -1.0, [], 0
    while answered < len(pen_ups):
        now = time.monotonic() - start
        lifted = int(np.searchsorted(pen_ups, now, side="right"))
        due = lifted > answered or now >= sent_at + visitor.gap
        if due and (strokes := ink_at(drawing, 1000 * now)) != sent:
            await visitor.send(sent := strokes)
            sent_at = now
            tally["guesses"] += 1
        elif lifted == answered:
            await asyncio.sleep(min(FRAME, pen_ups[answered] - now))
        tally["waits"] += [time.monotonic() - start - up for up in pen_ups[answered:lifted]]
        answered = lifted
    tally["pen down"] += sum(np.ptp(stroke[2]) for stroke in drawing) / 1000
    tally["answers"].append((sent, visitor.answer))


async def play(address, drawings, delay, seconds):
    tally = {"waits": [], "answers": [], "guesses": 0, "pen down": 0.0}
    await asyncio.sleep(delay)
    async with visit(address) as visitor:
        end = time.monotonic() + seconds
        await visitor.run()
        for drawing in drawings:
            if time.monotonic() > end:
                break
            await draw(visitor, drawing, tally)
            await asyncio.sleep(1.5)  # reading the answer, then Clear
            await visitor.send([])
    return {**tally, "errors": visitor.errors}


async def endure(address, drawings, server, count):
    """Send stroke after stroke with no pause, and return the server's memory after each."""
    memory = []
    async with visit(address) as visitor:
        await visitor.run()
        so_far = (ink_at(drawing, stroke[2, -1]) for drawing in drawings for stroke in drawing)
        for strokes in islice(so_far, count):
            await visitor.send(strokes)
            memory.append(server.memory_info().rss / 1e6)
    return memory


async def lesson(address, players, seconds, strokes):
    for page in ["", *(file.stem for file in ROOT.glob("pages/*.py"))]:
        async with visit(address) as visitor:
            visitor.request.rerun_script.page_name = page
            await visitor.run()
    drawings = timed_drawings("test")[1]
    games = (play(address, drawings[n::players], n / 10, seconds) for n in range(players))
    playing = asyncio.gather(*games)
    (server,) = psutil.Process().children()
    memory = []
    while not playing.done():
        memory.append(server.memory_info().rss / 1e6)
        await asyncio.sleep(1)
    return await playing, memory, await endure(address, drawings, server, strokes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=30)
    parser.add_argument("--seconds", type=int, default=180)
    parser.add_argument("--strokes", type=int, default=5_000, help="sent afterwards, for memory")
    options = parser.parse_args()
    with running_app(env={TASK_VARIABLE: "doodles"}) as address:
        tallies, memory, later = asyncio.run(lesson(address, **vars(options)))

    waits = np.concatenate([tally["waits"] for tally in tallies])
    row(f"Of {len(waits):,} pen-ups, answered within 200 ms", np.mean(waits <= 0.2), least=0.95)
    row("  95th percentile (ms)", 1000 * np.quantile(waits, 0.95), form=".0f")
    rate = min(tally["guesses"] / tally["pen down"] for tally in tallies)
    row("Guesses per second of ink, for the worst-served player", rate, least=1, form=".1f")
    row("Errors", sum(tally["errors"] for tally in tallies), most=0, form="d")
    drawn, shown = zip(*(pair for tally in tallies for pair in tally["answers"]), strict=True)
    expected = recognizer.load("doodles").predict_many(drawn)
    wrong = sum(answer.label not in html for answer, html in zip(expected, shown, strict=True))
    row("Answers that were not to the player's own drawing", wrong, most=0, form="d")
    row("Server memory at its peak (MB)", max(memory + later), most=650, form=".0f")
    row(f"  its growth over {len(later):,} more strokes (MB)", later[-1] - later[0], form=".0f")


if __name__ == "__main__":
    main()
