"""Twenty uploads at once, from visitors without browsers, so that the server has the processor to itself.

Name the folders of other checkouts to measure them in the same run.
"""

import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import ClientConnection, connect

from .server import ROOT, serving
from .watching import fresh_csv, peak_megabytes, server_process

VISITORS, ROUNDS = 20, 3
# These visitors keep no cookies.
FLAGS = ("--server.enableXsrfProtection=false",)


class Visitor:
    """Says to the server what a browser on "Your data" would."""

    def __init__(self, address: str, line: ClientConnection) -> None:
        self.address, self.line = address, line
        messages = self._run()
        self.session = messages[0].new_session.initialize.session_id
        self.uploader = next(filter(None, (each.delta.new_element.file_uploader.id for each in messages)))

    def upload(self, content: bytes) -> float:
        """Seconds until the whole page has been sent."""
        start, asking = time.perf_counter(), BackMsg()
        asking.file_urls_request.session_id = self.session
        asking.file_urls_request.file_names.append("table.csv")
        self.line.send(asking.SerializeToString())
        urls = next(each for each in self._messages() if each.HasField("file_urls_response")).file_urls_response
        place, state = urls.file_urls[0], WidgetState(id=self.uploader)
        requests.put(self.address + place.upload_url, files={"file": ("table.csv", content)}).raise_for_status()
        state.file_uploader_state_value.uploaded_file_info.add(name="table.csv", file_id=place.file_id, file_urls=place)
        kinds = [each.delta.new_element.WhichOneof("type") for each in self._run(state)]
        assert kinds.count("plotly_chart") >= 2 and "exception" not in kinds
        return time.perf_counter() - start

    def _run(self, *states: WidgetState) -> list[ForwardMsg]:
        asking, received = BackMsg(), []
        asking.rerun_script.page_name = "your_data"
        asking.rerun_script.widget_states.widgets.extend(states)
        self.line.send(asking.SerializeToString())
        for message in self._messages():
            received.append(message)
            if message.HasField("script_finished") and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                break
        return received

    def _messages(self) -> Iterator[ForwardMsg]:
        while True:
            yield ForwardMsg.FromString(self.line.recv(300, decode=False))


def crowd(address: str, count: int) -> tuple[float, float]:
    """The server's processor time for `count` uploads of 30 rows × 6 drivers, and the longest wait."""
    with ExitStack() as stack, ThreadPoolExecutor(count) as pool:
        stream = f"{address.replace('http', 'ws')}/_stcore/stream"
        lines = [stack.enter_context(connect(stream, max_size=None, proxy=None)) for _ in range(count)]
        visitors, tables = [Visitor(address, line) for line in lines], [fresh_csv(30, 6) for _ in lines]
        server = server_process()
        while server.cpu_percent(0.5) > 5:
            pass
        before = sum(server.cpu_times()[:2])
        waits = list(pool.map(Visitor.upload, visitors, tables))
        return sum(server.cpu_times()[:2]) - before, max(waits)


def main() -> None:
    print("| Checkout | Processor, s | Longest wait, s | Peak memory, MB |\n|---|--:|--:|--:|")
    for folder in (ROOT, *map(Path, sys.argv[1:])):
        with serving(*FLAGS, cwd=folder) as address:
            crowd(address, 1)
            processor, wait = map(median, zip(*(crowd(address, VISITORS) for _ in range(ROUNDS)), strict=True))
            memory = peak_megabytes(server_process())
            print(f"| {folder.name} | {processor:.1f} | {wait:.1f} | {memory:.0f} |", flush=True)


if __name__ == "__main__":
    main()
