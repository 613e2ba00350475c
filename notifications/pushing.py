"""Sends Web Push (RFC 8030), encrypted for the browser (RFC 8291) and signed (RFC 8292)."""

import json
import logging
import time
from contextlib import closing
from datetime import timedelta
from email.utils import parseaddr
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse, HTTPSConnection
from urllib.parse import urlsplit

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone, translation
from webpush import WebPush
from webpush.types import WebPushSubscription
from webpush.vapid import VAPID

from accounts.refusals import Refusal
from face import current
from notifications import inbox, recipients, words
from notifications.models import Kind, Notification, Push, Recipient, SigningKey, Subscription

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5
LONGEST_RUN_SECONDS = 10
SENT_AT_ONCE = 200
#: The waits between the tries. After the last, the news is only in the inbox.
RETRIES = [timedelta(seconds=30), timedelta(minutes=5), timedelta(hours=1)]
LONGEST_WAIT = timedelta(hours=6)
#: How long a service keeps a push for a phone that is off.
KEEPS_FOR = timedelta(days=3)
#: These keep a message under the 3,993 bytes that every service has to take.
LONGEST_TEXT, MOST_TOPICS = 300, 40
GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


def signing_key() -> SigningKey:
    """Return the hall's key, which is made when it is first needed."""
    if key := SigningKey.objects.first():
        return key
    private, public, for_browsers = VAPID.generate_keys()
    made = {"private": private.decode(), "public": public.decode(), "for_browsers": for_browsers}
    return SigningKey.objects.get_or_create(pk=1, defaults=made)[0]


def is_any_due() -> bool:
    return Push.objects.filter(due_at__lte=timezone.now()).exists()


def send_due() -> None:
    """Send one batch. A service that does not answer is left alone for a while."""
    until = time.monotonic() + LONGEST_RUN_SECONDS
    due = Push.objects.filter(due_at__lte=timezone.now()).select_related("subscription")
    for push in list(due.order_by("due_at")[:SENT_AT_ONCE]):
        if time.monotonic() > until:
            return
        if _claim(push):
            _deliver(push)


def _claim(push: Push) -> bool:
    """Book the next try before making this one, so that a worker which dies loses nothing."""
    ours = Push.objects.filter(pk=push.pk, due_at=push.due_at)
    if push.tries >= len(RETRIES):
        return bool(ours.delete()[0])
    return bool(ours.update(tries=push.tries + 1, due_at=timezone.now() + RETRIES[push.tries]))


def _deliver(push: Push) -> None:
    browser, waiting = push.subscription, Push.objects.filter(pk=push.pk)
    news = inbox.of(browser.player_id).filter(pk=push.notification_id, read=False).first()
    if news is None or not (news.player.can_play or news.kind == Kind.STAFF):
        waiting.delete()
        return
    try:
        answer = _post(browser, news)
    except Refusal:
        browser.delete()
    except (OSError, HTTPException) as error:
        logger.warning("The push service %s failed: %r", browser.service, error)
        _hold(RETRIES[0], subscription__service=browser.service)
    else:
        _follow(push, answer)


def _follow(push: Push, answer: HTTPResponse) -> None:
    """Do what the status asks. A redirect is one more refusal, and is never followed."""
    browser, status = push.subscription, answer.status
    if status in GONE:
        browser.delete()
    elif status == HTTPStatus.TOO_MANY_REQUESTS or status >= 500:
        asked = answer.headers.get("Retry-After", "")
        if asked.isascii() and asked.isdigit():
            _hold(min(timedelta(seconds=int(asked[:9])), LONGEST_WAIT), subscription=browser)
    else:
        if status >= 300:
            logger.warning("The push service %s refused with %d.", browser.service, status)
        Push.objects.filter(pk=push.pk).delete()


def _hold(wait: timedelta, **which: object) -> None:
    later = timezone.now() + wait
    Push.objects.filter(**which, due_at__lt=later).update(due_at=later)


def _seconds_of_use(news: Notification) -> int:
    """How long a service is to keep it. A challenge is of no use once its table has closed."""
    closes_at = news.match.due_at if news.match and news.kind == Kind.CHALLENGE else None
    left = min(closes_at - timezone.now(), KEEPS_FOR) if closes_at else KEEPS_FOR
    return max(0, int(left.total_seconds()))


def _post(browser: Subscription, news: Notification) -> HTTPResponse:
    # Asked again, since the operator may have dropped a service from the list.
    host, address = recipients.service_of(browser.endpoint), urlsplit(browser.endpoint)
    key, keys = signing_key(), {"p256dh": browser.public_key, "auth": browser.auth_secret}
    sender = WebPush(key.private.encode(), key.public.encode(), ttl=_seconds_of_use(news))
    message = sender.get(
        _payload(news),
        WebPushSubscription.model_validate({"endpoint": browser.endpoint, "keys": keys}),
        subscriber=parseaddr(settings.DEFAULT_FROM_EMAIL)[1],
    )
    headers = {name: str(value) for name, value in message.headers.items()}
    headers |= {"Content-Type": "application/octet-stream", "Topic": words.topic(news)}
    target = address._replace(scheme="", netloc="", fragment="").geturl() or "/"
    with closing(HTTPSConnection(host, timeout=TIMEOUT_SECONDS)) as connection:
        connection.request("POST", target, message.encrypted, headers)
        return connection.getresponse()


def _payload(news: Notification) -> bytes:
    """What the service worker shows, and the topics that it is to leave on the screen."""
    unread = Notification.objects.filter(player=news.player_id, read=False).only("match")
    topics = [words.topic(each) for each in unread[: MOST_TOPICS + 1]]
    with translation.override(Recipient.objects.get(player=news.player_id).language):
        shown = {
            "title": current.name(),
            "text": words.text(news)[:LONGEST_TEXT],
            "icon": static("icons/192.png"),
            "path": reverse("open_notification", args=[news.pk]),
            "topic": words.topic(news),
            "unread": topics if len(topics) <= MOST_TOPICS else None,
        }
    return json.dumps(shown, ensure_ascii=False).encode()
