import pytest

from tests.notifications.services import Browser, push_service


@pytest.fixture
def service(tmp_path, settings, monkeypatch):
    with push_service(tmp_path) as service:
        settings.PUSH_SERVICES = [service.host]
        monkeypatch.setenv("SSL_CERT_FILE", str(service.certificate))
        yield service


@pytest.fixture
def phone(as_ada, service):
    phone = Browser(service)
    assert as_ada.post("/inbox/push/", phone.subscription).status_code == 204
    return phone
