"""The routes. Everything here runs on the server's own thread."""

import asyncio
import json
import secrets
from collections.abc import Callable
from pathlib import Path

from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler

from alienwars3d.broadcast import guards
from alienwars3d.broadcast.audience import Audience, Listener
from alienwars3d.broadcast.channel import Channel
from alienwars3d.broadcast.links import Links, links_html
from alienwars3d.broadcast.requests import FromPage, Joined, read_request
from alienwars3d.broadcast.words import page_words
from alienwars3d.rules.views import Viewer
from alienwars3d.support.errors import InputError
from alienwars3d.support.folders import asset_folder

PAGES = Path(__file__).parent / "pages"
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'self'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def notice(text: str) -> str:
    return json.dumps({"type": "notice", "text": text})


class Site:
    def __init__(self, lan: bool, on_request: Callable[[FromPage], None]) -> None:
        self.lan, self.on_request = lan, on_request
        self.audience = Audience()
        self.channels: dict[Viewer, Channel] = {}
        self.tokens: dict[Viewer, str] = {}
        self.links: Links | None = None
        self.app = web.Application(middlewares=[self._guard], client_max_size=guards.MESSAGE_BYTES)
        self.app.add_routes([
            web.get("/", self._table_page),
            web.get("/overlay", self._overlay_page),
            web.get("/events", self._events),
            web.get("/{role:seat|caster}/{token}", self._table_page),
            web.get("/{role:seat|caster}/{token}/events", self._events),
            web.get("/host/{token}", self._host_page),
            web.get("/words.json", self._words),
            web.static("/pages", PAGES),
            web.static("/textures", asset_folder("textures")),
        ])  # fmt: skip

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not guards.host_is_ours(request.host, self.lan):
            raise web.HTTPForbidden(text="Open this page by the address that the game gave.")
        if not guards.origin_is_ours(request.headers.get("Origin"), request.host):
            raise web.HTTPForbidden(text="Another site may not use this server.")
        response = await handler(request)
        if not response.prepared:
            response.headers.update(HEADERS)
        return response

    def _viewer(self, request: web.Request) -> Viewer:
        if "token" not in request.match_info:
            return "public"
        for viewer, token in self.tokens.items():
            role = "caster" if viewer == "all" else "seat"
            if _same(token, request.match_info["token"]) and role == request.match_info["role"]:
                return viewer
        raise web.HTTPNotFound(text=str(page_words()["revoked"]))

    async def _table_page(self, request: web.Request) -> web.Response:
        self._viewer(request)
        return _page("table.html")

    async def _overlay_page(self, request: web.Request) -> web.Response:
        return _page("overlay.html")

    async def _host_page(self, request: web.Request) -> web.Response:
        if not self.links or not _same(self.links.host.split("/")[-1], request.match_info["token"]):
            raise web.HTTPNotFound()
        return _page("host.html", links_html(self.links))

    async def _words(self, request: web.Request) -> web.Response:
        return web.json_response(page_words())

    async def _events(self, request: web.Request) -> web.StreamResponse:
        viewer = self._viewer(request)
        if not self.audience.has_room_for(viewer, request.remote):
            raise web.HTTPServiceUnavailable(text="Too many viewers.")
        # Compression would be done once for each viewer, and its sizes can tell on a secret.
        socket = web.WebSocketResponse(
            heartbeat=30, max_msg_size=guards.MESSAGE_BYTES, compress=False
        )
        listener = Listener(viewer, request, socket)
        listeners = self.audience.of[viewer]
        listeners.add(listener)
        if channel := self.channels.get(viewer):
            listener.send(channel.state())
        try:
            await socket.prepare(request)
            delivery = asyncio.create_task(listener.deliver())
            try:
                await self._listen(listener)
            finally:
                delivery.cancel()
        finally:
            listeners.discard(listener)
        return socket

    async def _listen(self, listener: Listener) -> None:
        seat, rate = listener.viewer, guards.RateLimit()
        if isinstance(seat, int):
            self.on_request(Joined(seat))
        async for message in listener.socket:
            is_request = message.type in (WSMsgType.TEXT, WSMsgType.BINARY)
            if not isinstance(seat, int) or not is_request or not rate.allows():
                await listener.socket.close(code=WSCloseCode.POLICY_VIOLATION)
            elif listener in self.audience.of[seat]:
                try:
                    self.on_request(read_request(seat, message.data))
                except InputError as error:
                    listener.send(notice(str(error)))


def _same(token: str, given: str) -> bool:
    return secrets.compare_digest(token.encode(), given.encode(errors="replace"))


def _page(name: str, content: str = "") -> web.Response:
    text = (PAGES / name).read_text(encoding="utf-8").replace("<!-- content -->", content)
    return web.Response(text=text, content_type="text/html", headers={"Cache-Control": "no-store"})
