"""Request bodies that are too large, sent to a real server with no proxy in front."""

import json
import socket
from contextlib import contextmanager
from http.client import HTTPResponse

import pytest

from tests.live.client import PATIENCE, Visitor, eventually
from tests.live.server import open_hall

LIMIT = 64 * 1024
CHUNKED = "Transfer-Encoding: chunked"


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with open_hall(tmp_path_factory.mktemp("hall")) as hall:
        yield hall
        assert "Traceback" not in hall.log.read_text()


def chunk(size):
    return b"%x\r\n%s\r\n" % (size, b"x" * size)


@contextmanager
def posting(hall, path, *headers, body=b""):
    head = "\r\n".join([f"POST {path} HTTP/1.1", "Host: 127.0.0.1", *headers, "", ""])
    with socket.create_connection(("127.0.0.1", hall.port), PATIENCE) as line:
        line.sendall(head.encode() + body)
        yield line


def answer(line):
    with HTTPResponse(line) as response:
        response.begin()
        return response.status, response.read().decode()


@pytest.mark.parametrize(
    ("header", "body"),
    [(f"Content-Length: {LIMIT + 1}", b""), (CHUNKED, chunk(LIMIT) + chunk(1))],
    ids=["declared", "chunked"],
)
def test_a_body_is_refused_before_it_ends_and_the_api_keeps_its_shape(hall, header, body):
    with posting(hall, "/accounts/login/", header, body=body) as line:
        assert answer(line) == (413, "That is too much to send. A form may have 65536 bytes.")
    with posting(hall, "/api/v1/matches", header, body=body) as line:
        status, text = answer(line)
    refusal = {"code": "too_large", "message": "A body may have 8192 bytes."}
    assert (status, json.loads(text)) == (413, refusal)


@pytest.mark.parametrize(
    ("header", "body"),
    [(f"Content-Length: {LIMIT}", b"x" * LIMIT), (CHUNKED, chunk(LIMIT) + chunk(0))],
    ids=["declared", "chunked"],
)
def test_a_body_at_the_limit_reaches_django(hall, header, body):
    with posting(hall, "/healthz", header, body=body) as line:
        assert answer(line)[0] == 200


def test_a_client_that_sends_it_all_first_still_gets_the_answer_in_its_language(hall):
    headers = "Content-Length: 1000000", "Accept-Language: zh-CN"
    with posting(hall, "/nowhere", *headers, body=b"x" * 1_000_000) as line:
        assert "表单" in answer(line)[1]


def test_a_client_that_asks_first_is_not_invited(hall):
    with posting(hall, "/", "Content-Length: 1000000", "Expect: 100-continue") as line:
        said = line.makefile("rb").read()
    assert said.startswith(b"HTTP/1.1 413")
    assert b"Continue" not in said


def test_a_client_that_goes_on_sending_is_hung_up_on(hall):
    with posting(hall, "/accounts/login/", CHUNKED) as line:

        def is_cut_off():
            try:
                line.sendall(chunk(LIMIT))
            except ConnectionError:
                return True

        assert eventually(is_cut_off)
    assert "Dice Hall" in Visitor(hall).get("/")
