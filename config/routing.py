"""Which protocol goes where. Unlike `config.asgi`, importing this starts nothing."""

import warnings

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware

from config.gates import Gates
from config.handler import OneHopHandler
from config.origin import SameOriginOnly
from games.api.waiting import WaitForNews
from games.web import urls as games_urls
from rooms import urls as rooms_urls

websocket_urlpatterns = [*games_urls.websocket_urlpatterns, *rooms_urls.websocket_urlpatterns]

# WhiteNoise reads its small files synchronously, and Django would warn of it.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

application = ProtocolTypeRouter(
    {
        "http": WaitForNews(Gates(OneHopHandler())),
        "websocket": SameOriginOnly(Gates(CookieMiddleware(URLRouter(websocket_urlpatterns)))),
    }
)
