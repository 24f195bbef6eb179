"""An upstream made with the official Python SDK. It serves stdio, or HTTP on the port given."""

import sys

import anyio
import uvicorn
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.streamable_http import EventMessage, EventStore
from mcp.types import ResourceLink

server = MCPServer("tickets")
slow_calls = 0


@server.tool()
def tickets(count: int) -> list[dict[str, int]]:
    return [{"id": 9007199254740993} for _ in range(count)]


@server.tool(structured_output=False)
def links() -> list[ResourceLink]:
    return [ResourceLink(type="resource_link", uri="wiki://pages/refunds", name="Refunds")]


@server.tool()
async def slow(closings: int, context: Context) -> dict[str, int]:
    """Closes its stream before it answers, as a server behind a short timeout does."""
    global slow_calls
    slow_calls += 1
    for _ in range(closings):
        await context.close_sse_stream()
        await anyio.sleep(0.3)
    return {"calls": slow_calls}


class Events(EventStore):
    def __init__(self):
        self.events = []

    async def store_event(self, stream_id, message):
        self.events.append((stream_id, message))
        return str(len(self.events))

    async def replay_events_after(self, last_event_id, send_callback):
        seen = int(last_event_id)
        wanted = self.events[seen - 1][0]
        for number, (stream_id, message) in enumerate(self.events[seen:], seen + 1):
            if stream_id == wanted and message is not None:
                await send_callback(EventMessage(message, str(number)))
        return wanted


if len(sys.argv) == 1:
    server.run()
else:
    app = server.streamable_http_app(event_store=Events(), retry_interval=50)
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), log_level="warning")
