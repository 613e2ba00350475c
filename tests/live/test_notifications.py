"""A real worker delivers, and services that hang hold up no clock."""

import json
import socket
import time

from tests.live.server import open_hall
from tests.notifications.services import Browser, push_service

SET_UP = """
    import json, time
    from allauth.account.models import EmailAddress
    from django.test import Client
    from notifications.models import Recipient
    from tests.social.helpers import over_days

    ada, bob, client = sign_up("ada"), sign_up("bob"), Client(headers={"Host": "localhost"})
    EmailAddress.objects.create(user=ada, email="ada@example.com", verified=True)
    client.force_login(ada)
    client.post("/inbox/push/", json.loads('%s'))
    client.post("/inbox/mail/", {"on": ""})
    over_days(ada, bob)
    while not Recipient.objects.exclude(mail_due_at=None).update(mail_due_at=timezone.now()):
        time.sleep(0.1)
"""
PLAYED_BY_THE_CLOCK = """
    import time
    match = sit(sign_up("cyd"))
    while not match.ended_at:
        time.sleep(0.1)
        match.refresh_from_db()
    print(match.status, match.moves.first().automatic)
"""


def test_a_turn_is_pushed_and_the_clocks_run_while_mail_and_push_hang(tmp_path):
    with push_service(tmp_path) as service, socket.create_server(("127.0.0.1", 0)) as mute:
        phone, service.answer = Browser(service), None
        environment = {
            "DICEHALL_PUSH_SERVICES": service.host,
            "SSL_CERT_FILE": str(service.certificate),
            "EMAIL_URL": f"smtp://127.0.0.1:{mute.getsockname()[1]}",
            "DICEHALL_LIARS_MOVE_SECONDS": "0.3",
        }
        with open_hall(tmp_path, **environment) as hall:
            hall.run(SET_UP % json.dumps(phone.subscription))
            mute.settimeout(60)
            with mute.accept()[0]:
                for _ in range(600):
                    if phone.received():
                        break
                    time.sleep(0.1)
                assert hall.run(PLAYED_BY_THE_CLOCK) == "finished True"
            service.closing.set()
    assert phone.received()[0]["text"] == "Your turn in Dice with bob."
