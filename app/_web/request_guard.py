"""Only the page itself may use the server: not another site that is open in the same browser."""

import socket
from ipaddress import ip_address
from typing import NamedTuple

from flask import Response, abort, request

from movesmith._web.ports import family_of, page_address

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class RequestGuard(NamedTuple):
    """A RequestGuard knows where the server listens, and refuses requests meant for elsewhere."""

    name: str  # as given to --host
    bound: str  # the numeric address
    port: int

    @property
    def address(self) -> str:
        return page_address(self.name, self.port)

    def answers_to(self, host: str) -> bool:
        """Tell whether a Host header is ours. A site can make its own name lead here."""
        port = "" if self.port == 80 and not host.endswith(":80") else f":{self.port}"
        name = host.lower().removesuffix(port).removeprefix("[").removesuffix("]")
        if not host.endswith(port):
            return False
        if name in ("localhost", self.name, self.bound):
            return True
        listens_everywhere = ip_address(self.bound).is_unspecified
        return listens_everywhere and _is_this_computer(name)

    def refuse_strangers(self) -> None:
        host = request.headers.get("Host", "")
        origin = request.headers.get("Origin")
        if not self.answers_to(host):
            abort(403, f"This is not movesmith's address. Open {self.address} instead.")
        # A picture or a frame on another site sends no Origin. A link from one may be followed.
        foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        followed = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
        if origin not in (None, f"http://{host}") or (foreign and not followed):
            abort(403, f"This request came from another site. Open {self.address} instead.")


def is_local() -> bool:
    """Tell whether the request comes from this computer, and not from a tablet."""
    return _is_this_computer(request.remote_addr or "")


def _is_this_computer(name: str) -> bool:
    """Tell whether it is one of this computer's numeric addresses, which alone can be bound."""
    try:
        with socket.socket(family_of(name)) as probe:
            probe.bind((str(ip_address(name)), 0))
    except (ValueError, OSError):
        return False
    return True


def add_security_headers(response: Response) -> Response:
    response.headers.update(SECURITY_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")  # or Back would show old settings
    return response
